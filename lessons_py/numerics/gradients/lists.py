"""Lists and tuples of Variables, where NumPy expects one array."""

from typing import Any

import numpy as np

from .indexing import gather_rule
from .variable import Variable

_USUAL = {Variable, np.ndarray, float, int, bool}


def _is_list(x: Any) -> bool:
    return issubclass(type(x), (list, tuple))  # isinstance is slow on a Variable


def may_have_lists(*args: Any) -> bool:
    """A quick look at a call's arguments, since few calls have any."""
    return not _USUAL.issuperset(map(type, args))


def holds_variables(x: Any) -> bool:
    return any(map(holds_variables, x)) if _is_list(x) else type(x) is Variable


def stacked(x: Any) -> Any:
    """One Variable for a list that holds any, and anything else as it is."""
    return gather_rule(np.array)(x) if _is_list(x) and holds_variables(x) else x


def each_stacked(arrays: Any) -> Any:
    """For an argument that is meant to be a list, as np.concatenate's is."""
    return list(map(stacked, arrays)) if _is_list(arrays) and holds_variables(arrays) else arrays
