"""Say exactly how an answer fails on one case, whether or not its mistake has a name."""

import inspect
from typing import Any

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.course.trees import leaves, map_leaves
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.grading.outcome import (
    Outcome,
    attempt,
    differing,
    dtype_fits,
    is_numeric,
    same_value,
)

SHOWN_NUMBERS = 8


def describe_case(exercise: Exercise, case: Case) -> str:
    lines = [f"Checked on {case.about}:"]
    for name, value in zip(_parameters(exercise), case.args, strict=False):
        lines.append(f"  {name} = {_brief(value)}")
    return "\n".join(lines)


def describe_difference(exercise: Exercise, got: Outcome, expected: Any) -> tuple[str, str]:
    """A headline for the way in which a result is wrong, and the evidence."""
    if got.value is None or got.value is Ellipsis:
        return (
            "It returns nothing yet",
            f"It returned {got.value}. End it with `return` and a result.",
        )
    actual_leaves, expected_leaves = (
        dict(leaves(got.value, "result")),
        dict(leaves(expected, "result")),
    )
    if actual_leaves.keys() != expected_leaves.keys():
        return "It returns the wrong kind of thing", _versus(_kind(expected), _kind(got.value))
    for path, wanted in expected_leaves.items():
        if found := _describe_leaf(path, actual_leaves[path], wanted, exercise.tolerance):
            return found
    name = _argument_name(exercise, got.changed or "")
    if got.resized:
        return (
            "It changes its input",
            f"The result is right, but the call added to {name} or took something out of it, and "
            "the caller may still need it as it was. Read its entries without pop, and put new "
            "ones in a list or dict of your own.",
        )
    return (
        "It changes its input",
        f"The result is right, but the call wrote into {name}, which the caller may still need. "
        "Write x = x + y, which makes a new array, not x += y.",
    )


def ignored_argument(
    exercise: Exercise, function: Function, case: Case, expected: Any
) -> str | None:
    """An argument that changes the right result here, and the answer's result on no case.

    One case would not show that: an overflow or a clip can hide an argument that the answer uses.
    """
    for path, _ in leaves(case.args):
        if (args := _varied(case, path)) is None or _responds(exercise, function, case, path):
            continue
        should = attempt(exercise, exercise.reference, args)
        if should.error or same_value(should.value, expected, exercise.tolerance):
            continue
        if not any(_responds(exercise, function, other, path) for other in exercise.cases):
            return _argument_name(exercise, path)
    return None


def _responds(exercise: Exercise, function: Function, case: Case, path: str) -> bool:
    if (args := _varied(case, path)) is None:
        return False
    before, after = attempt(exercise, function, case.args), attempt(exercise, function, args)
    return not before.error and not same_value(after.value, before.value, Tolerance(0))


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


def _describe_leaf(
    path: str, actual: Any, expected: Any, tolerance: Tolerance
) -> tuple[str, str] | None:
    if not is_numeric(actual):
        return "It returns the wrong kind of thing", _versus(_kind(expected), _kind(actual), path)
    actual, expected = np.asarray(actual), np.asarray(expected)
    if actual.shape != expected.shape:
        return "The shape is wrong", _versus(expected.shape, actual.shape, f"The shape of {path}")
    if not dtype_fits(actual, expected):
        return "The dtype is wrong", _versus(expected.dtype, actual.dtype, f"The dtype of {path}")
    wrong = differing(actual, expected, tolerance)
    if not wrong.any():
        return None

    headline = "The values are wrong"
    if not np.isfinite(actual).all():
        headline = "The result holds NaN or infinity"
        wrong = ~np.isfinite(actual)
    elif expected.dtype.kind == "f" and (factor := _common_factor(actual, expected)):
        headline = f"Every value is {factor:.4g} times what it should be"
    if not expected.ndim:
        return headline, _versus(_brief(expected), _brief(actual), path)

    *row, column = (int(i) for i in np.argwhere(wrong)[0])
    start = column - column % SHOWN_NUMBERS
    window = (*row, slice(start, start + SHOWN_NUMBERS))
    index = [str(i) for i in row]
    if expected.shape[-1] > SHOWN_NUMBERS:
        index.append(f"{start}:{start + SHOWN_NUMBERS}")
    where = f"{path}[{', '.join(index)}]" if index else path
    digits = 4 if _numbers(expected[window], 4) != _numbers(actual[window], 4) else 8
    return headline, _versus(
        _numbers(expected[window], digits), _numbers(actual[window], digits), where
    )


def _common_factor(actual: np.ndarray, expected: np.ndarray) -> float | None:
    if expected.size < 2 or not expected.any():
        return None
    factor = float((actual * expected).sum() / (expected * expected).sum())
    fits = not differing(actual, expected * factor, Tolerance(1e-6)).any()
    return factor if fits and abs(factor - 1) > 1e-3 else None


def _versus(expected: Any, actual: Any, what: str = "The result") -> str:
    return f"{what}:\n  expected {expected}\n  yours    {actual}"


def _numbers(values: np.ndarray, digits: int) -> str:
    if values.ndim:
        return "[" + ", ".join(_numbers(value, digits) for value in values) + "]"
    return f"{values:.{digits}g}" if values.dtype.kind == "f" else str(values)


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size <= 12:
        return _numbers(value, 6)
    if isinstance(value, np.random.Generator):
        return "a random number generator"
    if callable(value):
        return getattr(value, "__name__", "a function")
    return _kind(value) if isinstance(value, np.ndarray | dict | list | tuple) else repr(value)


def _kind(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, dict):
        return "a dict of " + ", ".join(str(key) for key in list(value)[:12])
    if isinstance(value, list | tuple):
        return f"a {type(value).__name__} of {len(value)}"
    return "a number" if is_numeric(value) else f"a value of type {type(value).__name__}"


def _parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.reference).parameters)


def _argument_name(exercise: Exercise, path: str) -> str:
    """From [1]["gamma"] to p["gamma"]."""
    index, _, rest = path[1:].partition("]")
    return _parameters(exercise)[int(index)] + rest
