"""Run many edited programs on one case, as cheaply as can be. What looks right is confirmed later."""

import re
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.course.registry import Function
from lessons_py.grading.diagnosis.right_values import checksum
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.outcome import copied, is_numeric

Fingerprint = tuple[Any, ...] | None
MOST_STRINGS = 100
MAY_WRITE = re.compile(
    r"\.(pop\w*|append|extend|insert|remove|clear|update|sort|reverse|fill\w*|put\w*|at)\(|[-+*/@&|\]] ?=[^=]|\bdel |out ?=|copyto"
)


def fingerprint(value: Any) -> Fingerprint:
    """Results that differ only by rounding nearly always have the same one."""
    parts = [leaf for _, leaf in leaves(value)]
    if parts and all(isinstance(part, str) for part in parts):
        return ((tuple(leaves(value)), False, "0"),)  # text is exact, as a shape is
    if not all(map(is_numeric, parts)):
        return None
    arrays = map(np.asarray, parts)
    return tuple((array.shape, array.dtype == bool, checksum(array)) for array in arrays)


def can_be_probed(exercise: Exercise, case: Case) -> bool:
    """On a long axis, a careless edit could make an array that fills the memory.

    On a long text, each edit would take too long to run.
    """
    if exercise.is_text:
        return len(list(leaves(case.args))) <= MOST_STRINGS
    return not exercise.axes.is_long(case.args)


class Probe:
    def __init__(self, exercise: Exercise, case: Case, source: str) -> None:
        """The arguments are copied only once if `source` writes into nothing."""
        self._exercise, self._case = exercise, case
        has_state = exercise.is_observed or exercise.is_text or MAY_WRITE.search(source)
        self._shared = None if has_state else copied(case.args)

    def __call__(self, function: Function) -> tuple[Any, Fingerprint]:
        """The result and its fingerprint, or (None, None) if it raises. The caller keeps it quiet."""
        try:
            value = self._exercise.observe(function, *(self._shared or copied(self._case.args)))
            return value, fingerprint(value)
        except (Exception, SystemExit):
            return None, None
