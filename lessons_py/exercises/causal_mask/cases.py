from lessons_py.exercises.inputs import Case, case

AXES = {"length": "T"}


def cases() -> list[Case]:
    return [
        case("three tokens", 3),
        case("one token", 1),
        case("two tokens", 2),
        case("four tokens", 4),
        case("nine tokens", 9),
        case("more than 512 tokens", 515),
    ]
