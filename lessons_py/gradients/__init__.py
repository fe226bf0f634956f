"""Differentiate plain NumPy code. docs/manual/gradients.md says what that covers, and how."""

from collections.abc import Callable
from typing import Any

from .tape import NotDifferentiable

__all__ = ["NotDifferentiable", "value_and_grad"]


def value_and_grad(f: Callable[..., Any]) -> Callable[..., tuple[Any, Any]]:
    """Return a function that calls f once, and gives its value and its gradient.

    The gradient is for f's first argument: an array, or nested dicts and lists of arrays.
    f returns one number.
    """
    from .differentiate import differentiated  # every run has this name, and few use it

    return differentiated(f)
