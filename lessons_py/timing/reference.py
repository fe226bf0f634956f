"""Call the reference on an answer's arguments, in a way that the run cannot notice."""

import copy
from collections.abc import Callable
from types import MappingProxyType, NoneType
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.registry import references
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.numerics.gradients.aside import off_the_tape
from lessons_py.numerics.gradients.variable import is_tracked, plain
from lessons_py.numerics.int8 import Int8Matrix

# No reference function writes into its arguments, so these need no copy.
DATA = (np.ndarray, Int8Matrix, int, float, bool, str, NoneType, MappingProxyType)


def reference_seconds(name: str, args: tuple[Any, ...], clock: Callable[[], float]) -> float | None:
    """With the backward pass, if the call has one. None if the reference cannot take the call."""
    try:
        tracked = {id(leaf): leaf.value for _, leaf in leaves(args) if is_tracked(leaf)}
        constants = {id(x): _harmless(plain(x)) for _, x in leaves(args) if id(x) not in tracked}

        def call(variables: dict[int, Any]) -> Any:
            given = constants | variables
            return references()[name](*map_leaves(lambda leaf: given[id(leaf)], args))

        def total(variables: dict[int, Any]) -> Any:
            return sum(x.sum() for _, x in leaves(call(variables)) if is_tracked(x))

        timed = value_and_grad(total) if tracked else call
        with off_the_tape(), events.muted(), np.errstate(all="ignore"):
            began = clock()
            timed(tracked)
            return clock() - began
    except Exception:
        return None


def _harmless(value: Any) -> Any:
    if type(value) is Int8Matrix and not value.rows.is_constant:
        raise TypeError("a second backward pass would add to the gradient of its adapter")
    if type(value) in DATA or isinstance(value, np.generic):
        return value
    if isinstance(value, np.random.Generator):
        return copy.deepcopy(value)
    if (reference := getattr(value, "__wrapped__", None)) in references().values():
        return reference  # a course function that is passed as an activation
    raise TypeError("using this twice might change the run, as a cell's own function might")
