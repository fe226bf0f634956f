"""Caches of what the course's own code has computed, which outlast a run.

A run may change NumPy itself, as `np.pi = 3` does. What was computed during it is then not to be
trusted, so the runner calls `forget` when it undoes such a change.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")

_caches: list[Any] = []


def between_runs(size: int) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    def cached(function: Callable[..., Result]) -> Callable[..., Result]:
        _caches.append(functools.lru_cache(size)(function))
        return _caches[-1]

    return cached


def forget() -> None:
    for cache in _caches:
        cache.cache_clear()
