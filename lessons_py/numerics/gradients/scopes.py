"""Find the globals of the user's code that a function may run, before it runs."""

import functools
import gc
import os
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from lessons_py.base.source import names_in

from .tape import Scope

# The search stops here, so that a long list of data does not slow each step. Code that it misses
# has no shims, so its np.zeros may be refused. It never gives a wrong gradient.
MAX_OBJECTS = 500
LIBRARIES = (
    os.path.dirname(os.__file__),
    os.path.dirname(np.__file__),  # which need not be in site-packages
    str(Path(__file__).parents[2]),  # lessons_py
    "<frozen ",
)


def scopes_reached_from(*roots: Any) -> Iterable[Scope]:
    """Follow the names that each function mentions, and whatever the values that they lead to hold."""
    scopes: dict[int, Scope] = {}
    seen: dict[int, Any] = {}
    waiting = deque(filter(gc.is_tracked, roots))  # numbers, strings and arrays are not tracked
    while waiting and len(seen) < MAX_OBJECTS:
        value = waiting.popleft()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if type(value) is FunctionType:
            if _is_library(value.__code__.co_filename):
                continue
            scopes[id(value.__globals__)] = value.__globals__
            inner = [value.__globals__.get(name) for name in _names(value.__code__)]
            inner += [value.__closure__, value.__defaults__, value.__kwdefaults__]
        elif isinstance(value, ModuleType):
            is_own = not _is_library(vars(value).get("__file__") or LIBRARIES[0])
            inner = list(vars(value).values()) if is_own else []
        elif isinstance(value, type):
            is_own = value.__module__.partition(".")[0] not in ("builtins", "numpy")
            inner = [*vars(value).values(), *value.__bases__] if is_own else []
        elif type(value).__module__.startswith((str(__package__), "lessons_py.runner")):
            continue
        else:
            inner = gc.get_referents(value)[:MAX_OBJECTS]
        waiting += filter(gc.is_tracked, inner)
    return scopes.values()


@functools.lru_cache(maxsize=256)
def _names(code: CodeType) -> set[str]:
    return set(names_in(code))


def _is_library(file: str) -> bool:
    return file.startswith(LIBRARIES) or "site-packages" in file
