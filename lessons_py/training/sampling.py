"""Models to hand to greedy_decode. Each is a function from (T,) ids to (T, V) logits."""

from __future__ import annotations

from types import SimpleNamespace

import numpy as np

from lessons_py.transformer.aliases import Activation, Array, Weights


def with_temperature(model: Activation, temperature: float, seed: int) -> Activation:
    """Add Gumbel noise, so that a row's largest logit is a draw from softmax(row / temperature).

    The noise depends on the seed and the position alone, so two models can be given the same.
    """

    def noisy(ids: Array) -> Array:
        logits = model(ids)
        return logits + temperature * np.random.default_rng(seed).gumbel(size=logits.shape)

    return noisy


def with_cache(course: SimpleNamespace, p: Weights, num_heads: int) -> Activation:
    """decoder_only by way of cached_step. It computes only the tokens that are new to it."""
    empty = np.zeros((0, p["table"].shape[1]), p["table"].dtype)
    fresh = [{"k": empty, "v": empty} for _ in p["blocks"]]
    caches = fresh
    seen: list[int] = []
    rows: list[Array] = []

    def model(ids: Array) -> Array:
        nonlocal caches, seen, rows
        if ids[: len(seen)].tolist() != seen:  # another text
            caches, seen, rows = fresh, [], []
        for t in range(len(seen), len(ids)):
            logits, caches = course.cached_step(ids[t : t + 1], caches, p, num_heads)
            seen.append(ids[t])
            rows.append(logits)
        return np.concatenate(rows)

    return model
