"""Find an argument or a weight that the answer swaps with another, transposes, or does not use."""

import functools
import inspect
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lessons_py.base.caches import between_runs
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.registry import Function
from lessons_py.grading.case import Case
from lessons_py.grading.comparison import Tolerance, same_value
from lessons_py.grading.diagnosis.results import transposed
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import Exercise, Finding
from lessons_py.grading.feedback import argument_name
from lessons_py.grading.outcome import attempt

MOST_ARGUMENTS = 20  # counting each array of a dict
MOST_REARRANGEMENTS = 60

Change = Callable[[Any], Any]


def misplaced_argument(evaluation: Evaluation) -> Finding | None:
    """The answer's results are the reference's, once its arguments are rearranged."""
    if not evaluation.has_telling_results:
        return None
    tried = _rearranged(evaluation.exercise, evaluation.shown)
    return next((finding for function, finding in tried if evaluation.behaves_like(function)), None)


@between_runs(16)
def _rearranged(exercise: Exercise, case: Case) -> list[tuple[Function, Finding]]:
    signature = inspect.signature(exercise.reference)

    def named(args: tuple[Any, ...]) -> dict[str, Any]:
        bound = signature.bind(*args)
        bound.apply_defaults()
        return dict(bound.arguments)

    def called(change: Change, *args: Any) -> Any:
        return exercise.reference(*change(named(args)).values())

    found = itertools.islice(_rearrangements(named(case.args), ""), MOST_REARRANGEMENTS)
    return [(functools.partial(called, change), finding) for change, finding in found]


def _rearrangements(value: Any, path: str) -> Iterator[tuple[Change, Finding]]:
    """In a list of blocks, the same is done to each block."""
    if isinstance(value, list) and value:
        for change, finding in _rearrangements(value[0], f"{path}[i]"):
            yield functools.partial(_in_each, change), finding
    if not isinstance(value, dict):
        return
    names = {key: f'{path}["{key}"]' if path else key for key in value}
    for first, second in itertools.combinations(value, 2):
        if _form(value[first]) == _form(value[second]):
            title = f"{names[first]} and {names[second]} have changed places."
            why = "With each in the other's place, the reference gives your results on every case."
            yield functools.partial(_swapped, first, second), Finding("swapped", title, why)
    for key, entry in value.items():
        if isinstance(entry, np.ndarray) and entry.ndim == 2 and entry.shape[0] == entry.shape[1]:
            why = f"Given {names[key]} with its last two axes swapped, the reference gives your results on every case."
            title = f"{names[key]} is used transposed."
            yield functools.partial(_at, key, transposed), Finding("transposed", title, why)
        for change, finding in _rearrangements(entry, names[key]):
            yield functools.partial(_at, key, change), finding


def _form(value: Any) -> list[Any]:
    return [(path, type(leaf), np.shape(leaf)) for path, leaf in leaves(value)]


def _swapped(first: str, second: str, entries: dict[str, Any]) -> dict[str, Any]:
    return entries | {first: entries[second], second: entries[first]}


def _at(key: str, change: Change, entries: dict[str, Any]) -> dict[str, Any]:
    return entries | {key: change(entries[key])}


def _in_each(change: Change, entries: list[Any]) -> list[Any]:
    return [change(each) for each in entries]


def ignored_argument(evaluation: Evaluation, most: int = MOST_ARGUMENTS) -> Finding | None:
    """An argument that changes the right result here, and the answer's result on no case.

    One case would not show that: an overflow or a clip can hide an argument that the answer uses.
    """
    exercise, case = evaluation.exercise, evaluation.shown
    got, expected = evaluation.got(case), evaluation.expected(case)
    if got.error or not exercise.kind.can_vary_arguments(got.value, expected.value):
        return None
    for path, _ in itertools.islice(leaves(case.args), most):
        if (args := _varied(case, path)) is None or _responds(evaluation, case, path):
            continue
        should = attempt(exercise, exercise.reference, args)
        if should.error or evaluation.same(should, expected):
            continue
        if not any(_responds(evaluation, other, path) for other in evaluation.cases):
            name = argument_name(exercise, path)
            why = f"Changing {name} should change the result, and yours stays the same."
            return Finding("argument-ignored", f"{name} has no effect.", why)
    return None


def _responds(evaluation: Evaluation, case: Case, path: str) -> bool:
    if (args := _varied(case, path)) is None or evaluation.got(case).error:
        return False
    return not same_value(
        attempt(evaluation.exercise, evaluation.function, args).value,
        evaluation.got(case).value,
        Tolerance(0),
    )


def _varied(case: Case, path: str) -> tuple[Any, ...] | None:
    """The case's arguments with another value at `path`, if it has one there that can vary."""
    leaf = dict(leaves(case.args)).get(path)
    if (other := _another(leaf)) is None:
        return None
    return map_leaves(lambda old: other if old is leaf else old, case.args)


def _another(leaf: Any) -> Any:
    """A different value of the same kind, if there is an obvious one."""
    if isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f":
        return leaf * 1.5 + np.sin(np.arange(leaf.size, dtype=leaf.dtype)).reshape(leaf.shape)
    if isinstance(leaf, np.ndarray):
        return np.ones_like(leaf)
    if isinstance(leaf, int):
        return 1 if leaf != 1 else 2
    if isinstance(leaf, float):
        return leaf / 2 + 0.1
    return np.sin if callable(leaf) else None
