"""Keep a model in float32, though a learner's answer may promote to float64."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy import ndarray

from lessons_py.base.trees import map_leaves
from lessons_py.course.registry import Function

FLOAT32 = np.dtype(np.float32)
CONTAINERS = {tuple, list, dict}


def in_float32(_name: str, function: Function) -> Function:
    """A hook, for bind(wrap=...): float64 results go back to float32, which is far faster."""

    def narrowed(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        if type(result) is ndarray and result.dtype is FLOAT32:
            return result
        return result if _is_narrow([result]) else map_leaves(narrow, result)

    return narrowed


def _is_narrow(branches: Iterable[Any]) -> bool:
    """A quick look for the usual case, since a chat model makes some 330 calls for each token."""
    for each in branches:
        kind = type(each)
        if kind is ndarray:
            if each.dtype is not FLOAT32:
                return False
        elif kind not in CONTAINERS or not _is_narrow(each.values() if kind is dict else each):
            return False
    return True


def narrow(leaf: Any) -> Any:
    # The dtype is compared with a string, because NumPy takes None to equal np.dtype("float64").
    return leaf.astype(np.float32) if getattr(leaf, "dtype", None) == "float64" else leaf
