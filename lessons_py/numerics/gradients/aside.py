"""For code that watches a call of value_and_grad, and must leave its gradient as it is."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from .tape import Node, active


def mark(before: Any, after: Any, entering: Callable[[Any], None]) -> None:
    """Divide the tape here, into two parts with these labels.

    The tape is gone over again: backward for the gradient, and then forward to free its steps.
    Whenever that crosses the mark, `entering` gets the label of the part that comes next.
    """
    node = Node([])
    crossing = _Crossing(before, after, entering)
    node.links, node.gradient = [(node, float, crossing)], 0.0  # it hands its gradient to itself


class _Crossing:
    def __init__(self, before: Any, after: Any, entering: Callable[[Any], None]) -> None:
        self._before, self._after, self._entering = before, after, entering

    def __call__(self, gradient: Any) -> Any:
        self._entering(self._before)
        return gradient

    def __del__(self) -> None:
        self._entering(self._after)


@contextlib.contextmanager
def off_the_tape() -> Iterator[None]:
    """Record nothing on the current tape for a while. Another may be begun meanwhile."""
    held, active[:] = active[:], []
    try:
        yield
    finally:
        active[:] = held
