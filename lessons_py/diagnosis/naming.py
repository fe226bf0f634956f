"""Put a name to a failure, and a line. The surest and most particular explanation is tried first."""

import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lessons_py.course.registry import Function, references
from lessons_py.diagnosis import errors, patterns
from lessons_py.diagnosis.breaks import Breaks, breaks_of
from lessons_py.diagnosis.code import Edit
from lessons_py.diagnosis.context import Context
from lessons_py.diagnosis.kinds import Finding, made_by, mended_by
from lessons_py.diagnosis.probe import fingerprint
from lessons_py.diagnosis.program import Program
from lessons_py.diagnosis.repairs import Repairs
from lessons_py.diagnosis.right_values import right_values
from lessons_py.diagnosis.steps import Run
from lessons_py.diagnosis.suspect import Suspects
from lessons_py.grading.exercise import Mistake
from lessons_py.grading.feedback import describe_change
from lessons_py.grading.grader import listed_mistake, numbers_in
from lessons_py.grading.outcome import copied, expected_of, outcome_of
from lessons_py.grading.trial import Trial, is_finite

MOST_EDITS = 200
MOST_EDITS_FOR_A_LINE = 80  # when the mistake has its name already
MOST_FIRST_EDITS, MOST_SECOND_REPAIRS = 8, 60


class Inquiry:
    def __init__(self, trial: Trial, program: Program, most_edits: int = MOST_EDITS) -> None:
        self._most_edits = most_edits
        self._trial, self._program = trial, program
        self._run = Run(program, trial.shown, watch_inputs=bool(trial.got(trial.shown).changed))
        called = {getattr(node, "id", "") for node in program.code.nodes}
        own = {getattr(node, "name", "") for node in program.code.nodes}
        right = right_values(trial.exercise, trial.shown, frozenset(references().keys() - (called - own)))
        self._suspects = Suspects(trial, program, self._run, right)
        context = Context(trial.exercise, trial.shown, self._run)
        self._repairs = Repairs(trial, program, context, self._suspects.ranks())

    @functools.cached_property
    def _repair(self) -> Finding | None:
        edit = self._repairs.find(self._most_edits)
        return edit and mended_by(edit, self._program.code)

    def line(self) -> int | None:
        if self._trial.got(self._trial.shown).changed and self._run.wrote_input_at:
            return self._run.wrote_input_at
        return self._repair.line if self._repair else self._suspects.line()

    def findings(self, raised_at: int | None) -> list[Finding]:
        """For an answer that behaves like none of the exercise's listed mistakes."""
        trial, filename = self._trial, self._program.filename
        got = trial.got(trial.shown)
        if got.changed:
            return self._with_a_changed_input()
        by_error = got.error and errors.named_by(got.error, filename, raised_at)
        if by_error and by_error.id in errors.CERTAIN:
            return [by_error]
        if result := patterns.in_the_result(trial):
            how = f" {self._repair.why}" if self._repair else ""
            return [replace(result, why=result.why + how)]
        cases = patterns.in_the_cases(trial)
        if found := self._repair or self._like_the_reference_broken(trial):
            is_telling = cases and re.search("batch|argument", cases.id)
            return [replace(found, why=f"{cases.title} {found.why}") if cases and is_telling else found]
        if by_error:
            return [by_error]
        if two := self._two():
            return two
        last = cases or patterns.ignored_argument(trial)
        return [last] if last else []

    def _with_a_changed_input(self) -> list[Finding]:
        trial = self._trial
        why = describe_change(trial.exercise, trial.got(trial.shown))
        changes = Finding("changes-its-input", "It changes its input.", why, self._run.wrote_input_at)
        harmless = Trial(trial.exercise, _on_copies(trial.function))
        if not harmless.failed or self._repair:
            return [changes]
        other = self._one(harmless)
        return [changes, other] if other else [changes]

    @functools.cached_property
    def _breaks(self) -> Breaks:
        return breaks_of(self._trial.exercise, self._trial.shown)

    def _like_the_reference_broken(self, trial: Trial) -> Finding | None:
        if trial.got(trial.shown).error or not any(is_finite(trial.got(case)) for case in trial.failed):
            return None  # errors and NaN are alike for unlike reasons
        breaks = breaks_of(trial.exercise, trial.shown)
        edit = breaks.one_like(trial, fingerprint(trial.got(trial.shown).value))
        return edit and made_by(edit, breaks.program.code)

    def _one(self, trial: Trial) -> Finding | None:
        """The mistake in an answer from which another has been taken out."""
        listed = listed_mistake(trial, numbers_in([self._program.code.tree]))
        return _finding(listed) if listed else self._like_the_reference_broken(trial)

    def _two(self) -> list[Finding]:
        return self._two_of_which_one_is_the_dtype() or self._two_in_turn() or self._two_left_out()

    def _two_of_which_one_is_the_dtype(self) -> list[Finding]:
        """A mask of ones and zeros, which would be wrong even as True and False."""
        trial = self._trial
        got, expected = trial.got(trial.shown).value, expected_of(trial.exercise, trial.shown).value
        is_mask = isinstance(expected, np.ndarray) and expected.dtype == bool
        if not is_mask or not isinstance(got, np.ndarray) or got.dtype == bool:
            return []
        as_mask = Trial(trial.exercise, lambda *args: trial.function(*args).astype(bool))
        other = np.isin(got, (0, 1)).all() and as_mask.failed and self._one(as_mask)
        return [other, Finding("wrong-dtype", *patterns.NOT_BOOLEAN)] if other else []

    def _two_in_turn(self) -> list[Finding]:
        """An edit mends one mistake, and what is still wrong has a name of its own.

        Almost any wrong answer is one edit away from some other wrong answer. So the edit must be
        seen to help: the failing case then passes, or the first wrong value becomes a right one.
        """
        partial = [(edit, self._edited(edit)) for edit in self._repairs.partial[:MOST_FIRST_EDITS]]
        before = set(self._trial.failed)
        partial = [(edit, trial) for edit, trial in partial if set() < set(trial.failed) < before]
        candidates = sorted(partial, key=lambda pair: len(pair[1].failed))[:1]
        for edit, trial in itertools.chain(candidates, self._mending_the_first_wrong_value()):
            program = self._program.rewritten([edit])
            other = self._one(trial)
            if not other:
                inquiry = Inquiry(trial, program)
                second = inquiry._repairs.find(MOST_SECOND_REPAIRS)
                if second and second.line != edit.line:
                    other = mended_by(second, program.code, alone=False)
            if other:
                return [mended_by(edit, self._program.code, alone=False), other]
        return []

    def _mending_the_first_wrong_value(self) -> Iterator[tuple[Edit, Trial]]:
        exercise, case = self._trial.exercise, self._trial.shown
        listed = [outcome_of(exercise, mistake.function, case) for mistake in exercise.mistakes]
        known = {fingerprint(each.value) for each in listed if not each.error}
        known |= self._breaks.by_result.keys()
        known -= {None, fingerprint(self._trial.got(case).value)}
        ranks = self._suspects.ranks()
        near = [(edit, result) for edit, result in self._repairs.tried if ranks.get(edit.line, 1) < 2]
        edits = [edit for edit, result in near if result in known][:MOST_FIRST_EDITS]
        for edit in edits:
            if self._suspects.is_progress(Run(self._program.rewritten([edit]), case)):
                if (trial := self._edited(edit)).failed:
                    yield edit, trial

    def _two_left_out(self) -> list[Finding]:
        trial, breaks = self._trial, self._breaks
        got = trial.got(trial.shown)
        pair = None if not is_finite(got) else breaks.two_like(trial, fingerprint(got.value), self._program.code)
        found = []
        for edit in sorted(pair or (), key=lambda edit: edit.line):
            alone = Trial(trial.exercise, breaks.function((edit,)))
            if alone.failed:
                listed = listed_mistake(alone)
                found.append(_finding(listed) if listed else made_by(edit, breaks.program.code))
        return found

    def _edited(self, edit: Edit) -> Trial:
        return Trial(self._trial.exercise, self._program.edited([edit]))


def _finding(mistake: Mistake) -> Finding:
    return Finding(mistake.id, mistake.title, mistake.why)


def _on_copies(function: Function) -> Function:
    return lambda *args: function(*copied(args))
