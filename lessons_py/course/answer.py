"""A learner's answer: one function, and what it needs from its cell.

Check grades this, later cells and training call it, and the download holds it. The rest of the
cell, such as a line that tries the function out, is no part of it. Nor are its prints and plots.
"""

import ast
import functools
from collections.abc import Mapping
from types import CodeType
from typing import Any

from lessons_py.course import silent
from lessons_py.course.debugging import without_debugging
from lessons_py.course.source import compiled, register_source
from lessons_py.course.statements import Statement, needed_by
from lessons_py.display import events


class Answer:
    def __init__(self, name: str, cell: str, label: str | None = None) -> None:
        """`label` is what tracebacks call the code. By default it is the function's name."""
        self.name, self._label = name, label or name
        self.cell = "\n".join(cell.replace("\r\n", "\n").split("\r"))

    def statements(self) -> list[Statement]:
        return _read(self.name, self.cell, register_source(self.cell, self._label))[0]

    def define(self, course: Mapping[str, Any]) -> dict[str, Any]:
        """Run the statements with the course's names in scope, and return that scope."""
        _, code = _read(self.name, self.cell, register_source(self.cell, self._label))
        scope = starting_scope(course)
        with events.muted():
            exec(code, scope)
        return scope


def starting_scope(course: Mapping[str, Any]) -> dict[str, Any]:
    return {"__name__": __package__, **silent.HELPERS, **course}


@functools.lru_cache(maxsize=128)  # every run of a page sends the same answers again
def _read(name: str, cell: str, filename: str) -> tuple[list[Statement], CodeType]:
    compiled(cell, filename)  # so that a syntax error names the file
    statements = needed_by(name, without_debugging(cell))
    module = ast.Module([each.node for each in statements], [])
    return statements, compiled(module, filename)
