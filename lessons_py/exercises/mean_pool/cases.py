import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"x": "... T D", "mask": "... T"}

EQUIVALENT = {
    "real = mask[..., None].astype(mask.dtype)": "the same values; a promotion to float64 is allowed",
}


def cases() -> list[Case]:
    draw = Draw()

    def real(*rows: str) -> np.ndarray:
        return np.array([[mark == "x" for mark in row] for row in rows])

    small = np.array([[1.0, 2.0], [3.0, 6.0], [50.0, 70.0]])
    huge = np.array([[1.0, 2.0], [3.0, 6.0], [1e9, -1e9]])
    zeros = np.array([[0.0, 0.0], [3.0, 0.0], [6.0, 9.0], [5.0, 7.0]])
    return [
        case("two real tokens and one of padding", small, real("xx-")[0]),
        case("no padding", small, real("xxx")[0]),
        case("a batch of unequal lengths", draw.array(2, 4, 3), real("xxx-", "xx--")),
        case("one real token", draw.array(3, 4, 2), real("x---", "xxxx", "xx--")),
        case("padding at the start", draw.array(2, 5, 3), real("--xxx", "-xxxx")),
        case("padding between real tokens", draw.array(2, 5, 3), real("x-x-x", "xx-xx")),
        case("axes of equal size", draw.array(3, 3, 3), real("xx-", "xxx", "x--")),
        case("two batch axes", draw.array(2, 3, 5, 4), draw.mask(2, 3, 5)),
        case("a batch of one sequence", draw.array(1, 4, 3), real("xxx-")),
        case("sequences of one token", draw.array(2, 1, 3), real("x", "x")),
        case("tokens of one feature", draw.array(2, 3, 1), real("xx-", "xxx")),
        case("huge numbers in the padding", huge, real("xx-")[0]),
        case("real tokens that hold zeros", zeros, real("xxx-")[0]),
        case("300 tokens", draw.array(2, 300, 3) + 1, real("x" * 290 + "-" * 10, "x" * 300)),
    ]
