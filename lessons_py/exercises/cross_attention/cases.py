from typing import Any

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {
    "y": "... T D",
    "memory": "... S D",
    "w_q": "D d",
    "w_k": "D d",
    "w_v": "D dv",
    "mask": "... T S",
}


def cases() -> list[Case]:
    draw = Draw()

    def inputs(
        *sizes: int, widths: tuple[int, int, int] = (5, 3, 6), scale: float = 1
    ) -> list[Any]:
        """`sizes` is (..., T, S), and `widths` is (D, d, dv)."""
        *batch, t, s = sizes
        d_model, d, dv = widths
        p = {name: draw.matrix(d_model, n) for name, n in [("w_q", d), ("w_k", d), ("w_v", dv)]}
        return [draw.array(*batch, n, d_model, scale=scale) for n in (t, s)] + [p]

    return [
        case("two target and two source tokens", *inputs(2, 2, widths=(3, 2, 2))),
        case("a longer source", *inputs(2, 4)),
        case("a longer target, and a mask of None", *inputs(4, 3), None),
        case("a mask of shape (T, S)", *inputs(3, 4), draw.mask(3, 4)),
        case("a square mask", *inputs(4, 4), draw.mask(4, 4)),
        case("a mask of shape (S,)", *inputs(2, 4), draw.mask(4)),
        case("one target token", *inputs(1, 4), draw.mask(1, 4)),
        case("one source token", *inputs(3, 1)),
        case("a head of width 1", *inputs(2, 3, widths=(4, 1, 1))),
        case("a batch", *inputs(2, 3, 4)),
        case("a batch of one", *inputs(1, 2, 3)),
        case("a batch with a padding mask, (B, 1, S)", *inputs(2, 3, 4), draw.mask(2, 1, 4)),
        case("a batch that shares one mask", *inputs(2, 3, 4), draw.mask(3, 4)),
        case("a mask of shape (T, 1) that hides nothing", *inputs(2, 3, 4), draw.mask(3, 1)),
        case("axes of equal length", *inputs(3, 3, 3, widths=(3, 3, 3)), draw.mask(3, 3, 3)),
        case("two batch axes", *inputs(2, 3, 4, 5), draw.mask(3, 1, 5)),
        case("tiny values", *inputs(2, 3, scale=1e-4)),
        case("huge scores", *inputs(3, 4, scale=300)),
        case("huge scores under a mask", *inputs(8, 3, scale=300), draw.mask(8, 3)),
    ]
