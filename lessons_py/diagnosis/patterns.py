"""Explanations that hold for every exercise: how the result is wrong, or on which cases."""

import inspect
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lessons_py.course.trees import leaves, map_leaves
from lessons_py.diagnosis.kinds import Finding
from lessons_py.grading.exercise import Case, Exercise, Tolerance
from lessons_py.grading.feedback import argument_name, common_factor
from lessons_py.grading.outcome import Outcome, attempt, expected_of, is_numeric, same_value
from lessons_py.grading.trial import Trial

NOT_BOOLEAN = "The mask holds 1 and 0, not True and False.", "Convert it with .astype(bool)."
LARGE, TINY, LONG = 25, 0.02, 256


def in_the_result(trial: Trial) -> Finding | None:
    """One thing done to the result would make it right, on every case."""
    got, expected = trial.got(trial.shown), expected_of(trial.exercise, trial.shown)
    if got.error or got.value is None:
        return None
    for mend, *words in _mends(got.value, expected.value):
        if all(_is_mended(trial, case, mend) for case in trial.cases):
            return Finding(*words)
    return None


Mend = Callable[[Any, Any], Any]  # from the answer's result and the right one


def _mends(got: Any, expected: Any) -> Iterator[tuple[Mend, str, str, str]]:
    def each(change: Mend) -> Mend:
        return lambda mine, right: map_leaves(lambda r, m: change(np.asarray(m), np.asarray(r)), right, mine)

    if isinstance(expected, np.ndarray) and isinstance(got, tuple) and got:
        for index in range(len(got)):
            why = f"Entry {index} of what you return is right. Return that array alone."
            yield (lambda mine, _, i=index: mine[i]), "returns-too-much", "It returns more than the result.", why
    if isinstance(expected, tuple) and isinstance(got, tuple) and len(got) == len(expected) <= 4:
        for order in list(itertools.permutations(range(len(got))))[1:]:
            why = "Each of them is right. The task gives their order."
            yield (lambda mine, _, o=order: tuple(mine[i] for i in o)), "results-in-another-order", "The results come in the wrong order.", why
    yield (
        each(lambda mine, _: mine),
        "list-not-array",
        "It returns a list, not an array.",
        "The numbers are right. Make an array of them with np.array.",
    )
    yield (
        each(lambda mine, right: mine.astype(right.dtype) if np.array_equal(mine, right) else mine),
        "wrong-dtype",
        "The values are right, but their dtype is not.",
        "Convert the result with astype, or make it with the right dtype from the start.",
    )
    yield (
        each(lambda mine, right: mine.reshape(right.shape)),
        "right-numbers-wrong-shape",
        "The numbers are right, but their shape is not.",
        "They are in the right order, so an axis is missing, left over, or merged with another. "
        "Follow the shapes beside your lines to see where.",
    )
    yield (
        each(lambda mine, _: mine.swapaxes(-1, -2) if mine.ndim > 1 else mine),
        "result-transposed",
        "The result is transposed.",
        "With its last two axes swapped, it is right on every case.",
    )
    pairs = zip(leaves(got), leaves(expected, "the result"), strict=False)
    factors = [(path, _factor(np.asarray(m), np.asarray(r))) for (_, m), (path, r) in pairs if is_numeric(m)]
    for path, factor in [each for each in factors if abs(each[1] - 1) > 1e-3][:1]:
        yield (
            each(lambda mine, right: mine / (_factor(mine, right) if np.ndim(expected if is_numeric(expected) else [0]) else factor)),
            "constant-factor",
            "The result is off by a constant factor.",
            f"Every value of {path.replace('the result[', 'result[')} is {factor:.4g} times what it should be, in the case below. Look for a "
            "scale that is missing, applied twice, or taken from the wrong size.",
        )


def _factor(mine: np.ndarray, right: np.ndarray) -> float:
    if mine.shape != right.shape or right.dtype.kind != "f":
        return 1
    if right.size == 1:
        return float(mine.item() / right.item()) or 1 if right.item() else 1
    return common_factor(mine, right) or 1


def _is_mended(trial: Trial, case: Case, mend: Mend) -> bool:
    got, expected = trial.got(case), expected_of(trial.exercise, case)
    try:
        return not got.error and trial.same(Outcome(mend(got.value, expected.value)), expected)
    except (ValueError, TypeError, LookupError, AttributeError):
        return False  # the result is not of the form that this mend is for


def in_the_cases(trial: Trial) -> Finding | None:
    """It fails only on cases of one sort, and on most of those."""
    exercise, cases = trial.exercise, trial.cases
    failing = [case for case in cases if not trial.is_right(case)]
    best, best_share = None, 0.0
    for kind, title, sort, advice in sorted(set.intersection(*(_sorts(exercise, case) for case in failing))):
        members = sum((kind, title, sort, advice) in _sorts(exercise, case) for case in cases)
        share = len(failing) / members
        is_enough = share >= (0.9 if kind.startswith(("needs", "mixes")) else 0.5)
        if is_enough and len(cases) - members >= 2 and share > best_share:
            if kind.startswith("mixes") and not _is_right_with_equal_sizes(trial, sort):
                continue
            why = f"Every case that fails has {sort}, and every other case passes. {advice}"
            best, best_share = Finding(kind, title, why.strip()), share
    return best


def _is_right_with_equal_sizes(trial: Trial, sort: str) -> bool:
    """The failing case itself, with nothing changed but one of the two sizes that `sort` names."""
    axes, args = trial.exercise.axes, trial.shown.args
    first, _, second = sort.split()[:3]
    sizes = axes.sizes(args)
    sizes |= dict.fromkeys([first, second], max(sizes[first], sizes[second]))
    case = Case("", axes.resized(args, sizes, axes.batch_axes(args)))
    return not expected_of(trial.exercise, case).error and trial.is_right(case)


Sort = tuple[str, str, str, str]  # id, title, what such a case has, and advice


def _sorts(exercise: Exercise, case: Case, known: dict[Case, set[Sort]] = {}) -> set[Sort]:  # noqa: B006
    if case not in known:
        known[case] = set(_sorts_of(exercise, case))
    return known[case]


def _sorts_of(exercise: Exercise, case: Case) -> Iterator[Sort]:
    batch_axes, sizes = exercise.axes.batch_axes(case.args), exercise.axes.sizes(case.args)
    from_the_right = "Count axes from the right, and keep the leading ones with ... or *x.shape[:-1]."
    if batch_axes:
        yield "wrong-with-a-batch", "It is right without a batch axis, and wrong with one.", "a batch axis", from_the_right
    if batch_axes > 1:
        yield "wrong-with-two-batch-axes", "It is wrong with two batch axes.", "two batch axes", from_the_right
    if batch_axes != 1:
        yield "needs-one-batch-axis", "It works only with exactly one batch axis.", "no batch axis or more than one", from_the_right
    if not batch_axes:
        yield "needs-a-batch", "It works only with a batch axis.", "no batch axis", from_the_right
    if any(np.ndim(arg) == 1 for arg in case.args[:1] if isinstance(arg, np.ndarray)):
        yield "wrong-with-one-axis", "It is wrong when the input has only one axis.", "such an input", ""

    for index, parameter in enumerate(inspect.signature(exercise.reference).parameters.values()):
        name, value = parameter.name, case.args[index] if index < len(case.args) else parameter.default
        if isinstance(value, int | float | list) and not value:
            yield "wrong-for-one-argument", f"It is wrong when {name} is {value}.", f"{name} = {value}", "Look for a test of its truth, or a step that takes it to be more."
        if parameter.default is parameter.empty:
            continue
        if value is parameter.default or (isinstance(value, int | float) and value == parameter.default):
            yield "wrong-for-one-argument", f"It is right only when {name} is given.", f"the default for {name}", "Look at the default in your def line, and at what you do with it."
        else:
            yield "wrong-for-one-argument", f"It is right until {name} is given.", f"a value for {name}", f"Follow {name} through your code."

    floats = [np.abs(leaf) for _, leaf in leaves(case.args) if isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f" and leaf.size]
    if any(each.max() > LARGE for each in floats):
        yield "wrong-on-large-values", "It is right on ordinary numbers, and wrong on large ones.", "numbers far from 0", "Look for an exp that overflows or rounds to 0, and for a clip or a fill that is too mild."
    if any(0 < each.max() < TINY for each in floats):
        yield "wrong-on-tiny-values", "It is right on ordinary numbers, and wrong on tiny ones.", "tiny numbers", "A small constant then counts. Look at the size of each one, and at where it is added."

    own = {name: size for name, size in sizes.items() if name not in exercise.axes.inner}
    if 1 in own.values():
        yield "wrong-with-length-one", "It is wrong when an axis has length 1.", "such an axis", "squeeze removes every axis of that length, and broadcasting stretches it."
    for name, size in own.items():
        if size == 0:
            yield "wrong-when-empty", f"It is wrong when {name} is 0.", f"{name} = 0", "A reshape cannot work out a -1 for an empty array."
        if size > LONG:
            yield "wrong-when-long", f"It is wrong when {name} is large.", f"{name} above {LONG}", "Look for a fixed limit."
    for first, second in itertools.combinations(sorted(own), 2):
        if own[first] != own[second]:
            yield "mixes-up-two-sizes", f"It is right only when {first} equals {second}.", f"{first} and {second} of different sizes", "One of them is used where the other belongs."
        elif own[first] > 1:
            yield "wrong-with-equal-sizes", "It is wrong when two axes have the same size.", "two such axes", "Do not tell axes apart by their sizes."


def ignored_argument(trial: Trial) -> Finding | None:
    """An argument that changes the right result here, and the answer's result on no case.

    One case would not show that: an overflow or a clip can hide an argument that the answer uses.
    """
    exercise, case = trial.exercise, trial.shown
    if trial.got(case).error:
        return None
    for path, _ in itertools.islice(leaves(case.args), 20):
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


def _responds(trial: Trial, case: Case, path: str) -> bool:
    if (args := _varied(case, path)) is None or trial.got(case).error:
        return False
    return not same_value(attempt(trial.exercise, trial.function, args).value, trial.got(case).value, Tolerance(0))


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


