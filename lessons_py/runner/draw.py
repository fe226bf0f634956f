"""A cell's `draw`: check its arguments, and choose the input on which the block is traced."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from lessons_py.course.registry import Function, exercise_has, exercise_ids
from lessons_py.display import plot_arguments
from lessons_py.tracing.declaration import Drawing
from lessons_py.tracing.drawing import drawing_of, show
from lessons_py.tracing.tap import Tap

MAX_VALUES = 4096


def draw(
    tap: Tap,
    block: Function,
    x: Any,
    p: Any,
    num_heads: int | None,
    tokens: Iterable[Any] | None,
    like: str | None,
) -> None:
    usual = drawing_of("encoder_block")
    heads = usual.options[0]
    if x is None and (p is not None or num_heads not in (None, heads) or tokens is not None):
        raise TypeError("draw takes p, num_heads and tokens only with x: draw(block, x, p)")
    if like is not None:
        drawn = [name for name in exercise_ids() if exercise_has(name, "drawing")]
        if like not in drawn or x is not None:
            raise ValueError(f"draw takes like= without x, and it must be one of {drawn}")
        drawing = drawing_of(like)
    elif x is None:
        drawing = _plain(usual, usual.inputs["x"], usual.p, heads, None)
    else:
        drawing = _on_own_input(usual, x, p, heads if num_heads is None else num_heads, tokens)
    show(block, drawing, tap, compare=False)


def _on_own_input(
    usual: Drawing, x: Any, p: Any, num_heads: int, tokens: Iterable[Any] | None
) -> Drawing:
    if np.ndim(x) != 2:
        raise ValueError(f"draw needs x of shape (T, D), and got the shape {np.shape(x)}")
    x = plot_arguments.numbers("draw", x, 2, MAX_VALUES)
    if not isinstance(p, dict) or set(p) != {"attention", "norm1", "feed_forward", "norm2"}:
        raise TypeError("draw needs p beside x: one block's weights, as init_encoder_block makes")
    return _plain(usual, x, p, num_heads, plot_arguments.names("draw: tokens", tokens, len(x)))


def _plain(usual: Drawing, x: Any, p: Any, num_heads: int, names: list[str] | None) -> Drawing:
    """For the call block(x, p, num_heads), with no mask and no activation."""
    subject = f'"{" ".join(names)}"' if names else f"{x.shape[-2]} tokens"
    about = f"{subject}, D = {x.shape[-1]}, {num_heads} head{'' if num_heads == 1 else 's'}"
    return replace(usual, about=about, inputs={"x": x}, p=p, options=(num_heads,), tokens=names)
