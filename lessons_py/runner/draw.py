"""A cell's `draw`: check its arguments, and choose the input on which the block is traced."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from lessons_py.course.registry import Function, exercise_has, exercise_ids
from lessons_py.display import plot_arguments
from lessons_py.transformer.aliases import Array, Weights

MAX_VALUES = 4096


def draw(
    block: Function,
    x: Array | None = None,
    p: Weights | None = None,
    num_heads: int | None = None,
    tokens: Iterable[Any] | None = None,
    like: str | None = None,
) -> None:
    """Run block(x, p, num_heads), and draw what it did.

    draw(block) makes up a small x and p. To use your own, give both: x is (T, D), with at most
    4,096 values, and p is one encoder block's weights. `tokens` names the rows of x.

    For another kind of block, name its exercise: draw(block, like="decoder_block") calls it
    with the arguments of that exercise's diagram.
    """
    from lessons_py.tracing.drawing import (  # every run has this name, and few use it
        drawing_of,
        show,
    )

    usual = drawing_of("encoder_block")
    heads = usual.options[0]
    if x is None and (p is not None or num_heads not in (None, heads) or tokens is not None):
        raise TypeError("draw takes p, num_heads and tokens only with x: draw(block, x, p)")
    if like is not None:
        drawn = [name for name in exercise_ids() if exercise_has(name, "drawing")]
        if like not in drawn or x is not None:
            raise ValueError(f"draw takes like= without x, and it must be one of {drawn}")
        return show(block, drawing_of(like), compare=False)
    heads, names = heads if num_heads is None else num_heads, None
    if x is None:
        x, p = usual.inputs["x"], usual.p
    else:
        if np.ndim(x) != 2:
            raise ValueError(f"draw needs x of shape (T, D), and got the shape {np.shape(x)}")
        x = plot_arguments.numbers("draw", x, 2, MAX_VALUES)
        if not isinstance(p, dict) or set(p) != {"attention", "norm1", "feed_forward", "norm2"}:
            raise TypeError(
                "draw needs p beside x: one block's weights, as init_encoder_block makes"
            )
        names = plot_arguments.names("draw: tokens", tokens, len(x))
    subject = f'"{" ".join(names)}"' if names else f"{x.shape[-2]} tokens"
    about = f"{subject}, D = {x.shape[-1]}, {heads} head{'' if heads == 1 else 's'}"
    # Its only option is the number of heads, so the call has no mask and no activation.
    drawing = replace(usual, about=about, inputs={"x": x}, p=p, options=(heads,), tokens=names)
    return show(block, drawing, compare=False)
