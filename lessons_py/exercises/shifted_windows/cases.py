import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case
from lessons_py.transformer.aliases import Array

AXES = {"starts": "B", "length": "T"}  # the text keeps its size, so that the windows still fit


def _at(*starts: int) -> Array:
    return np.array(starts, dtype=np.int32)


def cases() -> list[Case]:
    text = np.array([17, 4, 52, 8, 31, 4, 90, 26, 63, 11, 45, 70], dtype=np.int32)
    return [
        case("two windows of three ids", text, _at(1, 5), 3),
        case("a window at each end of the text", text, _at(0, 6), 5),
        case("windows that overlap, out of order", text, _at(4, 2, 3), 5),
        case("the same start twice", text, _at(6, 0, 6), 2),
        case("one window", text, _at(2), 6),
        case("windows of one id", text, _at(3, 6, 0), 1),
        case("B equal to T", text, _at(5, 0, 2), 3),
        case("a window as long as the text allows", text, _at(0), 11),
        case(
            "a long text with ids above 65,535",
            Draw().ids(700, below=128_000),
            _at(640, 3, 300),
            32,
        ),
    ]
