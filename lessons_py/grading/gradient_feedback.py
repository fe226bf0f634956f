"""Say which gradients of a backward pass are wrong, and show each beside a nudge of its input."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lessons_py.grading.claims import Results, are_right, as_a_multiple
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.grading.finite_differences import NUDGE, Layer
from lessons_py.grading.outcome import (
    differing,
    dtype_fits,
    expected_of,
    is_numeric,
    same_value,
)
from lessons_py.grading.wording import kind, versus
from lessons_py.transformer.aliases import Array

ROUNDING = 1e-8  # a slope below this share of the largest gradient is only the nudge's rounding
MOST_LISTED = 6  # of the entries of a result that has too many


def describe_gradients(
    exercise: Exercise, case: Case, result: Any, results: Results = ()
) -> tuple[str, str] | None:
    """A headline and the evidence, or None if every gradient is right. claims.py has `results`."""
    layer, tolerance = Layer.of(exercise, case), exercise.tolerance
    expected = expected_of(exercise, case).value
    if len(layer.inputs) == 1:
        result, expected = [result], [expected]
        results = [([mine], [wanted]) for mine, wanted in results]
    right = dict(zip(layer.inputs, expected, strict=True))
    named = [(mine, dict(zip(right, wanted, strict=True))) for mine, wanted in results]
    if not _has_one_for_each(result, right):
        return _wrong_count(result, right, named, tolerance)

    yours = dict(zip(right, result, strict=True))
    wrong = [name for name in right if not same_value(yours[name], right[name], tolerance)]
    if not wrong:
        return None
    named = [
        (dict(zip(right, mine, strict=True)), wanted)
        for mine, wanted in named
        if _has_one_for_each(mine, right)
    ]
    fine = [name for name in right if name not in wrong]
    always = [name for name in fine if are_right(_paired(named, name, name), tolerance)]
    parts = [f"{_gradients_are(always)} right."] if always else []
    if only_here := [name for name in fine if name not in always]:
        parts.append(f"{_gradients_are(only_here)} right on this case, but not on every case.")
    parts += [_fault(layer, name, yours[name], right, named, tolerance) for name in wrong]
    missing = all(_is_missing(yours[name]) for name in wrong)
    return f"{_gradients_are(wrong)} {'missing' if missing else 'wrong'}", "\n" + "\n\n".join(parts)


def _has_one_for_each(result: Any, right: dict[str, Array]) -> bool:
    return isinstance(result, tuple | list) and len(result) == len(right)


def _paired(named: Results, yours: str, expected: str) -> Results:
    return [(mine[yours], right[expected]) for mine, right in named]


def _wrong_count(
    result: Any, right: dict[str, Array], results: Results, tolerance: Tolerance
) -> tuple[str, str]:
    wanted = f"a tuple of {len(right)}, the gradients of {_listed(list(right))}"
    found = {
        name
        for name in {_owner(entry, right, tolerance) for entry in _entries(result)}
        if name and all(_holds(mine, theirs[name], tolerance) for mine, theirs in results)
    }
    lines = [versus(wanted, kind(result))]
    if present := [name for name in right if name in found]:
        lines.append(f"{_gradients_are(present)} right.")
    if absent := [name for name in right if name not in found]:
        lines.append(f"{_gradients_are(absent)} missing or wrong.")
    return f"It should return {len(right)} gradients, as a tuple", "\n".join(lines)


def _entries(result: Any) -> Sequence[Any]:
    return result[:MOST_LISTED] if isinstance(result, tuple | list) else [result]


def _holds(result: Any, gradient: Array, tolerance: Tolerance) -> bool:
    return any(same_value(entry, gradient, tolerance) for entry in _entries(result))


def _fault(
    layer: Layer,
    name: str,
    yours: Any,
    right: dict[str, Array],
    named: Results,
    tolerance: Tolerance,
) -> str:
    subject, expected = f"The gradient of {name}", right[name]
    if _is_missing(yours):
        return f"{subject} is not written yet: it is {yours}."
    if not is_numeric(yours) or not dtype_fits(yours, expected):
        given = f"an array of {yours.dtype}" if isinstance(yours, np.ndarray) else kind(yours)
        return versus(kind(expected), given, f"{subject} is the wrong kind of thing")
    owner = _owner(yours, right, tolerance)
    if owner and are_right(_paired(named, name, owner), tolerance):
        return f"In the place of the gradient of {name}, you return that of {owner}."

    yours = np.asarray(yours)
    if yours.shape != expected.shape:
        shapes = versus(
            f"{expected.shape}, as {name} has", yours.shape, f"{subject} has the wrong shape"
        )
        return f"{shapes}\n{_nudged(layer, name, _largest(expected), expected)}"
    wrong = differing(yours, expected, tolerance)
    if not np.isfinite(yours).all():
        fault, index = "holds NaN or infinity", _largest(~np.isfinite(yours))
    else:
        fault = f"is wrong in {wrong.sum()} of its {wrong.size} numbers"
        index = _largest(np.where(wrong, yours - expected, 0))
        if not yours.any():
            fault = f"is 0 in all its {yours.size} numbers"
        elif times := as_a_multiple(yours, expected, _paired(named, name, name), tolerance):
            fault = f"is {times}"
    return f"{subject} {fault}.\n{_nudged(layer, name, index, expected, float(yours[index]))}"


def _nudged(
    layer: Layer, name: str, index: tuple[int, ...], expected: Array, yours: float | None = None
) -> str:
    slope = layer.slope(name, index)
    if abs(slope) < ROUNDING * np.abs(expected).max():
        slope = 0
    digits = 7 if yours is not None and f"{slope:.4g}" == f"{yours:.4g}" else 4
    lines = [
        f"A nudge of {NUDGE:g} to {name}[{', '.join(map(str, index))}] changes "
        f"sum(grad * output) by {slope * NUDGE:.{digits}g}:",
        f"  change / nudge  {slope:.{digits}g}",
    ]
    if yours is not None:
        lines.append(f"  your gradient   {yours + 0:.{digits}g}")  # adding 0 turns -0.0 into 0.0
    return "\n".join(lines)


def _owner(value: Any, right: dict[str, Array], tolerance: Tolerance) -> str | None:
    """The input whose gradient `value` is. Zeros could be anyone's, so they are nobody's."""
    fits = (
        name for name in right if right[name].any() and same_value(value, right[name], tolerance)
    )
    return next(fits, None)


def _largest(values: Array) -> tuple[int, ...]:
    return tuple(int(i) for i in np.unravel_index(np.abs(values).argmax(), values.shape))


def _is_missing(value: Any) -> bool:
    return value is None or value is Ellipsis


def _gradients_are(names: Sequence[str]) -> str:
    if len(names) == 1:
        return f"The gradient of {names[0]} is"
    return f"The gradients of {_listed(names)} are"


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
