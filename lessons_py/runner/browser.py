"""The worker's way in."""

import importlib
import json
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

import numpy as np

from lessons_py.models import all_models
from lessons_py.runner.execute import execute

ON_DEMAND = Path(json.__path__[0]).with_name("on_demand.txt")


class OnDemand:
    """Fetches einops, np.fft or the rest of Python and NumPy, at the first import that needs it."""

    def __init__(self, host: Any) -> None:
        self._host = host
        # The pack that has each module.
        self._missing = dict(map(str.split, ON_DEMAND.read_text().splitlines()))

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if name not in self._missing:
            return None
        if not self._host.install(pack := self._missing[name]):
            raise ImportError(f"{name} has to be downloaded, and that failed.")
        self._missing = {key: each for key, each in self._missing.items() if each != pack}
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name, path)


def load_the_rest_from(host: Any) -> None:
    sys.dont_write_bytecode = True
    # Before the finder of files, which would take a half-filled folder for a namespace package.
    sys.meta_path.insert(sys.meta_path.index(PathFinder), OnDemand(host))


def start(host: Any) -> Callable[[str], bool]:
    """Return what runs a request. `host` is the Host of web/python/boot.ts."""
    load_the_rest_from(host)
    encode, decode, post = json.JSONEncoder().encode, json.JSONDecoder().decode, host.post
    return lambda request: execute(decode(request), lambda event: post(_portable(encode(event))))


def _portable(text: str) -> str:
    """Pyodide garbles an ASCII string that lies past the first 2 GB of memory, but no other kind.

    So such a string gets a no-break space on its end, which the worker trims.
    """
    return text + "\xa0" if id(text) + len(text) >= 2**31 else text


def multiply_for_timing() -> None:
    """About a millisecond's work, by which web/threads/count.ts compares numbers of threads."""
    np.ones((8, 32, 256), np.float32) @ np.ones((256, 512), np.float32)


def warm_up() -> None:
    """What most first runs would otherwise wait for."""
    importlib.import_module("numpy.random")
    all_models()  # every run makes each model's glue
    for name in ("runner.submission", "tracing.drawing", "display.figures.canvas"):
        importlib.import_module(f"lessons_py.{name}")
