"""Call a function on a case, and compare what came of it with what should have."""

import contextlib
import copy
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.caches import between_runs
from lessons_py.base.trees import leaf_values, leaves
from lessons_py.course.registry import Function
from lessons_py.grading.case import Args, Case
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.loop_limit import line_limit

IMMUTABLE = {str, int, float, bool, type(None)}


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    changed: str | None = None  # the path of an argument that the call wrote into
    resized: bool = False  # that argument is a list or dict, and it gained or lost an entry


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """No prints, events or warnings."""
    with events.muted(), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        yield


def copied(args: Args) -> Args:
    """As copy.deepcopy, at a fraction of the cost. If x is source, so are their copies."""
    copies: dict[int, Any] = {}

    def one(value: Any) -> Any:
        if type(value) is np.ndarray:
            return copies.setdefault(id(value), value.copy())
        if type(value) is dict:
            return {key: one(each) for key, each in value.items()}
        if type(value) is list:
            return [one(each) for each in value]
        return value if type(value) in IMMUTABLE else copy.deepcopy(value)

    return tuple(map(one, args))


def attempt(exercise: Exercise, function: Function, args: Args) -> Outcome:
    given = copied(args)
    try:
        with quietly(), line_limit(exercise.kind.most_lines(args)):
            value = exercise.kind.call(function, *given)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    try:
        leaf_values(value)  # only to find a result that holds itself
        if _is_untouched(args, given):
            return Outcome(value)
        after = dict(leaves(given))
    except RecursionError:
        return Outcome(error=ValueError("a list or dict has been put inside itself"))
    before = dict(leaves(args))
    if moved := after.keys() ^ before.keys():
        argument = min(moved).partition("]")[0] + "]"
        return Outcome(value, changed=argument, resized=True)
    for path, leaf in before.items():
        if isinstance(leaf, np.ndarray) and not _unchanged(leaf, after[path]):
            return Outcome(value, changed=path)
        if type(leaf) in (str, int) and (
            type(leaf) is not type(after[path]) or leaf != after[path]
        ):
            return Outcome(value, changed=path.partition("]")[0] + "]")
    return Outcome(value)


def _is_untouched(before: Any, after: Any) -> bool:
    """The quick look that clears nearly every call. If it does not, `attempt` finds what changed."""
    if type(before) is not type(after):
        return False
    if type(before) is np.ndarray:
        return before.shape == after.shape and before.tobytes() == after.tobytes()
    if type(before) is dict:
        return list(before) == list(after) and _is_untouched([*before.values()], [*after.values()])
    if type(before) in (list, tuple):
        return len(before) == len(after) and all(map(_is_untouched, before, after))
    return before is after


def _unchanged(before: np.ndarray, after: Any) -> bool:
    is_alike = type(after) is np.ndarray and before.shape == after.shape
    return (is_alike and before.tobytes() == after.tobytes()) or np.array_equal(before, after)


@between_runs(2048)
def outcome_of(exercise: Exercise, function: Function, case: Case) -> Outcome:
    """For the course's own functions, right or wrong, which a second Check need not run again."""
    return attempt(exercise, function, case.args)


def expected_of(exercise: Exercise, case: Case) -> Outcome:
    """No expected value is stored, so none can go stale."""
    return outcome_of(exercise, exercise.reference, case)


def same_outcome(exercise: Exercise, one: Outcome, other: Outcome) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    return one.changed == other.changed and exercise.kind.same(one.value, other.value)
