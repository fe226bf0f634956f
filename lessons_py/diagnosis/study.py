"""A closer look at one failing answer."""

import ast
import contextlib
import functools
from collections.abc import Mapping
from typing import Any

from lessons_py.course.answer import Answer, starting_scope
from lessons_py.course.debugging import without_debugging
from lessons_py.course.registry import Function
from lessons_py.course.source import LABEL, register_source
from lessons_py.diagnosis.program import Program
from lessons_py.diagnosis.reproduction import as_code, prints_on
from lessons_py.diagnosis.shapes import Shapes
from lessons_py.display import events
from lessons_py.grading.exercise import Case
from lessons_py.grading.grader import Verdict
from lessons_py.grading.outcome import copied, quietly
from lessons_py.grading.resizing import at_other_sizes
from lessons_py.grading.trial import Trial


class Study:
    def __init__(
        self,
        trial: Trial,
        answer: Answer,
        course: Mapping[str, Any],
        helpers: Mapping[str, Function],
        with_prints: Function,
    ) -> None:
        """`helpers` stand in for the answer's own. `with_prints` is the function in its whole cell."""
        self._trial, self._answer, self._with_prints = trial, answer, with_prints
        self._spans = [
            range(each.node.lineno, (each.node.end_lineno or 0) + 1)
            for each in answer.statements()
            if not (isinstance(each.node, ast.FunctionDef) and each.node.name in helpers)
        ]
        filename = register_source(answer.cell, LABEL)
        self._program = Program(answer.name, self._read, filename, starting_scope(course))

    def show(self) -> None:
        """Emit the shapes of the failing case, and then its prints and its code."""
        exercise, case = self._trial.exercise, self._trial.shown
        larger = at_other_sizes(exercise, case)
        self._shapes(case).emit(larger and self._shapes(larger))
        prints = prints_on(self._with_prints, case, raises=bool(self._trial.got(case).error))
        lines = self._answer.cell.split("\n")
        own = [node for node in ast.parse(self._answer.cell).body if self._is_in_answer(node)]
        texts = [lines[_first_line(node) - 1 : node.end_lineno] for node in own]
        copy = "\n\n".join(dict.fromkeys("\n".join(text) for text in texts))
        events.emit("case", prints=prints, code=as_code(exercise, case, copy))

    def diagnosis(self, verdict: Verdict) -> Verdict:
        return verdict

    @functools.cached_property
    def _source(self) -> str:
        return without_debugging(self._answer.cell)

    def _read(self) -> list[ast.stmt]:
        return [node for node in ast.parse(self._source).body if self._is_in_answer(node)]

    def _is_in_answer(self, node: ast.stmt) -> bool:
        return any(node.lineno in span for span in self._spans)

    def _shapes(self, case: Case) -> Shapes:
        shapes = Shapes(self._trial.exercise.axes.sizes(case.args))
        with quietly(), contextlib.suppress(Exception, SystemExit):  # up to the line that raises
            self._program.reporting(shapes.note)(*copied(case.args))
        return shapes


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])
