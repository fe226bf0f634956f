"""Name two mistakes in one answer. Together they must account for its results on every case."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lessons_py.course.parameters import missing_parameters
from lessons_py.course.portable import reference_source
from lessons_py.grading.diagnosis.code import Edit, words_in
from lessons_py.grading.diagnosis.inquiry import Inquiry
from lessons_py.grading.diagnosis.kinds import Finding, made_by, mended_by
from lessons_py.grading.diagnosis.mutations import breaks_of, like_the_reference_broken
from lessons_py.grading.diagnosis.probe import fingerprint
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.results import NOT_BOOLEAN
from lessons_py.grading.diagnosis.steps import Run
from lessons_py.grading.grader import listed_mistake, numbers_in
from lessons_py.grading.outcome import expected_of, outcome_of
from lessons_py.grading.trial import Trial, is_finite

MOST_FIRST_EDITS, MOST_SECOND_EDITS = 8, 60
ALSO_WRONG = Finding(
    "wrong-result", "The result is wrong.", "It fails on cases that need no missing parameter, too."
)


def two_mistakes(inquiry: Inquiry) -> list[Finding]:
    return _one_is_the_dtype(inquiry) or _one_after_the_other(inquiry) or _both_left_out(inquiry)


def with_missing_parameters(inquiry: Inquiry) -> list[Finding]:
    """What the def line lacks, and any other mistake that shows on the cases that do not need it."""
    exercise, program = inquiry.trial.exercise, inquiry.program
    missing = missing_parameters(inquiry.trial.function, exercise.reference)
    if not missing:
        return []
    names = exercise.axes.parameters
    lacks = Finding(
        "missing-parameter",
        f"The def line has no parameter {' or '.join(missing)}.",
        f"Check and later lessons call {exercise.id}({', '.join(names)}). Copy the def line from "
        "the task, with its defaults, and use each parameter.",
        program.def_line,
    )
    fitting = [case for case in exercise.cases if len(case.args) <= names.index(missing[0])]
    trial = Trial(replace(exercise, cases=fitting), inquiry.trial.function)
    if not trial.failed:
        return [lacks]
    rest = Inquiry(trial, program)
    other = _remaining_mistake(trial, program, rest)
    if not other:
        return [lacks] if inquiry.got.error else [replace(ALSO_WRONG, line=rest.line()), lacks]
    other = replace(other, line=other.line or rest.line())
    return [lacks, other] if inquiry.got.error and not rest.got.error else [other, lacks]


def _remaining_mistake(
    trial: Trial, program: Program, inquiry: Inquiry | None = None
) -> Finding | None:
    """The mistake in an answer from which another has been taken out. `inquiry` adds its edits."""
    if listed := listed_mistake(trial, numbers_in([program.code.tree])):
        return Finding(listed.id, listed.title, listed.why)
    if inquiry and (edit := inquiry.repairs.find(MOST_SECOND_EDITS)):
        return mended_by(edit, program.code, alone=False)
    return like_the_reference_broken(trial, program.code)


def _one_is_the_dtype(inquiry: Inquiry) -> list[Finding]:
    """A mask of ones and zeros, which would be wrong even as True and False."""
    trial, got = inquiry.trial, inquiry.got.value
    expected = expected_of(trial.exercise, trial.shown).value
    is_mask = isinstance(expected, np.ndarray) and expected.dtype == bool
    if not is_mask or not isinstance(got, np.ndarray) or got.dtype == bool:
        return []
    as_mask = Trial(trial.exercise, lambda *args: trial.function(*args).astype(bool))
    if not np.isin(got, (0, 1)).all() or not as_mask.failed:
        return []
    other = _remaining_mistake(as_mask, inquiry.program)
    return [other, NOT_BOOLEAN] if other else []


def _one_after_the_other(inquiry: Inquiry) -> list[Finding]:
    """An edit mends one mistake, and what is still wrong has a name of its own.

    Almost any wrong answer is one edit away from some other wrong answer. So the edit must be seen
    to help: the failing case then passes, or the first wrong value becomes a right one. And no case
    that passed may fail.
    """
    for edit, trial in itertools.chain(_mending_the_case(inquiry), _mending_a_value(inquiry)):
        program = inquiry.program.rewritten([edit])
        if _may_cut_out_a_needed_step(edit, inquiry, program):
            continue
        other = _remaining_mistake(trial, program)
        if not other:
            second = Inquiry(trial, program).repairs.find(MOST_SECOND_EDITS)
            if second and second.line != edit.line:  # on one line, they may be halves of one mend
                other = mended_by(second, program.code, alone=False)
        if other:
            return [mended_by(edit, inquiry.program.code, alone=False), other]
    return []


def _may_cut_out_a_needed_step(edit: Edit, inquiry: Inquiry, edited: Program) -> bool:
    """Deleting a faulty masking step would "mend" it, and leave the "second problem" of no mask."""
    if edit.kind != "extra-step" or inquiry.trial.exercise.is_text:
        return edit.kind in ("extra-step", "extra-argument")
    left, needed = words_in(edited.code.source), words_in(reference_source(inquiry.program.name))
    deleted = words_in(inquiry.program.code.source) - left
    # A step with a size in it may be a scale gone wrong, which the reference leaves to a helper.
    return "shape" in deleted or any(left[word] < needed[word] for word in deleted)


def _mending_the_case(inquiry: Inquiry) -> list[tuple[Edit, Trial]]:
    """The edit after which the fewest cases fail, and none that passed. One case may pass by luck."""
    exercise = inquiry.trial.exercise
    short = [case for case in exercise.cases if case not in exercise.long_cases]
    before = {case for case in short if not inquiry.trial.is_right(case)}
    better = []
    edits = [edit for edit in inquiry.repairs.partial if not inquiry.suspects.is_cleared(edit.line)]
    for edit in edits[:MOST_FIRST_EDITS]:
        trial = inquiry.edited(edit)
        after = {case for case in short if not trial.is_right(case)}
        if after <= before and len(before - after) > 1:
            better.append((len(after), edit, trial))
    best = sorted(better, key=lambda each: each[0])[:1]
    return [(edit, trial) for _, edit, trial in best if trial.failed]


def _mending_a_value(inquiry: Inquiry) -> Iterator[tuple[Edit, Trial]]:
    """Only edits that turned the result into that of a known mistake are looked at."""
    exercise, case = inquiry.trial.exercise, inquiry.trial.shown
    if inquiry.got.error:
        return
    listed = [outcome_of(exercise, mistake.function, case) for mistake in exercise.mistakes]
    known = {fingerprint(each.value) for each in listed} | breaks_of(
        exercise, case
    ).by_result.keys()
    known -= {None, fingerprint(inquiry.got.value)}
    ranks = inquiry.suspects.ranks()
    edits = [
        edit
        for edit, result in inquiry.repairs.tried
        if result in known and ranks.get(edit.line, 1) < 2
    ]
    for edit in edits[:MOST_FIRST_EDITS]:
        helps = inquiry.suspects.is_progress(Run(inquiry.program.rewritten([edit]), case))
        trial = inquiry.edited(edit)
        if helps and set() < set(trial.failed) <= set(inquiry.trial.failed):
            yield edit, trial


def _both_left_out(inquiry: Inquiry) -> list[Finding]:
    trial = inquiry.trial
    if not is_finite(inquiry.got):
        return []
    breaks = breaks_of(trial.exercise, trial.shown)
    found = []
    for edit in sorted(breaks.two_like(trial, inquiry.program.code), key=lambda edit: edit.line):
        alone = Trial(trial.exercise, breaks.function((edit,)))
        if alone.failed and (listed := listed_mistake(alone)):
            found.append(Finding(listed.id, listed.title, listed.why))
        elif alone.failed:
            found.append(made_by(edit, breaks.program.code, inquiry.program.code))
    if len(found) == 2 and found[0].id == found[1].id:  # one slip in a shared helper does this
        return [replace(found[0], why=f"{found[0].why} {found[1].why}")]
    return found
