"""How feedback writes out a value."""

from typing import Any

import numpy as np

from lessons_py.grading.comparison import is_numeric


def versus(expected: Any, actual: Any, what: str = "The result") -> str:
    return f"{what}:\n  expected {expected}\n  yours    {actual}"


def numbers(values: np.ndarray, digits: int) -> str:
    if values.ndim:
        return "[" + ", ".join(numbers(value, digits) for value in values) + "]"
    return f"{values:.{digits}g}" if values.dtype.kind == "f" else str(values)


def brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size <= 12:
        return numbers(value, 6)
    if isinstance(value, np.random.Generator):
        return "a random number generator"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return summary(value) if isinstance(value, np.ndarray | dict | list | tuple) else repr(value)


def summary(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, dict):
        return "a dict of " + ", ".join(str(key) for key in list(value)[:12])
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of {len(value)}"
    return "a number" if is_numeric(value) else f"a value of type {type(value).__name__}"


def first_difference(one: str, other: str) -> int:
    """How many characters at the start are the same in both."""
    shared = min(len(one), len(other))
    return next((i for i in range(shared) if one[i] != other[i]), shared)
