"""The search through one failing answer: its run, its likeliest lines, and the edits tried there."""

import functools

from lessons_py.grading.diagnosis.fault_localization import FaultLocalizer
from lessons_py.grading.diagnosis.messages import mended_by
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.repairs import RepairSearch
from lessons_py.grading.diagnosis.trace import Trace
from lessons_py.grading.edits.code import Edit
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import Finding

LIKELIEST_EDITS, MOST_EDITS = 70, 200


class Analysis:
    def __init__(self, evaluation: Evaluation, program: Program) -> None:
        self.evaluation, self.program = evaluation, program
        self.got = evaluation.got(evaluation.shown)
        self.trace = Trace(program, evaluation.shown, watch_inputs=bool(self.got.changed))
        self.localizer = FaultLocalizer(evaluation, program, self.trace)
        context = self.trace.context(self.got.value)
        self.repairs = RepairSearch(evaluation, program, context, self.localizer.ranks())

    @functools.cached_property
    def repair(self) -> Finding | None:
        edit = self.repairs.find(MOST_EDITS)
        return mended_by(edit, self.program.code) if edit else None

    def line(self) -> int | None:
        """The line of an edit that mends the answer, or else the one that its values point to."""
        if self.trace.wrote_input_at:
            return self.trace.wrote_input_at
        if edit := self.repairs.find(LIKELIEST_EDITS):
            return edit.line
        return self.localizer.line or (
            self.repair.line if self.repair else self.localizer.misusing_line
        )

    def edited(self, edit: Edit) -> Evaluation:
        return Evaluation(self.evaluation.exercise, self.program.edited([edit]))
