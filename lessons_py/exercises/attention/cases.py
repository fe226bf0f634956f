from itertools import product

import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"q": "... Tq d", "k": "... Tk d", "v": "... Tk dv", "mask": "... Tq Tk"}

EQUIVALENT = {
    "scores = q @ k.swapaxes(-1, -2) / k.shape[-1] ** 0.5": "queries and keys have one width",
    "scores = q @ k.swapaxes(-2, -1) / q.shape[-1] ** 0.5": "a swap is the same either way round",
}


def shapes_that_broadcast_to(*full: int) -> list[tuple[int, ...]]:
    """Any leading axes may be missing, and any of the others may have length 1."""
    tails = [full[start:] for start in range(len(full) + 1)]
    return [shape for tail in tails for shape in product(*[(n, 1) for n in tail])]


def cases() -> list[Case]:
    draw = Draw()

    def qkv(*batch: int, tq: int = 4, tk: int = 5, d: int = 6, dv: int = 7) -> list[np.ndarray]:
        return [draw.array(*batch, *shape) for shape in [(tq, d), (tk, d), (tk, dv)]]

    def mask(shape: tuple[int, ...]) -> np.ndarray:
        return draw.mask(*shape) if shape else np.array(True)

    q = np.array([[2.0, 0.0, 1.0, -1.0], [0.5, 1.0, 0.0, 2.0]])
    k = np.array([[1.0, 0.0, 2.0, 1.0], [0.0, 3.0, -1.0, 1.0], [-1.0, 1.0, 0.0, 0.5]])
    v = np.array([[10.0, 1.0], [-4.0, 6.0], [2.0, 20.0]])
    # Two keys score just under minus a million, a step apart, and the third just over a million.
    far_q = np.array([[2002.0, 1.0, 0.0, 0.0], [2001.0, -2.0, 0.0, 1.0]])
    far_k = np.array([[-1e3, 1.0, 0.0, 0.0], [-1e3, 3.0, 0.0, 1.0], [1e3, 0.0, 1.0, 0.0]])
    some = np.array([[True, False, True], [False, True, True]])
    square = {"tq": 3, "tk": 3, "d": 3, "dv": 3}
    batched = qkv(2, 3)
    return [
        case("two queries and three keys", q, k, v),
        case("mask=None", q, k, v, None),
        case("a mask", q, k, v, some),
        case("more queries than keys", *qkv(tq=5, tk=2, d=3)),
        case("axes that are all of one length", *qkv(**square)),
        case("a batch of two sequences", *qkv(2)),
        case("a batch with axes all of one length", *qkv(3, **square)),
        case("two batch axes", *batched),
        case("a batch of one sequence with one query", *qkv(1, tq=1)),
        case("one key", *qkv(tk=1)),
        case("widths of 1", *qkv(2, d=1, dv=1)),
        case("wide queries and keys", *qkv(d=64, dv=2)),
        case("a query of zeros, with a mask", q * [[0], [1]], k, v, some),
        case("a mask that hides nothing", q, k, v, np.ones((2, 3), bool)),
        case("a triangular mask", *qkv(**square), np.tri(3, dtype=bool)),
        case("one mask row for all queries", *qkv(**square), np.array([False, True, True])),
        case("one mask for a whole batch", *qkv(3, **square), mask((3, 3))),
        case("a mask for each sequence", *qkv(3, **square), mask((3, 3, 3))),
        case("a mask row for each sequence", *qkv(3, **square), ~np.eye(3, dtype=bool)[:, None]),
        *[
            case(f"two batch axes and a mask of shape {shape}", *batched, mask(shape))
            for shape in shapes_that_broadcast_to(2, 3, 4, 5)
        ],
        case("huge scores", far_q, -far_k, v),
        case("one query with huge scores and one without", far_q * [[1], [1e-6]], far_k, v),
        case("a hidden key far above the others", far_q, far_k, v, np.array([True, True, False])),
    ]
