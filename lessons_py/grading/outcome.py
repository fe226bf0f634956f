"""Call a function on a case, and compare what came of it with what should have."""

import copy
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.course.trees import leaves
from lessons_py.display import events
from lessons_py.grading.exercise import Exercise, Tolerance
from lessons_py.transformer.aliases import Array

FLOAT32_TOLERANCE = 1e-4


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    changed: str | None = None  # the path of an argument that the call wrote into
    resized: bool = False  # that argument is a list or dict, and it gained or lost an entry


def attempt(exercise: Exercise, function: Function, args: tuple[Any, ...]) -> Outcome:
    given = copy.deepcopy(args)
    try:
        with events.muted(), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            value = exercise.observe(function, *given)
    except (Exception, SystemExit) as error:
        return Outcome(error=error)
    try:
        after, _ = dict(leaves(given)), list(leaves(value))
    except RecursionError:
        return Outcome(error=ValueError("a list or dict has been put inside itself"))
    if moved := after.keys() ^ dict(leaves(args)).keys():
        argument = min(moved).partition("]")[0] + "]"
        return Outcome(value, changed=argument, resized=True)
    for path, before in leaves(args):
        if isinstance(before, np.ndarray) and not np.array_equal(before, after[path]):
            return Outcome(value, changed=path)
    return Outcome(value)


def is_numeric(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biuf"
    return isinstance(value, int | float)


def dtype_fits(actual: Any, expected: Any) -> bool:
    """A mask must be boolean and ids must be integers. For floats, any numbers will do."""
    kinds = {"b": "b", "i": "iu", "u": "iu", "f": "iuf"}
    return np.asarray(actual).dtype.kind in kinds[np.asarray(expected).dtype.kind]


def differing(actual: Any, expected: Any, tolerance: Tolerance) -> Array:
    """Where two arrays of one shape differ by more than rounding. NaN equals NaN."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    if expected.dtype.kind != "f":
        return np.asarray(actual != expected)
    relative = tolerance.relative
    if np.float32 in (actual.dtype, expected.dtype):
        relative = max(relative, FLOAT32_TOLERANCE)
    finite = np.abs(expected[np.isfinite(expected)])
    typical = finite.mean() if finite.size else 0
    with np.errstate(all="ignore"):
        far = ~np.isclose(actual, expected, relative, relative * typical, equal_nan=True)
    return far | ((expected == 0) & (actual != 0)) if tolerance.exact_zeros else far


def same_value(actual: Any, expected: Any, tolerance: Tolerance) -> bool:
    got, wanted = dict(leaves(actual)), dict(leaves(expected))
    return got.keys() == wanted.keys() and all(
        is_numeric(got[path])
        and is_numeric(leaf)
        and np.shape(got[path]) == np.shape(leaf)
        and dtype_fits(got[path], leaf)
        and not differing(got[path], leaf, tolerance).any()
        for path, leaf in wanted.items()
    )


def same_outcome(one: Outcome, other: Outcome, tolerance: Tolerance) -> bool:
    if one.error or other.error:
        return type(one.error) is type(other.error)
    return one.changed == other.changed and same_value(one.value, other.value, tolerance)
