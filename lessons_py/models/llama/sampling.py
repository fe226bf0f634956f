"""Choose the next token with the course's functions, and note what else it could have been."""

from dataclasses import dataclass
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any

import numpy as np

from lessons_py.transformer import softmax
from lessons_py.transformer.aliases import Array

ALTERNATIVES = 8


@dataclass(frozen=True)
class Alternative:
    id: int
    label: str
    probability: float  # of being chosen, after the temperature and the cuts
    model_probability: float  # the plain softmax of the logits


@dataclass(frozen=True)
class Token:
    id: int
    label: str  # a byte that is only part of a character is shown like <0xF0>
    text: str  # the characters that this token completes, so it may be empty
    probability: float
    alternatives: list[Alternative]  # the likeliest tokens, and the chosen one if it is not there


@dataclass(frozen=True)
class Sampler:
    temperature: float = 0  # 0 is greedy
    top_k: int | None = None
    top_p: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.temperature, Real) and 0 <= self.temperature < np.inf):
            raise ValueError(f"temperature must be 0 or more, and is {self.temperature!r}.")
        if self.top_k is not None:
            check_count("top_k", self.top_k, lowest=1)
        if self.top_p is not None and not (isinstance(self.top_p, Real) and 0 < self.top_p <= 1):
            raise ValueError(f"top_p must be above 0 and at most 1, and is {self.top_p!r}.")
        check_count("seed", self.seed)

    def choose(self, course: SimpleNamespace, logits: Array, position: int) -> tuple[int, Array]:
        """Return the token, and the probabilities that it was drawn from.

        The draw depends on the seed and the position alone, so a reply can be stopped and resumed.
        """
        if not np.isfinite(logits.sum()):
            raise ValueError("llama gave logits that are not finite, so no token can be chosen.")
        if self.temperature == 0:
            probabilities = np.zeros(len(logits), np.float32)
            probabilities[chosen := int(logits.argmax())] = 1
            return chosen, probabilities
        # Below this, dividing could overflow float32, and the draw is as good as greedy already.
        temperature = max(float(self.temperature), 1e-6)
        shares = course.sampling_probabilities(logits.copy(), temperature, self.top_k, self.top_p)
        probabilities = shares.astype(np.float64)
        probabilities /= probabilities.sum()  # rng.choice is strict about a sum of 1
        rng = np.random.default_rng([self.seed, position])
        return int(course.draw_token(probabilities, rng)), probabilities


def likeliest(logits: Array, chosen: int) -> tuple[list[int], Array]:
    """The ids to show beside a chosen token, likeliest first, and the model's own probabilities."""
    # At least ALTERNATIVES logits reach this, and finding it is far quicker than a sort.
    floor = logits.reshape(ALTERNATIVES, -1).max(axis=1).min()
    candidates = np.flatnonzero(logits >= floor)
    ids = candidates[np.argsort(-logits[candidates], kind="stable")[:ALTERNATIVES]].tolist()
    return ids if chosen in ids else [*ids, chosen], softmax(logits)


def check_count(name: str, value: Any, lowest: int = 0) -> None:
    if not isinstance(value, Integral) or value < lowest:
        raise ValueError(f"{name} must be a whole number from {lowest} up, and is {value!r}.")
