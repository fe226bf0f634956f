import numpy as np

from lessons_py.exercises.inputs import WEIGHT_AXES, Case, Draw, case

AXES = WEIGHT_AXES | {"x": "... T D"}

EQUIVALENT = {
    "variance = (centred * x).mean(axis=-1, keepdims=True)": "centred sums to 0, so the mean drops out",
    "variance = (x * centred).mean(axis=-1, keepdims=True)": "the same",
}


def cases() -> list[Case]:
    draw = Draw()
    small = np.array([[1.0, 2.0, 6.0], [-3.0, 0.0, 9.0]])
    gamma, beta = np.array([2.0, -1.0, 0.5]), np.array([10.0, 20.0, -5.0])

    def norm(d: int) -> list[np.ndarray]:
        return list(draw.norm(d).values())

    return [
        case("two tokens of three features", small, gamma, beta),
        case("tiny values, where eps matters", small / 1000, gamma, beta),
        case("a large eps", small, gamma, beta, 0.5),
        case("an eps of 0", small / 1000, gamma, beta, 0.0),
        case("a token whose features are all equal", np.full((1, 3), 4.0), gamma, beta),
        case("a batch of two sequences", draw.array(2, 3, 5), *norm(5)),
        case("as many tokens as features", draw.array(4, 4), *norm(4)),
        case("a batch of one sequence of one token", draw.array(1, 1, 6), *norm(6)),
        case("two batch axes", draw.array(3, 2, 4, 7), *norm(7), 1e-2),
        case("tokens with one feature", draw.array(3, 1), *norm(1)),
        case("values far from 0", draw.array(2, 5, scale=3) + 100, *norm(5)),
        case("huge values", draw.array(2, 5, scale=1e6), *norm(5)),
        case("one feature far above 199 others", np.eye(2, 200) * 50, *norm(200)),
    ]
