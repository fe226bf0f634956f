"""Every value that the right answers make on a case, down to each part of each expression.

An answer that is right so far has made only such values, perhaps in another layout. So more
variants in an exercise's accepted.py make the suspect line, and the search for an edit, better.
"""

import ast
import contextlib
import functools
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any, Literal

import numpy as np

from lessons_py.base.caches import between_runs
from lessons_py.base.trees import leaf_values
from lessons_py.course.binding import BASICS
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import EXERCISES, called_by, exercise_has, references
from lessons_py.grading.case import Case
from lessons_py.grading.edits.code import Code
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.outcome import copied, quietly

HIDDEN = -1e8  # a score at or below this is as good as -inf
MOST_NOTED = 1500
_WEIGHTS = np.sin(np.arange(1, 257) ** 2) + 1.5

Key = tuple[tuple[int, ...], str]  # an array's shape and checksum
Standing = Literal["right", "part", "misplaced", "unknown"]


def key_of(array: np.ndarray) -> Key:
    """Equal for arrays that differ only by rounding, nearly always."""
    flat = array.ravel()[: len(_WEIGHTS)]
    total = flat @ _WEIGHTS[: flat.size]
    if not abs(total) < -HIDDEN:
        flat = np.nan_to_num(np.where(flat <= HIDDEN, -7.7, flat), nan=3.3, posinf=5.5)
        total = flat @ _WEIGHTS[: flat.size]
    return array.shape, f"{total:.4g}"


def _in_any_layout(array: np.ndarray) -> Key:
    """Without axes of length 1, and with the rest in order of length, since no two are equal."""
    array = array.squeeze()
    if array.ndim > 1:
        array = array.transpose(sorted(range(array.ndim), key=array.shape.__getitem__))
    return key_of(array)


class RightValues:
    def __init__(self) -> None:
        self.arrays: dict[Key, np.ndarray] = {}
        self.whole: set[Key] = set()  # those that a statement ended with
        self.given: set[Key] = set()  # the case's own
        self._layouts: set[Key] = set()
        self._noted = 0

    def note(self, value: Any, is_whole: bool = False) -> Any:
        self._noted += 1
        if self._noted < MOST_NOTED:
            for array in arrays_in(value):
                key = key_of(array)
                if key not in self.arrays:
                    self.arrays[key] = array.copy()
                    self._layouts.add(_in_any_layout(array))
                if is_whole:
                    self.whole.add(key)
        return value

    def standing(self, array: np.ndarray) -> Standing:
        """A "part" is a piece of a right value, such as one head. A "misplaced" array has a right
        value's numbers and axes, but in another order, as after a reshape in place of a swap.
        """
        shape, _ = key = _in_any_layout(array)
        if key in self._layouts:
            return "right"
        numbers = _numbers(array)
        holders = [each for each, held in self._contents if numbers <= held]
        if any(tuple(sorted(each.squeeze().shape)) == shape for each in holders):
            return "misplaced"
        return "part" if holders else "unknown"

    @functools.cached_property
    def _contents(self) -> list[tuple[np.ndarray, set[float]]]:
        return [(array, _numbers(array)) for array in self.arrays.values()]


def _numbers(array: np.ndarray) -> set[float]:
    return set(np.maximum(array.ravel()[:2000], HIDDEN).astype(np.float32).tolist())


def arrays_in(value: Any, depth: int = 3) -> Iterator[np.ndarray]:
    """A number counts as an array with no axes. A large dict or list is passed over."""
    if isinstance(value, np.ndarray | np.generic | int | float):
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            yield array
    elif depth and isinstance(value, tuple | list | dict) and len(value) <= 4:
        for each in value.values() if isinstance(value, dict) else value:
            if not isinstance(each, int | float):
                yield from arrays_in(each, depth - 1)


@between_runs(16)
def right_values(exercise: Exercise, case: Case, written_out: frozenset[str]) -> RightValues:
    """`written_out` has the course's functions that the answer does not call. Their insides count."""
    found = RightValues()
    scope: dict[str, Any] = {**BASICS, **references(), "__note__": found.note}
    with quietly():
        for leaf in leaf_values([case.args, exercise.reference.__defaults__]):
            found.note(leaf, True)
        found.given = set(found.whole)
        for name in sorted(written_out & called_by(exercise.id)):
            exec(_noting(reference_source(name)), scope)
        exec(_noting(reference_source(exercise.id)), scope)
        functions = [scope[exercise.id]]
        if exercise_has(exercise.id, "accepted"):
            own: dict[str, Any] = {"__note__": found.note, "__name__": "accepted"}
            exec(_noting((EXERCISES / exercise.id / "accepted.py").read_text("utf-8")), own)
            functions += [
                value
                for name, value in own.items()
                if inspect.isfunction(value) and value.__module__ == "accepted" and name[0] != "_"
            ]
        for function in functions:
            with contextlib.suppress(Exception):  # a variant need not take a resized case
                function(*copied(case.args))
    return found


@functools.cache
def _noting(source: str) -> CodeType:
    code, spans = Code(source), []
    for node in code.nodes:
        parent = code.parent.get(node)
        makes = isinstance(node, ast.BinOp | ast.Call | ast.Compare | ast.UnaryOp | ast.Subscript)
        if isinstance(node, ast.Constant):
            makes = isinstance(node.value, float)
        if isinstance(node, ast.Attribute):
            makes = node.attr in ("T", "mT")
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            end = code.extent(node)[1]
            spans.append((end, 1, f"; __note__({node.target.id}, True)"))
        elif makes and not isinstance(getattr(node, "ctx", 0), ast.Store):
            start, end = code.extent(node)
            spans += [(start, 2, "__note__("), (end, -start, f", {isinstance(parent, ast.stmt)})")]
    text = code.with_spans((at, at, new) for at, _, new in sorted(spans))
    return compile(text, "<a right answer>", "exec", dont_inherit=True)
