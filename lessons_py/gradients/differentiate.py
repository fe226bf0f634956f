"""One call of value_and_grad: run f on Variables, then walk the tape backward."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons_py.course.trees import leaves, map_leaves

from . import assignment, elementwise, indexing, products, reductions  # noqa: F401  (they add rules)
from .refusal import refuse
from .scopes import scopes_reached_from
from .stand_ins import StandIns
from .tape import Node, Tape, active, recording
from .variable import Variable, is_tracked, plain


def differentiated(f: Callable[..., Any]) -> Callable[..., tuple[Any, Any]]:
    def both(weights: Any, *args: Any, **kwargs: Any) -> tuple[Any, Any]:
        if active:
            refuse("value_and_grad inside value_and_grad", "Call them one after the other.")
        for path, leaf in leaves(weights, "its first argument"):
            if (dtype := np.asarray(leaf).dtype).kind != "f":
                raise TypeError(f"value_and_grad needs floats, but {path} holds {dtype}")
        with StandIns() as stand_ins, recording(stand_ins.cover_if_needed) as tape:
            for scope in scopes_reached_from(f, *args, *kwargs.values()):
                stand_ins.cover(scope)
            inputs = map_leaves(_Input, weights)
            try:
                result = f(map_leaves(lambda each: each.variable, inputs), *args, **kwargs)
            except Exception:
                if not tape.refusal:
                    raise
            if tape.refusal:  # NumPy or f itself may have caught it, so the tape keeps it
                raise tape.refusal.with_traceback(tape.traceback)
            value = _one_number(result)
            _backward(result, inputs, tape)
            return value, map_leaves(lambda each: each.gradient, inputs)

    return both


class _Input:
    """One array of the first argument, and the gradient that reaches it."""

    def __init__(self, leaf: Any) -> None:
        value = np.asarray(plain(leaf))
        self.gradient = np.zeros_like(value)
        self.node = Node([])
        self.variable = Variable(value if isinstance(leaf, np.ndarray) else value[()], self.node)


def _one_number(result: Any) -> Any:
    if isinstance(result, tuple | list | dict | str) or result is None:
        raise TypeError(f"value_and_grad needs f to return one number, not {type(result).__name__}")
    if np.size(result) != 1:
        raise TypeError(
            f"value_and_grad needs f to return one number, not the shape {np.shape(result)}. "
            "Take its sum or its mean."
        )
    return np.asarray(plain(result)).ravel()[0]


def _backward(result: Any, inputs: Any, tape: Tape) -> None:
    if not is_tracked(result):
        return
    each_input = [each for _, each in leaves(inputs)]
    with np.errstate(all="ignore"):
        for zero_wins in (False, True):
            tape.zero_wins = zero_wins
            tape.backward(result.node, np.ones_like(result.value))
            for each in each_input:
                if each.node.gradient is not None:
                    each.gradient[...], each.node.gradient = each.node.gradient, None
            if not any(np.isnan(each.gradient.sum()) for each in each_input):
                break
