"""Keep a model in float32, though a learner's answer may promote to float64."""

from typing import Any

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.course.registry import Function

FLOAT32 = np.dtype(np.float32)


def in_float32(_name: str, function: Function) -> Function:
    """A hook, for bind(wrap=...): float64 results go back to float32, which is far faster."""

    def narrowed(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        return result if _is_narrow(result) else map_leaves(narrow, result)

    return narrowed


def _is_narrow(tree: Any) -> bool:
    """A quick look for the usual case, since a chat model makes some 330 calls for each token."""
    kind = type(tree)
    if kind is np.ndarray:
        return tree.dtype is FLOAT32
    if kind is tuple or kind is list or kind is dict:
        for branch in tree.values() if kind is dict else tree:
            if not _is_narrow(branch):
                break
        else:
            return True
    return False


def narrow(leaf: Any) -> Any:
    # The dtype is compared with a string, because NumPy takes None to equal np.dtype("float64").
    return leaf.astype(np.float32) if getattr(leaf, "dtype", None) == "float64" else leaf
