"""What an exercise's drawing.py is written with. It defines DRAWING, and gets a live diagram."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.base.trees import leaf_values, leaves
from lessons_py.course.registry import Function
from lessons_py.display.graph import Kind
from lessons_py.transformer.aliases import Array, Weights


@dataclass(frozen=True)
class Call:
    """One call of a part, for its description to look at."""

    args: tuple[Any, ...]  # by position, with the defaults filled in
    sources: int  # how many different arrows come in
    p: Weights  # the whole block's weights

    def name_of(self, array: Array) -> str:
        """Which of the block's weights hold this array, such as 'p["norm1"]'."""
        keys = [
            f'p["{key}"]'
            for key, weights in self.p.items()
            if any(np.array_equal(leaf, array) for leaf in leaf_values(weights))
        ]
        if len(keys) > 1:  # as two fresh norms have
            return f"weights that are the same in {' and '.join(keys)}"
        return keys[0] if keys else "weights that are not in p"


@dataclass(frozen=True)
class Box:
    """A course function that is drawn as one box. Its first argument and its result are tokens.

    If it returns a tuple, such as (output, cache), the tokens come first.
    """

    function: Function
    label: str | Callable[[Call], str]
    kind: Kind
    used: Callable[[Call], str]  # completes "It used ..."
    is_sublayer: bool = False  # an arrow that goes around it into an add is a residual
    arrows: tuple[str, ...] = ()  # labels for the arrows that come in, where there are several
    heads: Callable[[Call], Array] | None = None  # its attention weights, (..., H, T, S)


@dataclass(frozen=True)
class Drawing:
    """A block is drawn from the call block(*inputs.values(), *state, p, *options).

    It returns its tokens, or a tuple such as (tokens, cache). Only the tokens are drawn.
    Keep the inputs small, and make their count of tokens unlike any axis of the weights.
    """

    reference: Function
    boxes: Sequence[Box]
    about: str  # completes "What the code did on ..."
    inputs: dict[str, Array]  # by name, each (..., tokens, features)
    p: Weights
    options: tuple[Any, ...] = ()
    tokens: list[str] | None = None  # a name for each row of the first input
    state: tuple[Any, ...] = ()  # such as a cache: passed on, like the weights, and not drawn

    def box(self, name: str) -> Box | None:
        return next((each for each in self.boxes if each.function.__name__ == name), None)

    def token_counts(self) -> set[int]:
        """The lengths of axes that tell an array made from the tokens from a weight."""
        undrawn = leaves((self.p, self.state))
        of_weights = {length for _, leaf in undrawn for length in np.shape(leaf)}
        return {array.shape[-2] for array in self.inputs.values()} - of_weights
