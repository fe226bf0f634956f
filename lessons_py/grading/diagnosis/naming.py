"""Name the mistake in an answer that equals none of the listed ones. The surest explanation comes first."""

from dataclasses import replace

from lessons_py.grading.diagnosis import errors
from lessons_py.grading.diagnosis.arguments import ignored_argument, misplaced_argument
from lessons_py.grading.diagnosis.conditions import in_the_cases
from lessons_py.grading.diagnosis.inquiry import Inquiry
from lessons_py.grading.diagnosis.kinds import Finding
from lessons_py.grading.diagnosis.mutations import like_the_reference_broken
from lessons_py.grading.diagnosis.pairs import two_mistakes, with_missing_parameters
from lessons_py.grading.diagnosis.results import in_the_result
from lessons_py.grading.feedback import describe_change
from lessons_py.grading.grader import listed_mistake, numbers_in
from lessons_py.grading.outcome import copied
from lessons_py.grading.trial import Trial

SAID_WITH_A_CAUSE = ("batch", "argument")  # the sorts of case that are worth a word even then


def findings(inquiry: Inquiry, raised_at: int | None) -> list[Finding]:
    trial, got = inquiry.trial, inquiry.got
    if found := with_missing_parameters(inquiry):
        return found
    if got.changed:
        return _with_a_changed_input(inquiry)
    by_error = got.error and errors.named_by(got.error, inquiry.program.filename, raised_at)
    if isinstance(by_error, Finding) and by_error.id in errors.CERTAIN:
        return [by_error]
    if result := in_the_result(trial):
        return [
            replace(result, why=f"{result.why} {inquiry.repair.why}") if inquiry.repair else result
        ]
    cases = in_the_cases(trial)
    answer = inquiry.program.code
    if (
        cause := inquiry.repair
        or like_the_reference_broken(trial, answer)
        or misplaced_argument(trial)
    ):
        if cases and any(word in cases.id for word in SAID_WITH_A_CAUSE):
            return [replace(cause, why=f"{cases.title} {cause.why}")]
        return [cause]
    if isinstance(by_error, Finding):
        return [by_error]
    if unused_input := ignored_argument(trial, most=1):
        return [unused_input]  # it takes two edits to cut the input out of the reference
    if two := two_mistakes(inquiry):
        return two
    last = cases or ignored_argument(trial)
    return [last] if last else []


def _with_a_changed_input(inquiry: Inquiry) -> list[Finding]:
    trial = inquiry.trial
    why = describe_change(trial.exercise, inquiry.got)
    changes = Finding("changes-its-input", "It changes its input.", why, inquiry.run.wrote_input_at)
    on_copies = Trial(trial.exercise, lambda *args: trial.function(*copied(args)))
    if not on_copies.failed or inquiry.repair:
        return [changes]
    other = listed_mistake(on_copies, numbers_in([inquiry.program.code.tree]))
    return [changes, Finding(other.id, other.title, other.why)] if other else [changes]
