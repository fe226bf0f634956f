"""Right answers draw their numbers in different orders, so only their properties are compared."""

import copy
from typing import Any

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.exercises.inputs import Case, Draw, case
from lessons_py.transformer.aliases import Array

AXES = {"x": "... T D"}

EQUIVALENT = {"keep = rng.random(x.shape) > rate": "a draw all but never equals the rate"}
SAMPLE, MOST_CALLS, MOST_REPEATED = 8000, 300, 30
DEVIATIONS = 5.5  # chance alone strays this far about once in ten million times


def cases() -> list[Case]:
    draw = Draw()
    return [
        case(about, x, rate, np.random.default_rng(seed))
        for seed, (about, x, rate) in enumerate(
            [
                ("many calls on one sequence", draw.array(20, 40), 0.25),
                ("many calls on a batch", draw.array(8, 30, 60), 0.1),
                ("a rate of 0", draw.array(30, 30), 0.0),
                ("a high rate, with axes of equal size", draw.array(12, 12, 12), 0.9),
                ("two batch axes", draw.array(3, 4, 10, 30), 0.5),
                ("one token of tiny values", draw.array(1, 500, scale=1e-9), 0.37),
                ("many calls on one huge number", draw.array(1, 1, 1, scale=1e9), 0.2),
            ]
        )
    ]


def observe(function: Function, x: Array, rate: float, rng: np.random.Generator) -> Any:
    twin, before = copy.deepcopy(rng), x.copy()
    calls = min(SAMPLE // x.size + 2, MOST_CALLS)
    results = [function(x.copy(), rate, rng) for _ in range(calls)]
    repeated = [function(x.copy(), rate, twin) for _ in range(min(calls, MOST_REPEATED))]
    if function(x, rate, rng) is None:  # x itself, so that the grader sees any write into it
        return None
    fits = all(isinstance(each, np.ndarray) and each.shape == x.shape for each in results)
    factors = np.stack(results) / before if fits else np.ones((calls, *x.shape))
    repeats = fits and np.array_equal(results[:MOST_REPEATED], repeated)
    dropped = factors == 0
    kept = np.ones(1) if dropped.all() else factors[~dropped]
    alone = all(_varies_along(dropped, axis) for axis in range(1, dropped.ndim))
    return {
        "it is one array of the shape of x": fits,
        "each number is dropped on its own": alone,
        "share of the numbers dropped": _share(dropped, rate) if alone else rate,
        "largest factor on a kept number": kept.max(),
        "smallest factor on a kept number": kept.min(),
        "each call chooses afresh": _varies_along(dropped, 0),
        "the same seed gives the same result": repeats,
    }


def _share(dropped: Array, rate: float) -> float:
    """The share that was dropped, or the rate or its opposite if only chance separates them."""
    share = float(dropped.mean())
    margin = DEVIATIONS * (rate * (1 - rate) / dropped.size) ** 0.5
    return next((each for each in (rate, 1 - rate) if abs(share - each) <= margin), round(share, 3))


def _varies_along(dropped: Array, axis: int) -> bool:
    """Do neighbours differ about as often as independent choices would?"""
    if dropped.shape[axis] == 1:
        return True
    share = dropped.mean()
    differences = np.diff(dropped, axis=axis)
    expected = 2 * share * (1 - share)
    return bool(
        abs(differences.mean() - expected) <= DEVIATIONS * (expected / differences.size) ** 0.5
    )
