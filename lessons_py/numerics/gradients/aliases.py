"""Ordinary arrays that share memory with a constant Variable, as `k.view()` and `k.flat` do.

They work as usual until something tracked is written into the Variable. They could not follow that
write, so it is refused while any of them is alive.
"""

import weakref
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from .errors import refuse

_alive: weakref.WeakValueDictionary[int, np.ndarray] = weakref.WeakValueDictionary()


def alias_of(value: Any) -> Any:
    """The array for code that we cannot follow. It lives as long as any view that is made of it."""
    if type(value) is not np.ndarray:
        return value
    alias = as_strided(value)  # a view of value.view() would keep only the memory's owner alive
    _alive[id(alias)] = alias
    return alias


def refuse_if_aliased(value: np.ndarray) -> None:
    if _alive and any(np.may_share_memory(value, alias) for alias in _alive.values()):
        refuse(
            "a write into an array that has a view from .view, .flat, as_strided or the like",
            "Make that view with indexing, reshape or sliding_window_view.",
        )
