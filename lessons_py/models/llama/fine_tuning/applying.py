"""Put an adapter into the model: beside each frozen matrix, or merged into it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.models.llama.chat_model import Smol
from lessons_py.numerics.int8 import Int8Matrix, Rows
from lessons_py.transformer.aliases import Array, Weights

from .adapter import MATRICES, Adapter

# From (course, w, a, b, alpha) to what takes the place of w.
Join = Callable[[SimpleNamespace, Int8Matrix, Array, Array, float], Any]


class AdaptedRows(Rows):
    """Inside an Int8Matrix, this makes `x @ w` call lora_linear, however the product is spelled.

    Any other use, such as a slice, gets the result of merge_lora. It has no 8-bit numbers of its
    own, so nothing can reach the frozen matrix and miss the update.
    """

    is_constant = False

    def __init__(
        self, course: SimpleNamespace, w: Int8Matrix, a: Array, b: Array, alpha: float
    ) -> None:
        self.course, self.w, self.update = course, w, (a, b, alpha)
        self.shape = w.rows.shape

    def take(self, rows: Any) -> Array:
        return self.floats()[rows]

    def floats(self) -> Array:
        return self.course.merge_lora(self.w.floats(), *self.update).T

    def dot(self, x: Array) -> Array:
        if x.ndim == 1:  # lora_linear is promised (..., T, D)
            return self.dot(x[None])[0]
        return self.course.lora_linear(x, self.w, *self.update)


def beside(course: SimpleNamespace, w: Int8Matrix, a: Array, b: Array, alpha: float) -> Int8Matrix:
    return Int8Matrix(AdaptedRows(course, w, a, b, alpha), is_transposed=True)


def _into(course: SimpleNamespace, w: Int8Matrix, a: Array, b: Array, alpha: float) -> Array:
    return course.merge_lora(np.array(w), a, b, alpha)


def last_blocks(
    course: SimpleNamespace, p: Weights, thin: list[Weights], alpha: float, join: Join = beside
) -> list[Weights]:
    """The blocks that `thin` has matrices for, with those joined to their own."""
    blocks = map_leaves(lambda leaf: leaf, p["blocks"][-len(thin) :])  # fresh dicts
    for block, updates in zip(blocks, thin, strict=True):
        for name, update in updates.items():
            sublayer = block[MATRICES[name][0]]
            sublayer[name] = join(course, sublayer[name], update["a"], update["b"], alpha)
    return blocks


class FineTuned(Smol):
    """The chat model with an adapter. It has the same methods as `smol`, which stays as it was."""

    def __init__(self, course: SimpleNamespace, adapter: Adapter, join: Join) -> None:
        if not isinstance(adapter, Adapter):
            raise TypeError("This needs an adapter, such as fine_tuning.load(files, name) gives.")
        super().__init__(course)
        self._adapter, self._join = adapter, join
        self._p = p = super().weights
        changed = last_blocks(course, p, adapter.weights, adapter.alpha, join)
        p["blocks"][-len(changed) :] = changed

    @property
    def weights(self) -> Weights:
        return map_leaves(lambda leaf: leaf, self._p)

    def using(self, course: SimpleNamespace) -> FineTuned:
        return FineTuned(course, self._adapter, self._join)

    def chat(self, request: Mapping[str, Any], identity: Hashable) -> dict[str, Any]:
        raise TypeError("The chat box runs the model with no adapter. Use reply or stream.")


def adapted(smol: Smol, adapter: Adapter) -> FineTuned:
    """The model in which each product with an adapted matrix goes through lora_linear."""
    return FineTuned(smol.course, adapter, beside)


def merged(smol: Smol, adapter: Adapter) -> FineTuned:
    """The model in which merge_lora has made each adapted matrix one plain array."""
    return FineTuned(smol.course, adapter, _into)
