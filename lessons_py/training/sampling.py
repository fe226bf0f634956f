"""Models to hand to greedy_decode. Each is a function from (T,) ids to (T, V) logits."""

from __future__ import annotations

from types import SimpleNamespace

import numpy as np

from lessons_py.training.kv_cache import KVCache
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
    cache = KVCache([{"k": empty, "v": empty} for _ in p["blocks"]])
    rows: list[Array] = []

    def forward(token: Array, caches: list) -> tuple[Array, list]:
        return course.cached_step(token, caches, p, num_heads)

    def model(ids: Array) -> Array:
        new = list(cache.prefill(forward, ids.tolist(), chunk=1))
        rows[len(ids) - len(new) :] = new
        return np.concatenate(rows)

    return model
