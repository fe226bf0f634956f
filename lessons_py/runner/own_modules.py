"""Let a run import the learner's own .py files. isolation.py drops the modules when it ends."""

import builtins
import contextlib
import re
import sys
from collections.abc import Iterator, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from lessons_py.base import events
from lessons_py.base.files import Files
from lessons_py.base.source import compiled, register_source

# The course itself imports these, so no file may take their place.
LIBRARIES = {*sys.stdlib_module_names, "numpy", "einops", "lessons_py"}
NOT_FOUND = [
    (r"No module named '(\w+)\.py'", r"Leave out the ending: import \1"),
    (
        r"^ModuleNotFoundError: No module named '(\w+)'",
        r"Python here has NumPy, einops and the standard library. If \1.py is a file of yours, add "
        "it under exactly that name: press Add a file on the Your work page, or call files.save.",
    ),
]


class OwnModules:
    """A finder and loader for Python's import system."""

    def __init__(self, files: Files, names: Mapping[str, Any]) -> None:
        """`names` are those that a cell starts with, and so does each module."""
        self._files, self._names = files, names
        self._sources: list[str] = []

    @contextlib.contextmanager
    def importable_from(self, cell: str) -> Iterator[None]:
        self._sources.append(cell)
        sys.meta_path.insert(0, self)  # until isolation.py puts the list back
        try:
            yield
        finally:
            self._report_hidden_files()

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if path is not None or name in LIBRARIES or not self._files.has(f"{name}.py"):
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = f"{module.__name__}.py"
        self._sources.append(source := self._files.text(name))
        filename = register_source(source, name)
        # As builtins, the cell's names stay out of `from module import *`. But value_and_grad looks
        # for np among the globals.
        given = {**vars(builtins), **self._names, "__import__": _import}
        vars(module).update(__file__=filename, __builtins__=given, np=self._names["np"])
        exec(compiled(source, filename), vars(module))

    def _report_hidden_files(self) -> None:
        """Those that this run's code names, or seems to import."""
        code = "\n".join(self._sources)
        for name in sorted(LIBRARIES):
            mention = rf"\b(import|from) ([\w., ]*, *)?{name}\b|\b{name}\.py"
            if name in code and self._files.has(f"{name}.py") and re.search(mention, code):
                events.emit(
                    "notice",
                    text=f"Your file {name}.py cannot be imported, because `import {name}` gives "
                    f"the library of that name. Save it under another name, such as my_{name}.py.",
                )


def _import(*args: Any, **kwargs: Any) -> ModuleType:
    """Whichever is in force at the call, since value_and_grad has its own."""
    return builtins.__import__(*args, **kwargs)
