import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"ids": "B T"}


def cases() -> list[Case]:
    def padded(about: str, ids: list[list[int]], pad_id: int) -> Case:
        return case(about, np.array(ids), pad_id)

    return [
        padded("two sentences, padded at the end", [[5, 8, 0], [4, 0, 0]], 0),
        padded("a pad id of 1, where 0 is a real token", [[0, 7, 3, 1], [2, 0, 1, 1]], 1),
        padded("a pad id above all the others", [[3, 0, 9], [1, 2, 4]], 9),
        padded("padding at the start", [[0, 0, 6, 2], [0, 3, 3, 1]], 0),
        padded("padding between real tokens", [[7, 4, 2, 4, 5], [4, 1, 4, 4, 8]], 4),
        padded("no padding", [[3, 1], [2, 2], [6, 5]], 0),
        padded("a batch of one sentence", [[6, 3, 2, 2]], 2),
        padded("sentences of one token", [[3], [0]], 5),
        padded("one sentence of one token", [[3]], 0),
        padded("as many sentences as tokens", [[1, 2, 3], [4, 0, 0], [5, 6, 0]], 0),
        padded("a negative pad id", [[1, 0, -1], [2, -1, -1]], -1),
        padded("a large vocabulary", [[128_000, 128_002, 1, 128_001]], 128_001),
        case("a larger batch", Draw().ids(5, 12, below=4), 2),
    ]
