"""What training needs beside an optimiser: batches, a loss and dropout."""

from __future__ import annotations

import numpy as np

from .aliases import Array


def shifted_windows(ids: Array, starts: Array, length: int) -> tuple[Array, Array]:
    """Return (inputs, targets), each (B, T). A target is the id that follows its input."""
    positions = starts[:, None] + np.arange(length)  # (B, T)
    return ids[positions], ids[positions + 1]


def cross_entropy(logits: Array, targets: Array, pad_id: int | None = None) -> float:
    """The mean of -log(probability of the target), over the targets that are not padding."""
    shifted = logits - logits.max(axis=-1, keepdims=True)  # (..., T, V)
    is_target = targets[..., None] == np.arange(logits.shape[-1])
    losses = np.log(np.exp(shifted).sum(axis=-1)) - (shifted * is_target).sum(axis=-1)  # (..., T)
    return losses[targets != pad_id].mean()  # no id equals None


def dropout(x: Array, rate: float, rng: np.random.Generator) -> Array:
    """Zero each number with probability `rate`, and scale up the rest to keep the mean."""
    keep = rng.random(x.shape) >= rate
    return x * keep / (1 - rate)
