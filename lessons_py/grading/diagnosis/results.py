"""Explanations that hold for every exercise: one thing done to the result would make it right."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.grading.diagnosis.kinds import Finding
from lessons_py.grading.exercise import Case
from lessons_py.grading.finite_differences import Layer
from lessons_py.grading.outcome import Outcome, common_factor, expected_of, is_numeric
from lessons_py.grading.trial import Trial

Mend = Callable[[Any, Any], Any]  # takes the answer's result and the right one

NOT_BOOLEAN = Finding(
    "wrong-dtype", "The mask holds 1 and 0, not True and False.", "Convert it with .astype(bool)."
)
# Each of these is applied to every array of the result.
_FOR_EACH_ARRAY: list[tuple[Mend, Finding]] = [
    (
        lambda mine, _: mine,
        Finding(
            "list-not-array",
            "It returns a list, not an array.",
            "The numbers are right. Make an array of them with np.array.",
        ),
    ),
    (
        lambda mine, right: mine.astype(right.dtype) if np.array_equal(mine, right) else mine,
        Finding(
            "wrong-dtype",
            "The values are right, but their dtype is not.",
            "Convert the result with astype, or give it the right dtype from the start.",
        ),
    ),
    (
        lambda mine, right: mine.reshape(right.shape),
        Finding(
            "right-numbers-wrong-shape",
            "The numbers are right, but their shape is not.",
            "They are in the right order, so an axis is missing, left over, or merged with another.",
        ),
    ),
    (
        lambda mine, _: mine.swapaxes(-1, -2) if mine.ndim > 1 else mine,
        Finding(
            "result-transposed",
            "The result is transposed.",
            "With its last two axes swapped, it is right on every case.",
        ),
    ),
    (
        lambda mine, _: mine.T,
        Finding(
            "result-transposed",
            "The result is transposed.",
            "With the order of its axes reversed, it is right on every case.",
        ),
    ),
]


def in_the_result(trial: Trial) -> Finding | None:
    got, expected = trial.got(trial.shown), expected_of(trial.exercise, trial.shown)
    if got.error or got.value is None:
        return None
    for mend, finding in _mends(got.value, expected.value, _result_names(trial)):
        if all(_is_mended(trial, case, mend) for case in trial.cases):
            return finding
    return None


def _result_names(trial: Trial) -> dict[str, str]:
    """What to call the result and its parts, where there are better words than `result[1]`."""
    if not trial.exercise.forward_pass:
        return {"result": "the result"}
    paths = dict(leaves(expected_of(trial.exercise, trial.shown).value, "result"))
    inputs = Layer.of(trial.exercise, trial.shown).inputs
    return {path: f"the gradient of {name}" for path, name in zip(paths, inputs, strict=True)}


def _mends(got: Any, expected: Any, names: dict[str, str]) -> Iterator[tuple[Mend, Finding]]:
    if isinstance(got, tuple) and len(got) <= 4:
        for index in range(len(got)) if not isinstance(expected, tuple) else ():
            why = f"Entry {index} of what you return is right. Return that alone."
            yield (
                functools.partial(_picked, index),
                Finding("returns-too-much", "It returns more than the result.", why),
            )
        for order in itertools.islice(itertools.permutations(range(len(got))), 1, None):
            why = "Each of them is right. The task gives their order."
            yield (
                functools.partial(_picked, order),
                Finding("results-in-another-order", "The results come in the wrong order.", why),
            )
    for change, finding in _FOR_EACH_ARRAY:
        yield functools.partial(_each_array, change), finding

    pairs = zip(leaves(got), leaves(expected, "result"), strict=False)
    factors = {path: _factor(mine, right) for (_, mine), (path, right) in pairs if is_numeric(mine)}
    if path := next((path for path in factors if abs(factors[path] - 1) > 1e-3), None):
        # Any two numbers differ by some factor, so for a lone number it must be the same on every case.
        fixed = factors[path] if is_numeric(expected) and not np.ndim(expected) else None
        why = (
            f"In the case below, every value of {names.get(path, path)} is "
            f"{factors[path]:.4g} times what it should be. Look for a scale that is missing, applied "
            "twice, or taken from the wrong size."
        )
        mend = functools.partial(
            _each_array, lambda mine, right: mine / (fixed or _factor(mine, right))
        )
        yield mend, Finding("constant-factor", "The result is off by a constant factor.", why)


def _picked(which: int | tuple[int, ...], mine: Any, _right: Any) -> Any:
    return mine[which] if isinstance(which, int) else tuple(mine[index] for index in which)


def _each_array(change: Mend, mine: Any, right: Any) -> Any:
    if isinstance(right, tuple | list | dict) and len(mine) != len(right):
        raise ValueError("there are too many results, or too few")
    return map_leaves(lambda wanted, got: change(np.asarray(got), np.asarray(wanted)), right, mine)


def _factor(mine: Any, right: Any) -> float:
    mine, right = np.asarray(mine), np.asarray(right)
    if mine.shape != right.shape or right.dtype.kind != "f" or not right.any():
        return 1
    return (mine.item() / right.item() if right.size == 1 else common_factor(mine, right)) or 1


def _is_mended(trial: Trial, case: Case, mend: Mend) -> bool:
    got, expected = trial.got(case), expected_of(trial.exercise, case)
    try:
        return not got.error and trial.same(Outcome(mend(got.value, expected.value)), expected)
    except (ValueError, TypeError, LookupError, AttributeError):
        return False  # the result is not of the form that this mend is for
