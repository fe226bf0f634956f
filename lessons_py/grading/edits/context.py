"""What is known of some code beyond its text, so that hopeless edits are never tried."""

import ast
import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_py.course.portable import reference_source
from lessons_py.course.registry import called_by
from lessons_py.grading.case import Args
from lessons_py.grading.edits.code import Code
from lessons_py.grading.syntax import numbers_in


@dataclass
class Variable:
    line: int  # after which it is set
    types: set[str] = field(default_factory=set)  # of the values that it held
    shapes: set[tuple[int, ...]] = field(default_factory=set)
    is_huge: bool = False  # it held a float in the thousands, such as the base of some angles


@dataclass
class Context:
    code: Code
    exercise: str
    args: Args  # of the case on which the code was run
    got: Any
    expected: Any
    raised: bool
    variables: dict[str, dict[str, Variable]]  # by function, and by name

    def __post_init__(self) -> None:
        self.keys = _sibling_keys(self.args)  # for a dict's key, others with a value of its type
        self.numbers = _right_numbers(self.exercise)  # the constants that may belong in the code

    def variables_at(self, functions: list[str], line: int) -> dict[str, Variable]:
        """Those that are set before `line`, in these nested functions or outside them all."""
        return {
            name: variable
            for function in ("<module>", *functions)
            for name, variable in self.variables.get(function, {}).items()
            if variable.line <= line or function != (functions or ["<module>"])[-1]
        }


def type_of(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return {"b": "mask", "f": "array"}.get(value.dtype.kind, "integers")
    if isinstance(value, int | float | np.generic | np.ndarray):
        return "number"
    if callable(value):
        return "function"
    return "none" if value is None else type(value).__name__


def _sibling_keys(value: Any) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list | tuple):
            found |= _sibling_keys(each)
    if isinstance(value, dict):
        types = {key: (type_of(each), getattr(each, "ndim", 0)) for key, each in value.items()}
        for key in value:
            found[key] = sorted(
                value.keys() - {key}, key=lambda other: (types[other] != types[key], other)
            )
            found[key] = [other for other in found[key] if types[other] == types[key]] or found[key]
    return found


@functools.cache
def _right_numbers(exercise: str) -> list[float]:
    names = [exercise, *sorted(called_by(exercise))]
    own, *helpers = [numbers_in([ast.parse(reference_source(name))]) for name in names]
    tiny = [number for numbers in helpers for number in numbers if number < 1e-3]
    return [1, 2, *dict.fromkeys([*own, *tiny])]
