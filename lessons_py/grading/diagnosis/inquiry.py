"""The search through one failing answer: its run, its likeliest lines, and the edits tried there."""

import functools

from lessons_py.course.registry import references
from lessons_py.grading.diagnosis.code import Edit
from lessons_py.grading.diagnosis.context import Context
from lessons_py.grading.diagnosis.kinds import Finding, mended_by
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.repairs import Repairs
from lessons_py.grading.diagnosis.right_values import right_values
from lessons_py.grading.diagnosis.steps import Run
from lessons_py.grading.diagnosis.suspect import Suspects
from lessons_py.grading.trial import Trial

LIKELIEST_EDITS, MOST_EDITS = 70, 200


class Inquiry:
    def __init__(self, trial: Trial, program: Program) -> None:
        self.trial, self.program = trial, program
        self.got = trial.got(trial.shown)
        self.run = Run(program, trial.shown, watch_inputs=bool(self.got.changed))
        used = {getattr(node, "id", "") for node in program.code.nodes}
        defined = {getattr(node, "name", "") for node in program.code.nodes}
        not_called = frozenset(references().keys() - (used - defined))
        self.suspects = Suspects(
            trial, program, self.run, right_values(trial.exercise, trial.shown, not_called)
        )
        context = Context(trial.exercise, trial.shown, self.run, self.got.value)
        self.repairs = Repairs(trial, program, context, self.suspects.ranks())

    @functools.cached_property
    def repair(self) -> Finding | None:
        edit = self.repairs.find(MOST_EDITS)
        return mended_by(edit, self.program.code) if edit else None

    def line(self) -> int | None:
        """The line of an edit that mends the answer, or else the one that its values point to."""
        if self.run.wrote_input_at:
            return self.run.wrote_input_at
        if edit := self.repairs.find(LIKELIEST_EDITS):
            return edit.line
        return self.suspects.line or (
            self.repair.line if self.repair else self.suspects.misusing_line
        )

    def edited(self, edit: Edit) -> Trial:
        return Trial(self.trial.exercise, self.program.edited([edit]))
