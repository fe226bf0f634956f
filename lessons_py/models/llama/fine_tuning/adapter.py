"""An adapter: the thin matrices of LoRA, for some matrices of the model's last blocks."""

from __future__ import annotations

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.transformer.aliases import Weights

from .pairs import Pair

MAX_RANK = 32
MAX_BLOCKS = 6  # the backward pass keeps each one's arrays, for every token
# The matrices that get an update: the sublayer that holds each, and its shape.
MATRICES = {
    "w_q": ("attention", (576, 576)),
    "w_v": ("attention", (576, 192)),
    "w_down": ("feed_forward", (1536, 576)),
}


@dataclass(frozen=True, eq=False, repr=False)
class Adapter:
    """weights[-1]["w_q"] has the "a" and "b" for w_q in the model's last block."""

    weights: list[Weights]
    alpha: float
    steps: int = 0  # of training so far
    pairs: tuple[Pair, ...] = ()  # what it was last trained on

    @property
    def rank(self) -> int:
        return self.weights[0]["w_q"]["a"].shape[1]

    @property
    def size(self) -> int:
        return sum(array.size for _, array in leaves(self.weights))

    def __repr__(self) -> str:
        steps = "1 step" if self.steps == 1 else f"{self.steps} steps"
        return f"Adapter: rank {self.rank}, {self.size:,} numbers, trained for {steps}"


def new_adapter(
    rng: np.random.Generator, rank: int = 4, alpha: float = 8, blocks: int = 4
) -> Adapter:
    """For the last `blocks` blocks. Each a is random and each b is 0, so it changes nothing yet."""
    check_whole("rank", rank, MAX_RANK)
    check_whole("blocks", blocks, MAX_BLOCKS)
    check_positive("alpha", alpha)

    def thin(rows: int, columns: int) -> Weights:
        a = rng.normal(size=(rows, rank)) / rows**0.5
        return {"a": a.astype(np.float32), "b": np.zeros((rank, columns), np.float32)}

    weights = [{name: thin(*shape) for name, (_, shape) in MATRICES.items()} for _ in range(blocks)]
    return Adapter(weights, float(alpha))


def check_whole(name: str, value: Any, highest: int) -> None:
    if not (isinstance(value, Integral) and 1 <= int(value) <= highest):
        raise ValueError(f"{name} must be a whole number from 1 to {highest:,}, and is {value!r}.")


def check_positive(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} must be a number above 0, and is {value!r}.")
