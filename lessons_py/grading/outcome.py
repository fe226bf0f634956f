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
from lessons_py.base.trees import leaves
from lessons_py.course.registry import Function
from lessons_py.grading.endless import at_most, lines_for
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.transformer.aliases import Array

FLOAT32_TOLERANCE = 1e-4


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


def copied(args: tuple[Any, ...]) -> tuple[Any, ...]:
    """As copy.deepcopy, at a fraction of the cost. If x is source, so are their copies."""
    copies: dict[int, Any] = {}

    def one(value: Any) -> Any:
        if type(value) is np.ndarray:
            return copies.setdefault(id(value), value.copy())
        if type(value) is dict:
            return {key: one(each) for key, each in value.items()}
        if type(value) is list:
            return [one(each) for each in value]
        return value if type(value) in (str, int) else copy.deepcopy(value)

    return tuple(map(one, args))


def with_an_end(
    exercise: Exercise, args: tuple[Any, ...]
) -> contextlib.AbstractContextManager[None]:
    """Around one call of an answer, whose loop may never end."""
    return at_most(lines_for(args)) if exercise.is_text else contextlib.nullcontext()


def attempt(exercise: Exercise, function: Function, args: tuple[Any, ...]) -> Outcome:
    given = copied(args)
    try:
        with quietly(), with_an_end(exercise, args):
            value = exercise.observe(function, *given)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    try:
        after, _ = dict(leaves(given)), list(leaves(value))
    except RecursionError:
        return Outcome(error=ValueError("a list or dict has been put inside itself"))
    before = dict(leaves(args))
    if moved := after.keys() ^ before.keys():
        argument = min(moved).partition("]")[0] + "]"
        return Outcome(value, changed=argument, resized=True)
    for path, leaf in before.items():
        if isinstance(leaf, np.ndarray) and not _unchanged(leaf, after[path]):
            return Outcome(value, changed=path)
        if exercise.is_text and (type(leaf) is not type(after[path]) or leaf != after[path]):
            return Outcome(value, changed=path.partition("]")[0] + "]")
    return Outcome(value)


def _unchanged(before: np.ndarray, after: Any) -> bool:
    if type(after) is np.ndarray and (before.shape, before.tobytes()) == (
        after.shape,
        after.tobytes(),
    ):
        return True
    return np.array_equal(before, after)


@between_runs(2048)
def outcome_of(exercise: Exercise, function: Function, case: Case) -> Outcome:
    """For the course's own functions, right or wrong, which a second Check need not run again."""
    return attempt(exercise, function, case.args)


def expected_of(exercise: Exercise, case: Case) -> Outcome:
    return outcome_of(exercise, exercise.reference, case)


def is_numeric(value: Any) -> bool:
    is_number = isinstance(value, np.ndarray | np.generic | int | float)
    return is_number and np.asarray(value).dtype.kind in "biuf"


def dtype_fits(actual: Any, expected: Any) -> bool:
    """A mask must be boolean and ids must be integers. For floats, any numbers will do."""
    kinds = {"b": "b", "i": "iu", "u": "iu", "f": "iuf"}
    return np.asarray(actual).dtype.kind in kinds[np.asarray(expected).dtype.kind]


def differing(actual: Any, expected: Any, tolerance: Tolerance) -> Array:
    """Where two arrays of one shape differ by more than rounding. NaN equals NaN."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    unequal = np.asarray(actual != expected)
    if expected.dtype.kind != "f" or not unequal.any():
        return unequal
    relative = tolerance.relative
    if np.float32 in (actual.dtype, expected.dtype):
        relative = max(relative, FLOAT32_TOLERANCE)
    size, finite = np.abs(expected), np.isfinite(expected)
    typical = size[finite].sum() / max(np.count_nonzero(finite), 1)
    with np.errstate(all="ignore"):
        near = finite & (np.abs(actual - expected) <= relative * (size + typical))
    far = unequal & ~near & ~(np.isnan(actual) & np.isnan(expected))
    return far | ((expected == 0) & unequal) if tolerance.exact_zeros else far


def common_factor(actual: np.ndarray, expected: np.ndarray) -> float | None:
    if expected.size < 2 or not expected.any():
        return None
    factor = float((actual * expected).sum() / (expected * expected).sum())
    fits = not differing(actual, expected * factor, Tolerance(1e-6)).any()
    return factor if fits and abs(factor - 1) > 1e-3 else None


def same_value(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, list) and not expected:  # it has no leaves, and nor has {} or [[]]
        return isinstance(actual, list | tuple) and not actual
    got, wanted = dict(leaves(actual)), dict(leaves(expected))
    return got.keys() == wanted.keys() and all(
        _same_leaf(got[path], leaf, tolerance) for path, leaf in wanted.items()
    )


def _same_leaf(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, str):
        return isinstance(actual, str) and actual == expected
    return (
        is_numeric(actual)
        and is_numeric(expected)
        and np.shape(actual) == np.shape(expected)
        and dtype_fits(actual, expected)
        and not differing(actual, expected, tolerance).any()
    )


def same_outcome(one: Outcome, other: Outcome, tolerance: Tolerance) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    return one.changed == other.changed and same_value(one.value, other.value, tolerance)
