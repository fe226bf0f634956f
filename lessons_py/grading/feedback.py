"""Say exactly how an answer fails on one case, whether or not its mistake has a name."""

from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.grading.claims import Results, are_right, as_a_multiple, parts_at
from lessons_py.grading.endless import EndlessLoop
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.grading.gradient_feedback import describe_gradients
from lessons_py.grading.outcome import (
    Outcome,
    differing,
    dtype_fits,
    expected_of,
    is_numeric,
)
from lessons_py.grading.text_feedback import describe_text_difference, laid_out
from lessons_py.grading.wording import brief, kind, numbers, versus

SHOWN_NUMBERS = 8


def about(exercise: Exercise, case: Case) -> str:
    sizes = ", ".join(f"{name} = {size}" for name, size in exercise.axes.sizes(case.args).items())
    if not case.is_resized:
        return f"{case.about} ({sizes})" if sizes else case.about
    if case.about == exercise.cases[0].about:  # the plain one, whose words only give its sizes
        return f"a small case ({sizes})"
    return f"the case “{case.about}”, resized ({sizes})"


def describe_case(exercise: Exercise, case: Case) -> str:
    return f"Checked on {about(exercise, case)}:\n{describe_inputs(exercise, case)}"


def describe_inputs(exercise: Exercise, case: Case) -> str:
    shown = [laid_out(value, "  ") if exercise.is_text else brief(value) for value in case.args]
    named = zip(exercise.axes.parameters, shown, strict=False)
    return "\n".join(f"  {name} = {text}" for name, text in named)


def describe_error(error: BaseException) -> str:
    return (
        "It does not end" if isinstance(error, EndlessLoop) else f"It raises {type(error).__name__}"
    )


def describe_difference(
    exercise: Exercise, case: Case, got: Outcome, results: Results = ()
) -> tuple[str, str]:
    """A headline for the way in which a result is wrong, and the evidence.

    Whatever it says beyond the numbers of this case must hold for all the `results`.
    """
    if got.value is None or got.value is Ellipsis:
        return (
            "It returns nothing yet",
            f"It returned {got.value}. End it with `return` and a result.",
        )
    expected = expected_of(exercise, case).value
    if exercise.is_text:
        return describe_text_difference(got.value, expected) or _only_changed(exercise, results)
    if exercise.forward_pass:
        return describe_gradients(exercise, case, got.value, results) or _only_changed(
            exercise, results
        )
    actual_leaves, expected_leaves = (
        dict(leaves(got.value, "result")),
        dict(leaves(expected, "result")),
    )
    if actual_leaves.keys() != expected_leaves.keys():
        return "It returns the wrong kind of thing", _other_kind(got.value, expected)
    right: list[str] = []
    for path, wanted in expected_leaves.items():
        parts = parts_at(results, path)
        if found := _describe_leaf(path, actual_leaves[path], wanted, parts, exercise.tolerance):
            headline, evidence = found
            return headline, "\n".join([*right[:1], evidence])
        if parts and are_right(parts, exercise.tolerance):
            right.append(f"{path} is right.")
    return _only_changed(exercise, results)


def _only_changed(exercise: Exercise, results: Results) -> tuple[str, str]:
    where = "" if are_right(results, exercise.tolerance) else " on this case, but not on every case"
    return "It changes its input", f"The result itself is right{where}."


def describe_change(exercise: Exercise, got: Outcome) -> str:
    name = argument_name(exercise, got.changed or "")
    if exercise.is_text:
        return (
            f"The call changed {name}, which the caller may still need as it was. append, insert, "
            "pop, del, += and an assignment to an entry all change a list or dict itself. Build a "
            "new one, or work on a copy. list(...) copies a list, but not the lists or dicts in it."
        )
    if got.resized:
        return (
            f"The call added to {name} or took something out of it, and the caller may still need "
            "it as it was. Read its entries without pop, and put new ones in a list or dict of your own."
        )
    return (
        f"The call wrote into {name}, which the caller may still need. +=, -= and an assignment to "
        f"{name}[...] change the array itself. Make a new one, as {name} = {name} + ... does."
    )


def _other_kind(actual: Any, expected: Any, path: str = "") -> str:
    """Where both are tuples of one length, it goes on to the entry that is laid out differently."""
    if isinstance(expected, tuple | list) and kind(actual) == kind(expected):
        for index, (mine, wanted) in enumerate(zip(actual, expected, strict=True)):
            if dict(leaves(mine)).keys() != dict(leaves(wanted)).keys():
                return _other_kind(mine, wanted, f"{path or 'result'}[{index}]")
    return versus(kind(expected), kind(actual), path or "The result")


def _describe_leaf(
    path: str, actual: Any, expected: Any, parts: Results, tolerance: Tolerance
) -> tuple[str, str] | None:
    if not is_numeric(actual):
        return "It returns the wrong kind of thing", versus(kind(expected), kind(actual), path)
    actual, expected = np.asarray(actual), np.asarray(expected)
    if actual.shape != expected.shape:
        return "The shape is wrong", versus(expected.shape, actual.shape, f"The shape of {path}")
    if not dtype_fits(actual, expected):
        return "The dtype is wrong", versus(expected.dtype, actual.dtype, f"The dtype of {path}")
    wrong = differing(actual, expected, tolerance)
    if not wrong.any():
        return None

    headline = "The values are wrong"
    if not np.isfinite(actual).all():
        headline = "The result holds NaN or infinity"
        wrong = ~np.isfinite(actual)
    elif expected.dtype.kind == "f" and (
        times := as_a_multiple(actual, expected, parts, tolerance)
    ):
        headline = f"Every value is {times}"
    if not expected.ndim:
        return headline, versus(brief(expected), brief(actual), path)

    *row, column = (int(i) for i in np.argwhere(wrong)[0])
    start = column - column % SHOWN_NUMBERS
    window = (*row, slice(start, start + SHOWN_NUMBERS))
    index = [str(i) for i in row]
    if expected.shape[-1] > SHOWN_NUMBERS:
        index.append(f"{start}:{start + SHOWN_NUMBERS}")
    where = f"{path}[{', '.join(index)}]" if index else path
    digits = 4 if numbers(expected[window], 4) != numbers(actual[window], 4) else 8
    return headline, versus(
        numbers(expected[window], digits), numbers(actual[window], digits), where
    )


def argument_name(exercise: Exercise, path: str) -> str:
    """From [1]["gamma"] to p["gamma"]."""
    index, _, rest = path[1:].partition("]")
    return exercise.axes.parameters[int(index)] + rest
