"""Find the answers in a learner's file, and give each the cell that it would have in the page.

This only reads the code, so it runs beside the judge.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from addnorm.grading.inside import notebooks
from addnorm.grading.supplied import fingerprint, function_in, likeness, marked_as_supplied
from lessons_py.base.source import LABEL, compiled, register_source
from lessons_py.course.debugging import without_debugging
from lessons_py.course.registry import EXERCISES, exercise_ids
from lessons_py.course.slicing import Slicer
from lessons_py.course.statements import Statement, statements_of
from lessons_py.display.errors import explain

Report = dict[str, Any]


def outline(
    cells: list[str], is_script: bool, unrun: list[int], wanted: list[str]
) -> Iterator[Report]:
    """`unrun` has the places of the cells that were never run."""
    if is_script and (error := _syntax_error(cells[0])):
        yield {"error": explain(error, LABEL).report_with_hint}
        return
    file = _File(cells if is_script else [*map(notebooks.as_python, cells)], unrun)
    yield {"answers": {name: file.answer(name) for name in wanted if name in file.exercises}}


class _File:
    """A Python file is a notebook of one cell. Lines are counted through all the cells."""

    def __init__(self, cells: list[str], unrun: list[int]) -> None:
        self._lines = "\n".join(cells).split("\n")
        ends = list(accumulate(cell.count("\n") + 1 for cell in cells))
        spans = [range(start + 1, end + 1) for start, end in zip([0, *ends], ends, strict=False)]
        self._unrun = {line for place in unrun for line in spans[place]}
        self._broken: dict[str, range] = {}  # the last cell with each function, if it is no Python
        readable = []
        for cell, span in zip(cells, spans, strict=True):
            is_broken = _syntax_error(cell)
            for name in re.findall(r"^def (\w+)", cell, re.MULTILINE):
                self._broken.pop(name, None)
                self._broken |= {name: span} if is_broken else {}
            readable.append(notebooks.blank(cell) if is_broken else cell)
        source = "\n".join(readable)
        self._supplied = marked_as_supplied(source)
        self._slicer = Slicer(without_debugging(source), ends)
        self._defined = {name for name in exercise_ids() if self._slicer.definitions(name)}
        self.exercises = self._defined | (self._broken.keys() & {*exercise_ids()})

    def answer(self, name: str) -> Report:
        """Its `versions` are tried in turn, and the first that passes counts."""
        definitions, broken = self._slicer.definitions(name), self._broken.get(name)
        written = definitions
        if len(definitions) > 1:
            written = [each for each in written if not _is_the_starter(name, each)] or written
        last = broken[0] if broken else definitions[-1].lines[0]
        chosen = [] if broken else written[-1:]
        if last in self._unrun:  # it may be a leftover, so what the learner last ran may count too
            ran = [each for each in written if each.lines[0] not in self._unrun]
            chosen += [each for each in ran[-1:] if each not in chosen]
        versions: list[Report] = [{"cell": self._only(broken)}] if broken else []
        why = "was never run" if last in self._unrun else "is a copy of the starter"
        for each in chosen:
            line = each.lines[0]
            note = f"The {name} at line {line} counts, since the one at line {last} {why}."
            versions += [
                {"cell": cell, "note": note if line != last else None}
                for cell in self._cells_of(name, each)
            ]
        needed = (each for one in chosen for each in self._slicer.needed_by(name, one))
        reads = {read for each in needed for read in each.reads}
        return {
            "versions": versions,
            "helpers": {
                other: self._only(_lines_of(self._own(other)))
                for other in reads & self._defined - {name}
            },
            "supplied": likeness(name, self._own(name)) if name in self._supplied else None,
        }

    def _cells_of(self, name: str, definition: Statement) -> list[str]:
        """First with the reference in place of the other answers, so that no mistake cascades. But
        one of those may be a helper that shared this answer's cell in the page, so then with them."""
        slips = self._slicer.overwriting(name) * (definition is self._slicer.definitions(name)[-1])
        both = self._own(name, definition), self._slicer.needed_by(name, definition)
        return [*dict.fromkeys(self._only(_lines_of(each + slips)) for each in both)]

    def _own(self, name: str, definition: Statement | None = None) -> list[Statement]:
        return self._slicer.needed_by(name, definition, given=self._defined - {name})

    def _only(self, numbers: Iterable[int]) -> str:
        """Other lines are left blank, so that each keeps its number."""
        kept = {*numbers}
        return "\n".join(self._lines[n - 1] if n in kept else "" for n in range(1, max(kept) + 1))


def _lines_of(statements: list[Statement]) -> set[int]:
    return {line for each in statements for line in each.lines}


def _is_the_starter(name: str, definition: Statement) -> bool:
    function = function_in(name, [definition])
    return function is not None and fingerprint(function) == _starter(name)


@functools.cache
def _starter(name: str) -> str | None:
    source = (EXERCISES / name / "starter.py").read_text("utf-8")
    function = function_in(name, statements_of(without_debugging(source)))
    return fingerprint(function) if function else None


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        compiled(source, register_source(source, LABEL))
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or endless brackets
        return SyntaxError(str(error) or "it is nested too deeply")
    return None
