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
from lessons_py.grading.diagnosis.kinds import Finding
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.grading.feedback import argument_name
from lessons_py.grading.outcome import Outcome, attempt, expected_of, same_value
from lessons_py.grading.trial import Trial

MOST_ARGUMENTS = 20  # counting each array of a dict
MOST_REARRANGEMENTS = 60

Change = Callable[[Any], Any]


def misplaced_argument(trial: Trial) -> Finding | None:
    """The answer's results are the reference's, once its arguments are rearranged."""
    if not trial.has_telling_results:
        return None
    tried = _rearranged(trial.exercise, trial.shown)
    return next((finding for function, finding in tried if trial.behaves_like(function)), None)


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
            yield (
                functools.partial(_at, key, _transposed),
                Finding("transposed", f"{names[key]} is used transposed.", why),
            )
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


def _transposed(matrix: Any) -> Any:
    return matrix.swapaxes(-1, -2) if np.ndim(matrix) > 1 else matrix


def ignored_argument(trial: Trial, most: int = MOST_ARGUMENTS) -> Finding | None:
    """An argument that changes the right result here, and the answer's result on no case.

    One case would not show that: an overflow or a clip can hide an argument that the answer uses.
    """
    exercise, case = trial.exercise, trial.shown
    if trial.got(case).error or exercise.is_text:
        return None
    if exercise.forward_pass and _count(trial.got(case)) != _count(expected_of(exercise, case)):
        return None  # w has no effect if x's gradient is missing, and the verdict names that cause
    for path, _ in itertools.islice(leaves(case.args), most):
        if (args := _varied(case, path)) is None or _responds(trial, case, path):
            continue
        should = attempt(exercise, exercise.reference, args)
        if should.error or trial.same(should, expected_of(exercise, case)):
            continue
        if not any(_responds(trial, other, path) for other in trial.cases):
            name = argument_name(exercise, path)
            why = f"Changing {name} should change the result, and yours stays the same."
            return Finding("argument-ignored", f"{name} has no effect.", why)
    return None


def _count(outcome: Outcome) -> int:
    return len(list(leaves(outcome.value)))


def _responds(trial: Trial, case: Case, path: str) -> bool:
    if (args := _varied(case, path)) is None or trial.got(case).error:
        return False
    return not same_value(
        attempt(trial.exercise, trial.function, args).value, trial.got(case).value, Tolerance(0)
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
