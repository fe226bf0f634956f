"""Grade one function: run the cases, and name the mistake if the exercise lists it.

This is the quick part, which the learner sees first. `lessons_py.grading.diagnosis` then looks further.
"""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, cast

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.course.registry import Function
from lessons_py.course.statements import Statement
from lessons_py.display.errors import explain
from lessons_py.display.shape_mismatch import shape_clash
from lessons_py.grading import feedback
from lessons_py.grading.exercise import Exercise, Mistake, Misuse
from lessons_py.grading.outcome import Outcome, expected_of, quietly
from lessons_py.grading.trial import Trial

MOST_NUMBERS = 6
PROMOTION_NOTE = (
    "Given float32, it returns float64. That is right, but slower. Look for a new array that was "
    "given no dtype, or for a NumPy number: both are float64."
)
ROOT_NOTE = " np.sqrt(n) of a plain number is one, while n ** 0.5 keeps float32."
# A call that changes an array and returns None, with its result returned or assigned.
IN_PLACE_RESULT = re.compile(r"(?:return|=) *(np\.(?:\w+\.at|put\w*|copyto|fill_diagonal))\(")


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def why(self) -> str: ...


@dataclass
class Verdict:
    exercise: str
    passed: bool
    title: str
    mistake: str | None = None  # the first of `mistakes`
    why: str = ""
    evidence: str = ""  # laid out in columns
    notes: list[str] = field(default_factory=list)
    line: int | None = None  # where it raised
    mistakes: list[str] = field(default_factory=list)
    suspect_line: int | None = None  # where it first goes wrong, if that is clear

    @property
    def message(self) -> str:
        look = self.suspect_line and f"Look here first: line {self.suspect_line}."
        parts = [f"{self.title}.", self.why, look, self.evidence, *self.notes]
        return "\n".join(part for part in parts if part)

    def naming(self, found: Sequence[Named]) -> "Verdict":
        """With these mistakes as its title and explanation. A second one becomes a note."""
        if not found:
            return self
        first, *others = found
        return replace(
            self,
            title=first.title.removesuffix("."),
            why=first.why,
            mistake=first.id,
            mistakes=[each.id for each in found],
            notes=[f"There is a second problem. {each.title} {each.why}" for each in others],
        )


def grade(trial: Trial, label: str, code: Sequence[Statement] = ()) -> Verdict:
    """`label` is what the answer's `code` was registered under, for line numbers."""
    exercise = trial.exercise
    for case in exercise.cases:
        if error := expected_of(exercise, case).error:
            raise error  # the exercise's fault, never the learner's
    if not trial.failed:
        last, has_root = exercise.cases[-1], any("np.sqrt(" in each.text for each in code)
        promotes = _promotes(trial.got(last), expected_of(exercise, last))
        notes = [PROMOTION_NOTE + ROOT_NOTE * has_root] if promotes else []
        return Verdict(exercise.id, True, f"Passed all {len(exercise.cases)} cases", notes=notes)

    case = trial.shown
    outcome = trial.got(case)
    verdict = Verdict(exercise.id, False, "")
    if outcome.error:
        with quietly():
            clash = shape_clash(outcome.error, exercise.axes.sizes(case.args))
        failure = explain(outcome.error, label, clash)
        verdict.title = feedback.describe_error(outcome.error)
        verdict.why, verdict.line = failure.hint or "", failure.line
        evidence = failure.report
    else:
        verdict.title, evidence = feedback.describe_difference(
            exercise, case, outcome, trial.results
        )
        verdict.why = feedback.describe_change(exercise, outcome) if outcome.changed else ""
        if outcome.value is None and not verdict.why:
            verdict.why = _why_none(code)
    verdict.evidence = f"{feedback.describe_case(exercise, case)}\n{evidence}"
    if isinstance(outcome.error, Misuse):
        return verdict.naming([outcome.error])
    mistake = listed_mistake(trial, numbers_in(each.node for each in code))
    return verdict.naming([mistake] if mistake else [])


def _why_none(code: Sequence[Statement]) -> str:
    found = IN_PLACE_RESULT.search("\n".join(each.text for each in code))
    if not found:
        return ""
    return (
        f"{found[1]} changes the array that it is given, and its own result is None. Call it on a "
        "line of its own, and then return that array."
    )


def numbers_in(code: Iterable[ast.AST]) -> list[float]:
    """What a mistake's constant may be in this code: the numbers that are written there."""
    found: list[float] = []
    for node in (node for tree in code for node in ast.walk(tree)):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            found.append(cast(float, node.value))
        elif isinstance(node, ast.Attribute) and node.attr in ("eps", "tiny"):  # of np.finfo
            found += [float(getattr(np.finfo(each), node.attr)) for each in "fd"]
    return [number for number in dict.fromkeys(found) if number not in (0, 1, 2)][:MOST_NUMBERS]


def listed_mistake(trial: Trial, numbers: Sequence[float] = ()) -> Mistake | None:
    """The one that behaves like the answer. Its parameter, if it has one, is fitted from `numbers`."""
    listed = trial.exercise.mistakes
    found = next((each for each in listed if trial.behaves_like(each.function)), None)
    # A fill of -50 behaves like the listed -1e4, but the explanation should quote the learner's.
    varied = (
        other for each in ([found] if found else listed) for other in each.variations(numbers)
    )
    return next((each for each in varied if trial.behaves_like(each.function)), found)


def passes(exercise: Exercise, function: Function) -> bool:
    """The verdict alone. It stops at the first case that fails."""
    return all(map(Trial(exercise, function).is_right, exercise.cases))


def _promotes(got: Outcome, expected: Outcome) -> bool:
    """A single number, such as float(loss), slows nothing."""
    actual = dict(leaves(got.value))
    return any(
        np.ndim(leaf) and leaf.dtype == np.float32 and np.asarray(actual[path]).dtype == np.float64
        for path, leaf in leaves(expected.value)
    )
