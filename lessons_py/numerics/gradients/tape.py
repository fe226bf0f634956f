"""The record of one call of value_and_grad, and the backward pass over it.

The library autograd cannot serve: it needs its own `numpy`, and allows no write into an array.
"""

import contextlib
from collections.abc import Callable, Iterator
from types import TracebackType
from typing import Any

import numpy as np

Scope = dict[str, Any]  # the globals of some code
# A vector-Jacobian product: from the gradient of a step's result to that of one operand.
Vjp = Callable[[Any], Any]


class NotDifferentiable(TypeError):
    """The code did something that would lose or falsify a gradient."""

    __module__ = "builtins"  # so that a traceback gives its name alone


class SparseGradient:
    """The gradient of x[index], which is 0 elsewhere in x.

    It is added in place, so that a loop over n rows does not make n whole arrays.
    """

    def __init__(self, shape: tuple[int, ...], add_into: Callable[[np.ndarray], None]) -> None:
        self.shape, self.add_into = shape, add_into


class Node:
    """One step. Each link has an operand's node, that operand's dtype, and its VJP."""

    __slots__ = ("_owns_gradient", "gradient", "links")

    def __init__(self, links: list[tuple["Node", Any, Vjp]]) -> None:
        self.links: list[tuple[Node, Any, Vjp]] | None = links  # None once its tape has ended
        self.gradient: Any = None
        self._owns_gradient = False  # if not, it may be another node's too, or a read-only view
        active[0].nodes.append(self)

    def add(self, part: Any, dtype: Any) -> None:
        if type(part) is SparseGradient:
            if self.gradient is None:
                self.gradient = np.zeros(part.shape, dtype)
            elif not self._owns_gradient:
                self.gradient = self.gradient.copy()
            part.add_into(self.gradient)
            self._owns_gradient = True
        elif self.gradient is None:
            self.gradient, self._owns_gradient = np.asarray(part, dtype), False
        elif self._owns_gradient:
            self.gradient += np.asarray(part, dtype)
        else:
            self.gradient = np.asarray(self.gradient + np.asarray(part, dtype))
            self._owns_gradient = True


class Tape:
    def __init__(self, before_call: Callable[[Scope, Any], None]) -> None:
        self.before_call = before_call
        self.nodes: list[Node] = []  # in the order made, so each comes after its operands
        self.refusal: NotDifferentiable | None = None
        self.traceback: TracebackType | None = None
        self.zero_wins = False  # whether 0 × inf gives 0, as chain_rule.py explains

    def backward(self, result: Node, ones: np.ndarray) -> None:
        """Leave the gradients on the inputs, which are the nodes with no links."""
        result.add(ones, ones.dtype)
        for node in reversed(self.nodes):
            if node.links and node.gradient is not None:
                gradient, node.gradient = node.gradient, None
                for operand, dtype, vjp in node.links:
                    operand.add(vjp(gradient), dtype)


active: list[Tape] = []  # the one that is recording, if any
# Classes that stand in for a matrix, as Int8Matrix does. A Variable leaves to them any NumPy call
# in which it meets one. Their floats() gives the matrix's values, as an array or a Variable,
# and rows.is_constant says whether those are free of the weights.
matrix_types: set[type] = set()


@contextlib.contextmanager
def recording(before_call: Callable[[Scope, Any], None]) -> Iterator[Tape]:
    active.append(tape := Tape(before_call))
    try:
        yield tape
    finally:
        active.clear()
        # Python frees a chain by recursion, and a deep model's would overflow a browser's stack.
        for node in tape.nodes:
            node.links = node.gradient = None
        tape.nodes.clear()


@contextlib.contextmanager
def paused() -> Iterator[None]:
    """For work that interrupts a call of value_and_grad, and is no part of it."""
    held, active[:] = active[:], []
    try:
        yield
    finally:
        active[:] = held


def about_to_call(scope: Scope, args: Any) -> None:
    """For code that f reaches through a course function, where scopes.py cannot see it."""
    if active:
        active[0].before_call(scope, args)
