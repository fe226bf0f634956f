from typing import Any

import numpy as np

from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw, case, scaled
from lessons_py.transformer import causal_mask

AXES = WEIGHT_AXES | {
    "y": "... T D",
    "memory": "... S D",
    "self_mask": "... H T T",
    "memory_mask": "... H T S",
}
INNER_AXES = HEAD_WIDTH

EQUIVALENT = dict.fromkeys(
    [
        "y = add_and_norm(attended, y, p['norm1'])",
        "y = add_and_norm(read, y, p['norm2'])",
        "return add_and_norm(feed_forward(y, p['feed_forward']), y, p['norm3'])",
    ],
    "the order of a sum",
)


def cases() -> list[Case]:
    draw = Draw()
    mask = draw.mask

    def inputs(*sizes: int, d: int = 6, f: int = 7) -> list[Any]:
        """`sizes` is (..., T, S)."""
        *batch, t, s = sizes
        return [draw.array(*batch, t, d), draw.array(*batch, s, d), draw.decoder_block(d, f)]

    last_hidden = np.array([True, True, False])
    y, memory, p = inputs(3, 4)
    return [
        case("three tokens of each kind", *inputs(3, 3, d=4), 2, causal_mask(3), last_hidden),
        case("a longer source, and no masks", *inputs(2, 4), 2),
        case("a longer target, and masks of None", *inputs(4, 2), 3, None, None),
        case("only a self_mask", *inputs(3, 5), 1, causal_mask(3)),
        case("only a self_mask, at equal lengths", *inputs(3, 3), 2, causal_mask(3)),
        case("only a memory_mask", *inputs(4, 4), 2, None, mask(4, 4)),
        case("one target token", *inputs(1, 1, 4), 3, causal_mask(1), mask(1, 1, 1, 4)),
        case("one source token, and heads of width 1", *inputs(3, 1), 6, mask(3)),
        case("a batch with padding", *inputs(2, 4, 5), 3, mask(2, 1, 4, 4), mask(2, 1, 1, 5)),
        case("a batch that shares its masks", *inputs(2, 3, 4), 2, causal_mask(3), mask(3, 4)),
        case("a mask for each head", *inputs(2, 3, 4), 2, mask(2, 3, 3), mask(2, 2, 3, 4)),
        case(
            "axes of equal length", *inputs(4, 4, 4, d=4, f=4), 4, mask(4, 1, 1, 4), mask(4, 1, 4)
        ),
        case("two batch axes", *inputs(2, 3, 4, 5), 2, mask(4, 4), mask(2, 3, 1, 1, 5)),
        case("tiny values, where eps matters", *scaled([y, memory, p], 1e-3), 2),
        case("large values", y * 100, memory * 100, p, 2, causal_mask(3), mask(4)),
    ]
