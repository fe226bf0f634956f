"""What is known of some code beyond its text, so that hopeless edits are never tried."""

import ast
import functools
from typing import Any

from lessons_py.course.portable import reference_source
from lessons_py.course.registry import called_by
from lessons_py.grading.diagnosis.steps import Run, Variable, sort_of
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.grader import numbers_in
from lessons_py.grading.outcome import expected_of


class Context:
    def __init__(self, exercise: Exercise, case: Case, run: Run, got: Any = None) -> None:
        """`got` is the code's result on the case, if that is wrong."""
        self.is_text, self.got, self.expected = (
            exercise.is_text,
            got,
            expected_of(exercise, case).value,
        )
        self._variables, self.raised = run.variables, run.error is not None
        self.keys = _sibling_keys(
            case.args
        )  # for a dict's key, the others with a value of its sort
        self.numbers = _right_numbers(exercise)  # the constants that may belong in the code

    def variables_at(self, functions: list[str], line: int) -> dict[str, Variable]:
        """Those that are set before `line`, in these nested functions or outside them all."""
        return {
            name: variable
            for function in ("<module>", *functions)
            for name, variable in self._variables.get(function, {}).items()
            if variable.line <= line or function != (functions or ["<module>"])[-1]
        }


def _sibling_keys(value: Any) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list | tuple):
            found |= _sibling_keys(each)
    if isinstance(value, dict):
        sorts = {key: (sort_of(each), getattr(each, "ndim", 0)) for key, each in value.items()}
        for key in value:
            found[key] = sorted(
                value.keys() - {key}, key=lambda other: (sorts[other] != sorts[key], other)
            )
            found[key] = [other for other in found[key] if sorts[other] == sorts[key]] or found[key]
    return found


@functools.cache
def _right_numbers(exercise: Exercise) -> list[float]:
    names = [exercise.id, *sorted(called_by(exercise.id))]
    own, *helpers = [numbers_in([ast.parse(reference_source(name))]) for name in names]
    tiny = [number for numbers in helpers for number in numbers if number < 1e-3]
    return [1, 2, *dict.fromkeys([*own, *tiny])]
