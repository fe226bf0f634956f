"""The diagnosis of one failing answer. It follows the verdict, which stands if this fails."""

import contextlib
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lessons_py.base import events
from lessons_py.base.source import LABEL, register_source
from lessons_py.course.answer import Answer, starting_scope
from lessons_py.course.debugging import without_debugging
from lessons_py.course.registry import Function
from lessons_py.grading.case import Case
from lessons_py.grading.diagnosis.analysis import Analysis
from lessons_py.grading.diagnosis.classification import findings
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.reproduction import as_code, prints_on
from lessons_py.grading.diagnosis.shapes import Shapes
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.grader import Verdict
from lessons_py.grading.outcome import copied, quietly
from lessons_py.grading.resizing import at_other_sizes


class Diagnoser:
    def __init__(
        self,
        evaluation: Evaluation,
        answer: Answer,
        course: Mapping[str, Any],
        with_prints: Function,
    ) -> None:
        """`with_prints` is the function in its whole cell."""
        self._evaluation, self._answer, self._with_prints = evaluation, answer, with_prints
        self._lines = {number for each in answer.statements() for number in each.lines}
        source = self._only_the_answer(without_debugging(answer.cell))
        filename = register_source(answer.cell, LABEL)
        scope = starting_scope(course, source)
        self._program = Program(evaluation.exercise, source, filename, scope)

    def show(self) -> None:
        """Emit the shapes of the failing case, and then its prints and its code."""
        exercise, case = self._evaluation.exercise, self._evaluation.shown
        larger = at_other_sizes(exercise, case)
        self._shapes(case).emit(self._shapes(larger) if larger else None)
        prints = prints_on(
            exercise, self._with_prints, case, raises=bool(self._evaluation.got(case).error)
        )
        copy = re.sub(r"\n{4,}", "\n\n\n", self._only_the_answer(self._answer.cell)).strip()
        events.emit("case", prints=prints, code=as_code(exercise, case, copy))

    def diagnose(self, verdict: Verdict) -> Verdict:
        """`verdict`, with a name for the mistake if it had none, and with the line to look at."""
        with quietly():
            analysis = Analysis(self._evaluation, self._program)
            found = [] if verdict.mistake else findings(analysis, verdict.line)
            line = next((each.line for each in found if each.line), None) or analysis.line()
        return replace(verdict.with_findings(found), suspect_line=line)

    def _only_the_answer(self, cell: str) -> str:
        """Other lines are left blank, so that each line keeps its number."""
        lines = enumerate(cell.split("\n"), 1)
        return "\n".join(line if number in self._lines else "" for number, line in lines)

    def _shapes(self, case: Case) -> Shapes:
        shapes = Shapes(self._evaluation.exercise.axes.sizes(case.args))
        with quietly(), contextlib.suppress(Exception, SystemExit):  # up to the line that raises
            self._program.reporting(shapes.note)(*copied(case.args))
        return shapes
