"""Right answers use their random numbers in different ways, so only their counts are compared."""

import copy
from typing import Any

import numpy as np

from lessons_py.course.registry import Function
from lessons_py.exercises.inputs import Case, case
from lessons_py.transformer.aliases import Array

EXACT_ZEROS = True
ROUNDING = "it differs only by rounding, which no count of draws can show"
EQUIVALENT = {
    "ends = np.cumsum(probabilities)": ROUNDING,
    "point = rng.random()": ROUNDING,
    "point = rng.random() / ends[-1]": ROUNDING,
    "return int((ends < point).sum())": "a point all but never falls exactly on an end",
    "return (ends <= point).sum()": "a NumPy integer is an id too",
}
DRAWS, REPEATED = 500, 30
SURPRISE = 16  # chance alone strays this far at most twice in e^16, or nine million, times


def cases() -> list[Case]:
    return [
        case(about, np.array(probabilities), np.random.default_rng(seed))
        for seed, (about, probabilities) in enumerate(
            [
                (f"{DRAWS} draws among four tokens", [0.25, 0.625, 0.0, 0.125]),
                (f"{DRAWS} draws, with a 0 at each end", [0.0, 0.0, 0.6, 0.0, 0.4, 0.0]),
                (f"{DRAWS} draws, with one likely token and many others", [0.02] * 30 + [0.4]),
                (f"{DRAWS} draws of a certain token", [1.0, 0.0, 0.0]),
                (f"{DRAWS} draws, with a long tail of rare tokens", [0.8] + [0.0005] * 400),
            ]
        )
    ]


def observe(function: Function, probabilities: Array, rng: np.random.Generator) -> Any:
    twin, size = copy.deepcopy(rng), len(probabilities)
    draws = [function(probabilities.copy(), rng) for _ in range(DRAWS)]
    repeated = [function(probabilities.copy(), twin) for _ in range(REPEATED)]
    if function(probabilities, rng) is None:  # no copy, so that the grader sees any write into it
        return None
    are_whole = all(map(_is_whole_number, draws + repeated))
    ids = [int(each) for each in draws if are_whole and 0 <= each < size]
    shares = np.bincount(np.array(ids, int), minlength=size) / DRAWS
    return {
        "it is a single value, not an array": are_whole or not any(map(np.ndim, draws)),
        "it is an integer": are_whole,
        "it is from 0 to V - 1": len(ids) == DRAWS,
        "share of the draws for each id": probabilities if _fit(shares, probabilities) else shares,
        "the same seed gives the same ids": are_whole and draws[:REPEATED] == repeated,
    }


def _is_whole_number(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.shape == () and value.dtype.kind in "iu"
    return type(value) is int


def _fit(shares: Array, probabilities: Array) -> bool:
    """Could chance alone separate them? This is Chernoff's bound, which holds for rare tokens too.

    One draw of a token whose probability is 0 is an infinite surprise.
    """
    seen, wanted = np.stack([shares, 1 - shares]), np.stack([probabilities, 1 - probabilities])
    with np.errstate(all="ignore"):
        divergence = np.where(seen > 0, seen * np.log(seen / wanted), 0).sum(axis=0)
    return bool((DRAWS * divergence <= SURPRISE).all())
