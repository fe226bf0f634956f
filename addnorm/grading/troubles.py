"""What went wrong for a learner in each exercise, and the words for each mistake."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from addnorm.grading.progress_file import Claims
from addnorm.grading.results import Result, one_line
from lessons_py.grading.diagnosis.errors import NAMED_ERRORS
from lessons_py.grading.diagnosis.messages import TITLES
from lessons_py.grading.exercise import load_exercise

MOST_MISTAKES = 20  # in one exercise's history, which a learner can fill with anything
UNKNOWN = "A mistake that this release has no words for."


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
    """The exercise's own mistakes, and those that any exercise can have, by id."""
    loaded = load_exercise(exercise)
    by_error = {each[1]: each[2] for each in [*loaded.kind.named_errors, *NAMED_ERRORS]}
    own = {each.id: each.title for each in loaded.mistakes}
    return {mistake: f"{title}." for mistake, title in (by_error | TITLES).items()} | own
