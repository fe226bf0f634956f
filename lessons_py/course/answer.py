"""A learner's answer: one function, and what it needs from its cell.

Check grades this, later cells and training call it, and the download holds it. The rest of the
cell, such as a line that tries the function out, is no part of it. Nor are its prints and plots.
"""

import ast
import functools
from collections.abc import Mapping
from types import CodeType
from typing import Any, NamedTuple

from lessons_py.base import events
from lessons_py.base.source import compiled, register_source
from lessons_py.course import silent
from lessons_py.course.debugging import without_debugging
from lessons_py.course.own_names import starting_names
from lessons_py.course.slicing import Slicer
from lessons_py.course.statements import Statement


class _Reading(NamedTuple):
    statements: list[Statement]
    code: CodeType
    overwriting_lines: list[int]


class Answer:
    def __init__(self, name: str, cell: str, label: str | None = None) -> None:
        """`label` is what tracebacks call the code. By default it is the function's name."""
        self.name, self._label = name, label or name
        self.cell = "\n".join(cell.replace("\r\n", "\n").split("\r"))

    def statements(self) -> list[Statement]:
        return self._read().statements

    def overwriting_lines(self) -> list[int]:
        """Those below the function that give its name to something else. They are left out."""
        return self._read().overwriting_lines

    def define(self, course: Mapping[str, Any]) -> dict[str, Any]:
        """Run the statements with the course's names in scope, and return that scope."""
        code = self._read().code
        # Each answer has globals of its own, since two may give one name different values.
        scope = starting_scope(course, self.cell)
        with events.muted():
            exec(code, scope)
        return scope

    def _read(self) -> _Reading:
        return _read(self.name, self.cell, register_source(self.cell, self._label))


def starting_scope(course: Mapping[str, Any], source: str) -> dict[str, Any]:
    return starting_names({"__name__": __package__, **silent.HELPERS, **course}, source)


@functools.lru_cache(maxsize=128)  # every run of a page sends the same answers again
def _read(name: str, cell: str, filename: str) -> _Reading:
    compiled(cell, filename)  # so that a syntax error names the file
    slicer = Slicer(without_debugging(cell))
    statements = slicer.needed_by(name)
    module = ast.Module([each.node for each in statements], [])
    overwriting = [each.lines[0] for each in slicer.overwriting(name)]
    return _Reading(statements, compiled(module, filename), overwriting)
