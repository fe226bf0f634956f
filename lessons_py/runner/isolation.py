"""Put back what a run changed outside its own namespace, so that no run depends on another."""

import builtins
import contextlib
import gc
import importlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from operator import is_
from types import ModuleType
from typing import Any

import numpy as np

from lessons_py.base import caches
from lessons_py.base.source import is_own_module
from lessons_py.numerics.int8 import make_known_to_einops

COMPUTED_WITH = ("numpy", "math", "lessons_py")

# Each module's globals as they were just after it was imported.
_pristine: dict[str, tuple[ModuleType, dict[str, Any], dict[str, Any]]] = {}

# Held here because a run may replace any of them.
_modules = sys.modules
_import = builtins.__import__
_import_module = importlib.import_module
_BUILTINS = dict(vars(builtins))
_live_builtins = vars(builtins)


def _is_learners(module: Any) -> bool:
    return isinstance(module, ModuleType) and is_own_module(str(vars(module).get("__file__")))


def _remember_new_modules() -> None:
    for name in _modules.keys() - _pristine.keys():
        module = _modules[name]
        if isinstance(module, ModuleType) and name not in ("__main__", "builtins"):
            if _is_learners(module):
                continue
            known = _pristine.get(module.__name__)  # one module can have two names, as os.path has
            if not known or known[0] is not module:
                known = (module, vars(module), dict(vars(module)))
            _pristine[name] = known
            if (
                name == "einops._backends"
            ):  # only a learner imports it, and this is where we see that
                make_known_to_einops(module)


class _ImportWatcher:
    """Remembers the modules that a run imports, before the run can touch them.

    It waits for the outermost import to end, since until then some modules are only half filled.
    """

    def __init__(self) -> None:
        self.depth = 0

    def watching(self, importer: Callable[..., ModuleType]) -> Callable[..., ModuleType]:
        def watched(*args: Any, **kwargs: Any) -> ModuleType:
            known = len(_modules)
            self.depth += 1
            try:
                return importer(*args, **kwargs)
            finally:
                self.depth -= 1
                if not self.depth and len(_modules) != known:
                    _remember_new_modules()

        return watched


# One for all runs, because a library keeps the `import_module` of the run that imported it.
_watcher = _ImportWatcher()


def _restore_modules() -> None:
    for name, (module, now, then) in _pristine.items():
        _modules[name] = module
        if len(now) == len(then) and all(map(is_, now.values(), then.values())):
            continue
        if name.startswith(COMPUTED_WITH) and any(now.get(key) is not then[key] for key in then):
            caches.forget()
        for key in now.keys() - then.keys():
            if _modules.get(f"{name}.{key}", then) is now[key]:
                then[key] = now[key]  # a submodule that has been imported since
            else:
                del now[key]
        now.update(then)
        then.clear()
        then.update(now)  # the same order again, for the quick comparison above
    for name in _modules.keys() - _pristine.keys():
        is_handmade = getattr(_modules[name], "__spec__", None) is None and name != "__main__"
        if is_handmade or _is_learners(_modules[name]):
            del _modules[name]


@contextlib.contextmanager
def isolated() -> Iterator[None]:
    _remember_new_modules()
    searched: list[list[Any]] = [sys.path, sys.meta_path, sys.path_hooks]
    lists = [(each, list(each)) for each in searched]
    limit, trace, profile = sys.getrecursionlimit(), sys.gettrace(), sys.getprofile()
    directory, environment = os.getcwd(), dict(os.environ)
    with np.printoptions(), np.errstate(), warnings.catch_warnings():
        builtins.__import__ = _watcher.watching(_import)
        importlib.import_module = _watcher.watching(_import_module)
        try:
            yield
        finally:
            _live_builtins.update(_BUILTINS)
            for key in _live_builtins.keys() - _BUILTINS.keys():
                del _live_builtins[key]
            _restore_modules()
            sys.settrace(trace)
            sys.setprofile(profile)
            sys.setrecursionlimit(limit)
            for each, items in lists:
                each[:] = items
            os.chdir(directory)
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)
            gc.enable()
            for name in ("random", "numpy.random"):
                if name in _modules:
                    _modules[name].seed()
