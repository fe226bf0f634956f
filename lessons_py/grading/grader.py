"""Grade one function: run the cases, and name the mistake if it is a known one."""

from dataclasses import dataclass, field

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.course.trees import leaves
from lessons_py.display.errors import explain
from lessons_py.grading import feedback
from lessons_py.grading.exercise import Exercise, Mistake
from lessons_py.grading.outcome import Outcome, attempt, is_numeric, same_outcome

PROMOTION_NOTE = (
    "Given float32, it returns float64. That is right, but slower. The usual cause is a NumPy "
    "float64 such as np.sqrt(d); a plain Python number, such as d ** 0.5, keeps float32."
)


@dataclass
class Verdict:
    exercise: str
    passed: bool
    title: str
    mistake: str | None = None
    why: str = ""
    evidence: str = ""  # laid out in columns
    notes: list[str] = field(default_factory=list)
    line: int | None = None

    @property
    def message(self) -> str:
        parts = [f"{self.title}.", self.why, self.evidence, *self.notes]
        return "\n".join(part for part in parts if part)


def grade(exercise: Exercise, function: Function, label: str) -> Verdict:
    """`label` is what the learner's code was registered under, for line numbers."""
    expected = _outcomes(exercise, exercise.reference)
    for outcome in expected:
        if outcome.error:
            raise outcome.error  # the exercise's fault, never the learner's
    got = _outcomes(exercise, function)
    failed = [i for i, ok in enumerate(_agreement(exercise, got, expected)) if not ok]
    if not failed:
        notes = [PROMOTION_NOTE] if _promotes(got[-1], expected[-1]) else []
        return Verdict(exercise.id, True, f"Passed all {len(got)} cases", notes=notes)

    first = failed[0]
    case, outcome = exercise.cases[first], got[first]
    verdict = Verdict(exercise.id, False, "")
    if outcome.error:
        failure = explain(outcome.error, label)
        verdict.title = f"It raises {type(outcome.error).__name__}"
        verdict.why, verdict.line = failure.hint or "", failure.line
        evidence = failure.report
    else:
        verdict.title, evidence = feedback.describe_difference(
            exercise, outcome, expected[first].value
        )
    verdict.evidence = f"{feedback.describe_case(exercise, case)}\n{evidence}"

    mistake, whole = _diagnose(exercise, got, expected, failed)
    if mistake:
        verdict.mistake, verdict.why = mistake.id, mistake.why
        verdict.title = mistake.title.removesuffix(".")
        if not whole:
            verdict.notes.append(
                "Other cases suggest a second problem. Mend this one, then check again."
            )
    elif not outcome.error and (
        name := feedback.ignored_argument(exercise, function, case, expected[first].value)
    ):
        verdict.why = f"Changing {name} should change the result, and yours stays the same."
    return verdict


def passes(exercise: Exercise, function: Function) -> bool:
    """The verdict alone. It stops at the first case that fails."""
    return all(
        same_outcome(
            attempt(exercise, function, case.args),
            attempt(exercise, exercise.reference, case.args),
            exercise.tolerance,
        )
        for case in exercise.cases
    )


def _outcomes(exercise: Exercise, function: Function) -> list[Outcome]:
    return [attempt(exercise, function, case.args) for case in exercise.cases]


def _agreement(exercise: Exercise, these: list[Outcome], those: list[Outcome]) -> list[bool]:
    return [same_outcome(a, b, exercise.tolerance) for a, b in zip(these, those, strict=True)]


def _diagnose(
    exercise: Exercise, got: list[Outcome], expected: list[Outcome], failed: list[int]
) -> tuple[Mistake | None, bool]:
    """The known mistake that behaves most like the answer, and whether it does so on every case.

    Equal wrong numbers are rarely a coincidence, so one such case names a mistake, unless the
    answer passes a case that the mistake fails. Errors, NaN, zeros and masks can be alike for
    unlike reasons, so then every case must agree.
    """
    first = failed[0]
    best, best_score = None, 0
    for mistake in exercise.mistakes:
        outcome = attempt(exercise, mistake.function, exercise.cases[first].args)
        if not same_outcome(got[first], outcome, exercise.tolerance):
            continue
        theirs = _outcomes(exercise, mistake.function)
        score = sum(_agreement(exercise, got, theirs))
        if score == len(got) and not all(each.error for each in got):
            return mistake, True
        passes = _agreement(exercise, theirs, expected)
        if not all(ok or i in failed for i, ok in enumerate(passes)):
            continue
        if score > best_score and _is_distinctive(got[first]):
            best, best_score = mistake, score
    return best, False


def _is_distinctive(outcome: Outcome) -> bool:
    arrays = [np.asarray(leaf) for _, leaf in leaves(outcome.value) if is_numeric(leaf)]
    return bool(arrays) and all(
        a.dtype.kind == "f" and np.isfinite(a).all() and a.any() for a in arrays
    )


def _promotes(got: Outcome, expected: Outcome) -> bool:
    actual = dict(leaves(got.value))
    return any(
        np.asarray(leaf).dtype == np.float32 and np.asarray(actual[path]).dtype == np.float64
        for path, leaf in leaves(expected.value)
    )
