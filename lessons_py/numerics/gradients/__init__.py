"""Differentiate plain NumPy code. docs/manual/gradients.md says what that covers, and how."""

from collections.abc import Callable
from typing import Any

from .tape import NotDifferentiable

__all__ = ["NotDifferentiable", "stop_gradient", "value_and_grad"]


def value_and_grad(
    f: Callable[..., Any], *, has_aux: bool = False
) -> Callable[..., tuple[Any, Any]]:
    """Return a function that calls f once, and gives its value and its gradient.

    The gradient is for f's first argument: an array, or nested dicts and lists of arrays.
    f returns one number. With has_aux=True it returns (loss, aux), where aux is any extra value,
    and the result is ((loss, aux), gradient).
    """
    from .differentiate import differentiated  # every run has this name, and few use it

    return differentiated(f, has_aux)


def stop_gradient(x: Any) -> Any:
    """A copy of x through which no gradient passes, like PyTorch's x.detach().clone().

    x is an array, a number, or nested dicts and lists of them.
    """
    from .constants import as_constants, refuse_other_objects

    refuse_other_objects(x)
    return as_constants(x)
