"""Explanations that hold for every exercise: the answer fails only on cases of one sort."""

import functools
import inspect
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.grading.axes import LONG
from lessons_py.grading.diagnosis.kinds import Finding
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.outcome import expected_of
from lessons_py.grading.trial import Trial

LARGE, TINY = 25, 0.02
FROM_THE_RIGHT = "Count axes from the right, and keep the leading ones with ... or *x.shape[:-1]."

Args = tuple[Any, ...]


@dataclass(frozen=True)
class Sort:
    id: str
    title: str
    has: str  # completes "Every case that fails has ..."
    advice: str
    least_share: float = 0.5  # of the cases of this sort, so many must fail
    # The same arguments without this property. The answer must be right on them.
    without: Callable[[Args], Args] | None = field(default=None, compare=False)


def in_the_cases(trial: Trial) -> Finding | None:
    exercise, cases = trial.exercise, trial.cases
    failing = [case for case in cases if not trial.is_right(case)]
    shares = {}
    for sort in _sorts(exercise, trial.shown):
        members = [case for case in cases if sort in _sorts(exercise, case)]
        if set(failing) <= set(members) and len(cases) - len(members) >= 2:
            shares[sort] = len(failing) / len(members)
    for sort in sorted(shares, key=lambda sort: -shares[sort]):
        if shares[sort] >= sort.least_share and _is_the_cause(trial, sort):
            why = (
                f"Every case that fails has {sort.has}, and every other case passes. {sort.advice}"
            )
            return Finding(sort.id, sort.title, why)
    return None


def _is_the_cause(trial: Trial, sort: Sort) -> bool:
    if not sort.without:
        return True
    case = Case("", sort.without(trial.shown.args))
    return not expected_of(trial.exercise, case).error and trial.is_right(case)


@functools.lru_cache(1024)
def _sorts(exercise: Exercise, case: Case) -> list[Sort]:
    found = (_by_batch, _by_argument, _by_values, _by_sizes)
    return [sort for each in found for sort in each(exercise, case.args)]


def _by_batch(exercise: Exercise, args: Args) -> Iterator[Sort]:
    count = exercise.axes.batch_axes(args)
    if count:
        yield Sort(
            "wrong-with-a-batch",
            "It is right without a batch axis, and wrong with one.",
            "a batch axis",
            FROM_THE_RIGHT,
        )
    if count > 1:
        yield Sort(
            "wrong-with-two-batch-axes",
            "It is wrong with two batch axes.",
            "two batch axes",
            FROM_THE_RIGHT,
        )
    if count != 1:
        yield Sort(
            "needs-one-batch-axis",
            "It works only with exactly one batch axis.",
            "no batch axis or more than one",
            FROM_THE_RIGHT,
            0.9,
        )
    if not count:
        yield Sort(
            "needs-a-batch",
            "It works only with a batch axis.",
            "no batch axis",
            FROM_THE_RIGHT,
            0.9,
        )


def _by_argument(exercise: Exercise, args: Args) -> Iterator[Sort]:
    kind = "wrong-for-one-argument"
    for index, parameter in enumerate(inspect.signature(exercise.reference).parameters.values()):
        name, default = parameter.name, parameter.default
        value = args[index] if index < len(args) else default
        if isinstance(value, int | float | list) and not value:
            advice = (
                f"Look for a test of its truth, or a step that takes {name} to be more than that."
            )
            yield Sort(kind, f"It is wrong when {name} is {value}.", f"{name} = {value}", advice)
        if default is parameter.empty:
            continue
        if value is default or (isinstance(value, int | float) and value == default):
            advice = "Look at the default in your def line, and at what you do with it."
            yield Sort(
                kind, f"It is right only when {name} is given.", f"the default for {name}", advice
            )
        else:
            yield Sort(
                kind,
                f"It is right until {name} is given.",
                f"a value for {name}",
                f"Follow {name} through your code.",
            )


def _by_values(_exercise: Exercise, args: Args) -> Iterator[Sort]:
    largest = [_largest(leaf) for _, leaf in leaves(args)]
    if any(each > LARGE for each in largest):
        yield Sort(
            "wrong-on-large-values",
            "It is right on ordinary numbers, and wrong on large ones.",
            "numbers far from 0",
            "Look for an exp that overflows or rounds to 0, and for a clip or a fill that is too mild.",
            least_share=0,
            without=functools.partial(map_leaves, _ordinary),
        )
    if any(0 < each < TINY for each in largest):
        yield Sort(
            "wrong-on-tiny-values",
            "It is right on ordinary numbers, and wrong on tiny ones.",
            "tiny numbers",
            "A small constant then counts. Look at the size of each one, and at where it is added.",
            least_share=0,
            without=functools.partial(map_leaves, _ordinary),
        )


def _largest(leaf: Any) -> float:
    is_floats = isinstance(leaf, np.ndarray) and leaf.dtype.kind == "f"
    return np.abs(leaf).max(initial=0) if is_floats else 0


def _ordinary(leaf: Any) -> Any:
    if not (largest := _largest(leaf)) or TINY <= largest <= LARGE:
        return leaf
    return np.tanh(leaf) if largest == np.inf else leaf / largest


def _by_sizes(exercise: Exercise, args: Args) -> Iterator[Sort]:
    axes = exercise.axes
    sizes = {name: size for name, size in axes.sizes(args).items() if name not in axes.inner}

    def with_equal(first: str, second: str, args: Args) -> Args:
        now = axes.sizes(args)
        now |= dict.fromkeys([first, second], max(now[first], now[second]))
        return axes.resized(args, now, axes.batch_axes(args))

    if 1 in sizes.values():
        advice = "squeeze removes every axis of that length, and broadcasting stretches it."
        yield Sort(
            "wrong-with-length-one",
            "It is wrong when an axis has length 1.",
            "such an axis",
            advice,
        )
    if axes.is_long(args):
        yield Sort(
            "wrong-when-long",
            "It is wrong at large sizes.",
            f"a size or a count above {LONG}",
            "Look for a fixed limit.",
        )
    for name in (name for name, size in sizes.items() if size == 0):
        advice = "Look for a reshape with a -1, which cannot be worked out for an empty array."
        yield Sort("wrong-when-empty", f"It is wrong when {name} is 0.", f"{name} = 0", advice)
    for first, second in itertools.combinations(sorted(sizes), 2):
        if sizes[first] != sizes[second]:
            yield Sort(
                "mixes-up-two-sizes",
                f"It is right only when {first} equals {second}.",
                f"{first} and {second} of different sizes",
                "One of them is used where the other belongs.",
                least_share=0.9,
                without=functools.partial(with_equal, first, second),
            )
        elif sizes[first] > 1:
            advice = "Do not tell axes apart by their sizes."
            yield Sort(
                "wrong-with-equal-sizes",
                "It is wrong when two axes have the same size.",
                "two such axes",
                advice,
            )
