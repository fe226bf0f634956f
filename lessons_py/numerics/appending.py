"""Let np.concatenate add rows to a KV cache without copying the rows that it has.

Plain NumPy copies the whole cache for each token, and holds it twice meanwhile. An array from
`with_room` is the start of a longer one, into which the new rows go. No row is ever written twice,
so a second concatenation onto the same array is an ordinary one.
"""

from typing import Any

import numpy as np
from numpy import ndarray


class Room(ndarray):
    """Its rows are along the last axis but one. Only the arrays of `start` have it as their base."""

    filled: int

    def start(self, rows: int) -> ndarray:
        self.filled = rows
        shape = (*self.shape[:-2], rows, self.shape[-1])
        return ndarray(shape, self.dtype, self, 0, self.strides)


def with_room(x: Any, rows: int) -> Any:
    """A copy of x that can grow to so many rows."""
    if type(x) is not ndarray or x.ndim < 2 or x.shape[-2] > rows:
        return x
    copy = Room((*x.shape[:-2], rows, x.shape[-1]), x.dtype).start(x.shape[-2])
    copy[...] = x
    return copy


def _concatenate(parts: Any, axis: Any = 0, *more: Any, **options: Any) -> ndarray | None:
    if type(parts) not in (list, tuple) or len(parts) != 2 or type(parts[0]) is not ndarray:
        return None
    old, new = parts
    if type(room := old.base) is not Room or type(new) is not ndarray or more or options:
        return None
    if type(axis) is not int or axis not in (-2, old.ndim - 2) or new.ndim != old.ndim:
        return None
    had, count = old.shape[-2], new.shape[-2]
    fits = new.shape == (*old.shape[:-2], count, old.shape[-1]) and new.dtype is old.dtype
    if not fits or had != room.filled or had + count > room.shape[-2]:
        return None
    longer = room.start(had + count)
    longer[..., had:, :] = new
    return longer


ATTEMPTS = {np.concatenate: _concatenate}  # for overrides.add
