"""Run many edited programs on one case, as cheaply as can be. What looks right is confirmed later."""

from typing import Any

import numpy as np

from lessons_py.base.trees import leaf_values, leaves
from lessons_py.course.registry import Function
from lessons_py.grading.case import Case
from lessons_py.grading.comparison import is_numeric
from lessons_py.grading.diagnosis.right_values import key_of
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.outcome import copied

Fingerprint = tuple[Any, ...] | None


def fingerprint(value: Any) -> Fingerprint:
    """Results that differ only by rounding nearly always have the same one."""
    parts = leaf_values(value)
    if all(isinstance(part, str) for part in parts):
        return tuple(leaves(value))
    if not all(map(is_numeric, parts)):
        return None
    arrays = map(np.asarray, parts)
    return tuple((key_of(array), array.dtype == bool) for array in arrays)


def can_try_edits(exercise: Exercise, case: Case) -> bool:
    """On a long axis, a careless edit could make an array that fills the memory."""
    return not exercise.axes.is_long(case.args) and not exercise.kind.is_too_large_to_edit(
        case.args
    )


def quick_result(exercise: Exercise, function: Function, case: Case) -> tuple[Any, Fingerprint]:
    """The result and its fingerprint, or (None, None) if it raises. The caller keeps it quiet."""
    try:
        value = exercise.kind.call(function, *copied(case.args))
        return value, fingerprint(value)
    except (Exception, SystemExit):
        return None, None
