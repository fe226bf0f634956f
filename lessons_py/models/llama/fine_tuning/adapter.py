"""An adapter: the low-rank matrices of LoRA, for some matrices of the model's last blocks."""

from __future__ import annotations

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from lessons_py.base.trees import leaf_values
from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.models.llama.config import Checkpoint, LlamaConfig, default_checkpoint
from lessons_py.training.decoding import check_count
from lessons_py.transformer.aliases import Weights

from .pairs import Pair

MAX_RANK = 32
MAX_BLOCKS = 6  # the backward pass keeps each one's arrays, for every token
# The matrices that get an update, and the sublayer that holds each.
MATRICES = {"w_q": "attention", "w_v": "attention", "w_down": "feed_forward"}


@dataclass(frozen=True, eq=False, repr=False)
class Adapter:
    """weights[-1]["w_q"] has the "a" and "b" for w_q in the model's last block."""

    weights: list[Weights]
    alpha: float
    steps: int = 0  # of training so far
    pairs: tuple[Pair, ...] = ()  # what it was last trained on
    checkpoint: Checkpoint = field(default_factory=default_checkpoint)  # the only one that it fits

    @property
    def layers(self) -> range:
        """The numbers of the blocks that `weights` are for."""
        count = self.checkpoint.config.num_hidden_layers
        return range(count - len(self.weights), count)

    @property
    def rank(self) -> int:
        return self.weights[0]["w_q"]["a"].shape[1]

    @property
    def size(self) -> int:
        return sum(array.size for array in leaf_values(self.weights))

    def __repr__(self) -> str:
        steps = "1 step" if self.steps == 1 else f"{self.steps} steps"
        return f"Adapter: rank {self.rank}, {self.size:,} parameters, trained for {steps}"


def new_adapter(
    rng: np.random.Generator,
    rank: int = 4,
    alpha: float = 8,
    blocks: int = 4,
    model: ChatModel | None = None,
) -> Adapter:
    """For the last `blocks` blocks. Each a is random and each b is 0, so it changes nothing yet.

    With no `model`, it is for the chat model of the lessons.
    """
    checkpoint = model.checkpoint if model else default_checkpoint()
    check_count("rank", rank, 1, MAX_RANK)
    check_count("blocks", blocks, 1, most_blocks(checkpoint.config))
    check_positive("alpha", alpha)

    def thin(rows: int, columns: int) -> Weights:
        a = rng.normal(size=(rows, rank)) / rows**0.5
        return {"a": a.astype(np.float32), "b": np.zeros((rank, columns), np.float32)}

    shapes = matrix_shapes(checkpoint.config)
    weights = [{name: thin(*shape) for name, shape in shapes.items()} for _ in range(blocks)]
    return Adapter(weights, float(alpha), checkpoint=checkpoint)


def matrix_shapes(config: LlamaConfig) -> dict[str, tuple[int, ...]]:
    return {name: config.block_shapes[f"{sublayer}.{name}"] for name, sublayer in MATRICES.items()}


def most_blocks(config: LlamaConfig) -> int:
    return min(MAX_BLOCKS, config.num_hidden_layers)


def check_adapter(adapter: Any, model: ChatModel | None = None) -> None:
    if not isinstance(adapter, Adapter):
        raise TypeError("This needs an adapter, such as fine_tuning.load(files, name) gives.")
    if model and adapter.checkpoint.repository != model.checkpoint.repository:
        raise ValueError(
            f"This adapter is for {adapter.checkpoint.title}, and does not fit "
            f"{model.checkpoint.title}. Choose another, or train one that starts from "
            f"fine_tuning.new_adapter(rng, model={model.checkpoint.name})."
        )


def check_positive(name: str, value: Any) -> None:
    if not (isinstance(value, Real) and 0 < float(value) < np.inf):
        raise ValueError(f"{name} must be a number above 0, and is {value!r}.")
