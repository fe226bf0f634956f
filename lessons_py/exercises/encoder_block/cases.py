from collections.abc import Callable
from typing import Any

import numpy as np

from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw, case, scaled
from lessons_py.transformer import causal_mask, gelu, relu

AXES = WEIGHT_AXES | {"x": "... T D", "mask": "... H T T"}
INNER_AXES = HEAD_WIDTH

EQUIVALENT = {
    "x = add_and_norm(attended, x, p['norm1'])": "a sum is the same in either order",
    "return add_and_norm(transformed, x, p['norm2'])": "the same",
}


def block_cases(draw: Draw, weights: Callable[[int, int], Any]) -> list[Case]:
    """Calls of f(x, weights(D, F), num_heads, mask, activation), for a block or a stack of them."""

    def on(about: str, shape: tuple[int, ...], width: int, *rest: Any, scale: float = 1) -> Case:
        return case(about, draw.array(*shape, scale=scale), weights(shape[-1], width), *rest)

    padding = np.array([[True, True, True, False], [True, True, False, False]])[:, None, None]
    tiny = scaled(weights(4, 6), 1e-3)
    return [
        on("three tokens and two heads", (3, 4), 6, 2),
        on("a causal mask", (3, 4), 6, 2, causal_mask(3)),
        on("GELU as the activation", (3, 4), 6, 2, None, gelu),
        on("one head, and a mask of None", (2, 5), 3, 1, None),
        on("a batch of two sequences, and three heads", (2, 4, 6), 7, 3),
        on("a padding mask", (2, 4, 6), 5, 3, padding, relu),
        on("a mask and tanh together", (2, 3, 8), 5, 4, draw.mask(2, 1, 3, 3), np.tanh),
        on("one mask for a whole batch", (3, 3, 4), 5, 2, draw.mask(3, 3), gelu),
        on("a mask for each head", (3, 6), 4, 2, draw.mask(2, 3, 3)),
        on("a mask with one axis", (4, 6), 4, 2, np.array([False, True, False, True])),
        on("a mask that hides nothing", (3, 4), 5, 2, np.ones((1, 1), bool)),
        on("every axis of the same size", (4, 4, 4), 4, 4, draw.mask(4, 4, 4, 4)),
        on("a batch of one sequence of one token", (1, 1, 6), 8, 2),
        on("two batch axes", (2, 3, 4, 5), 6, 5, draw.mask(2, 3, 1, 1, 4), gelu),
        on("a longer sequence, and eight heads", (20, 16), 8, 8),
        on("large values", (4, 4), 6, 2, causal_mask(4), scale=300),
        case("tiny values, where the norms' eps matters", draw.array(3, 4, scale=1e-3), tiny, 2),
    ]


def cases() -> list[Case]:
    draw = Draw()
    return block_cases(draw, draw.encoder_block)
