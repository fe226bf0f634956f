"""One call of value_and_grad: run f on Variables, then walk the tape backward."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves, map_leaves

from .constants import as_constants
from .errors import refuse
from .scopes import scopes_reached_from
from .shims import Shims
from .tape import Node, Tape, active, recording
from .variable import Variable, is_tracked, plain


def differentiated(f: Callable[..., Any], has_aux: bool) -> Callable[..., tuple[Any, Any]]:
    def both(weights: Any, *args: Any, **kwargs: Any) -> tuple[Any, Any]:
        if active:
            refuse("value_and_grad inside value_and_grad", "Call them one after the other.")
        inputs: list[_Input] = []

        def as_input(leaf: Any) -> _Input:
            inputs.append(each := _Input(leaf))
            return each

        with Shims() as shims, recording(shims.patch_if_needed) as tape:
            for scope in scopes_reached_from(f, *args, *kwargs.values()):
                shims.patch(scope)
            tree = map_leaves(as_input, weights)
            if any(each.value.dtype.kind != "f" for each in inputs):
                _refuse_other_than_floats(weights)
            try:
                result = f(map_leaves(lambda each: each.variable, tree), *args, **kwargs)
            except Exception:
                if not tape.refusal:
                    raise
            if tape.refusal:  # NumPy or f itself may have caught it, so the tape keeps it
                raise tape.refusal.with_traceback(tape.traceback)
            loss, aux = _pair(result) if has_aux else (result, None)
            value = _one_number(loss, has_aux)
            _backward(loss, inputs, tape)
            gradient = map_leaves(_Input.gradient, tree)
            return ((value, as_constants(aux)) if has_aux else value), gradient

    return both


class _Input:
    """One array of the first argument, and the gradient that reaches it."""

    def __init__(self, leaf: Any) -> None:
        self.value = value = np.asarray(plain(leaf))
        self.node = Node([])
        self.variable = Variable(value if isinstance(leaf, np.ndarray) else value[()], self.node)

    def gradient(self) -> np.ndarray:
        """An array of its own: what reached the node may be a read-only view, or another's too."""
        gradient = np.empty_like(self.value)
        gradient[...] = 0 if self.node.gradient is None else self.node.gradient
        return gradient


def _refuse_other_than_floats(weights: Any) -> None:
    for path, leaf in leaves(weights, "its first argument"):
        if (dtype := np.asarray(leaf).dtype).kind != "f":
            raise TypeError(f"value_and_grad needs floats, but {path} holds {dtype}")


def _pair(result: Any) -> Any:
    is_sequence = isinstance(result, tuple | list)
    if not is_sequence or len(result) != 2:
        found = f"{len(result)} values" if is_sequence and len(result) != 1 else "one value"
        raise TypeError(
            f"With has_aux=True, f must return a pair, (loss, aux), but it returned {found}. "
            "Put several extra values in one tuple or dict. If there are none, leave out has_aux."
        )
    return result


def _one_number(result: Any, has_aux: bool) -> Any:
    needs = f"value_and_grad needs f to return one number{' first' if has_aux else ''}"
    if isinstance(result, tuple | list | dict) and not has_aux:
        raise TypeError(
            f"{needs}, not {type(result).__name__}. For extra values, return (loss, aux) and write "
            "`(loss, aux), gradient = value_and_grad(f, has_aux=True)(weights)`."
        )
    if isinstance(result, tuple | list | dict | str) or result is None:
        raise TypeError(f"{needs}, not {type(result).__name__}")
    if np.size(result) != 1:
        raise TypeError(f"{needs}, not the shape {np.shape(result)}. Take its sum or its mean.")
    return np.asarray(plain(result)).ravel()[0]


def _backward(result: Any, inputs: list[_Input], tape: Tape) -> None:
    if not is_tracked(result):
        return
    with np.errstate(all="ignore"):
        tape.backward(result.node, np.ones_like(result.value))
        reached = [each.node for each in inputs if each.node.gradient is not None]
        if np.isnan(sum(np.add.reduce(node.gradient, None) for node in reached)):
            for node in reached:
                node.gradient = None
            tape.zero_wins = True
            tape.backward(result.node, np.ones_like(result.value))
