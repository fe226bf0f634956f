"""What went wrong for a learner in each exercise, and the words for each mistake."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from addnorm.grading.progress_file import Claims
from addnorm.grading.results import Result, one_line
from lessons_py.grading.diagnosis import errors
from lessons_py.grading.diagnosis.kinds import KINDS
from lessons_py.grading.exercise import load_exercise

MOST_MISTAKES = 20  # in one exercise's history, which a learner can fill with anything
UNKNOWN = "A mistake that this release has no words for."
# A history keeps only ids. The diagnosis words these as it finds them, so it has no table of them.
OTHER_KINDS = {
    "argument-ignored": "An argument has no effect",
    "changes-its-input": "It changes its input",
    "constant-factor": "The result is off by a constant factor",
    "missing-parameter": "The def line lacks a parameter",
    "mixes-up-two-sizes": "It is right only when two sizes are equal",
    "model-not-given-an-array": "The model is not given an array",
    "needs-a-batch": "It works only with a batch axis",
    "needs-one-batch-axis": "It works only with exactly one batch axis",
    "own-reference": "It calls the course's own version of the function",
    "result-transposed": "The result is transposed",
    "results-in-another-order": "The results come in the wrong order",
    "returns-too-much": "It returns more than the result",
    "right-numbers-wrong-shape": "The numbers are right, but their shape is not",
    "wrong-dtype": "The values are right, but their dtype is not",
    "wrong-for-one-argument": "It is wrong for some values of one argument",
    "wrong-on-large-values": "It is right on ordinary numbers, and wrong on large ones",
    "wrong-on-tiny-values": "It is right on ordinary numbers, and wrong on tiny ones",
    "wrong-result": "The result is wrong",
    "wrong-when-empty": "It is wrong when an axis is empty",
    "wrong-when-long": "It is wrong at large sizes",
    "wrong-with-a-batch": "It is right without a batch axis, and wrong with one",
    "wrong-with-equal-sizes": "It is wrong when two axes have the same size",
    "wrong-with-length-one": "It is wrong when an axis has length 1",
    "wrong-with-two-batch-axes": "It is wrong with two batch axes",
}


@dataclass(slots=True)
class Trouble:
    verdict: str  # why the code that was handed in fails, if it does
    handed_in: tuple[str, ...]  # the mistakes in that code, in words
    on_the_way: tuple[str, ...]  # those that the file says Check named, the latest first
    failed_checks: int
    has_passed: bool  # by the file's account

    @property
    def is_stuck(self) -> bool:
        return bool(self.verdict) or (self.failed_checks > 0 and not self.has_passed)


def troubles_in(
    exercises: Sequence[str], results: Sequence[Result], claims: Claims
) -> dict[str, Trouble]:
    failing = {each.exercise: each for each in results if each.passed is False}
    found = {}
    for name in exercises:
        result, checks = failing.get(name), claims.checks.get(name, [])
        failed = sum(not check.passed for check in checks)
        if result or failed:
            found[name] = Trouble(
                one_line(result.title) if result else "",
                _in_words(name, result.mistakes if result else []),
                _in_words(name, [each for check in checks[::-1] for each in check.mistakes]),
                failed,
                name in claims.passed or failed < len(checks),
            )
    return found


def _in_words(exercise: str, mistakes: Sequence[str]) -> tuple[str, ...]:
    words = dict.fromkeys(words_for(exercise).get(each, UNKNOWN) for each in mistakes)
    return tuple(words)[:MOST_MISTAKES]


@functools.cache
def words_for(exercise: str) -> dict[str, str]:
    """The exercise's own mistakes, and the kinds that any exercise can have, by id."""
    by_error = {each[1]: each[2] for each in [*errors._NAMED_IN_TEXT, *errors._NAMED]}
    general = OTHER_KINDS | by_error | {kind: words[0] for kind, words in KINDS.items()}
    own = {each.id: each.title for each in load_exercise(exercise).mistakes}
    return {kind: f"{title}." for kind, title in general.items()} | own
