from lessons_py.exercises.inputs import Case, case

AXES = {"length": "T", "d_model": "D"}
INNER_AXES = {"D/2": lambda D: D / 2}

# A table worked out in float32 must pass. Its error grows with the angle, so the longest tables
# are narrow: they have only the frequency 1, which is exact, and slow ones.
TOLERANCE = 1e-4

EQUIVALENT = {
    "return np.where(column % 2 <= 0, np.sin(angle), np.cos(angle))": "a remainder is never below 0",
}


def cases() -> list[Case]:
    return [
        case("three positions of four features", 3, 4),
        case("as many positions as features", 6, 6),
        case("as many positions as pairs", 5, 10),
        case("one position", 1, 8),
        case("one pair of features", 7, 2),
        case("the paper's 512 features", 3, 512),
        case("200 positions", 200, 12),
        case("more than 10,000 positions", 10003, 4),
    ]
