"""Keep a model in float32, though a learner's answer may promote to float64."""

from typing import Any

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.course.trees import map_leaves


def in_float32(_name: str, function: Function) -> Function:
    """A hook, for bind(wrap=...): float64 results go back to float32, which is far faster."""
    return lambda *args, **kwargs: map_leaves(narrow, function(*args, **kwargs))


def narrow(leaf: Any) -> Any:
    # The dtype is compared with a string, because NumPy takes None to equal np.dtype("float64").
    return leaf.astype(np.float32) if getattr(leaf, "dtype", None) == "float64" else leaf
