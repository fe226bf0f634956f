"""Run the course's `llama` over a text, a chunk at a time, and keep its KV cache."""

from collections.abc import Sequence
from types import SimpleNamespace

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.models.llama.weights import BASE, NUM_HEADS, load_model
from lessons_py.numerics.int8 import Int8Matrix, Rows
from lessons_py.transformer import init_caches
from lessons_py.transformer.aliases import Array, Weights

CHUNK = 64  # tokens in one call. It bounds the memory, and the time between reports of progress.


class LastTokenOnly(Rows):
    """The table, for when only the last token's logits are wanted. The other rows come out as 0.

    Scoring the vocabulary is a fifth of the model's work, and reading a prompt need not do it.
    """

    def __init__(self, table: Rows) -> None:
        self.steps, self.scales, self.shape = table.steps, table.scales, table.shape
        self.table = table

    def floats(self) -> Array:
        return self.table.floats()

    def dot(self, x: Array) -> Array:
        if x.ndim < 2 or x.shape[-2] == 1:
            return self.table.dot(x)
        logits = np.zeros((*x.shape[:-1], len(self.steps)), np.float32)
        logits[..., -1, :] = self.table.dot(x[..., -1, :])
        return logits


class Reader:
    """`ids` are the tokens that it has read, and `logits` the scores for the one after them."""

    def __init__(self, every_token: bool = False, weights: Weights | None = None) -> None:
        self.p = map_leaves(lambda leaf: leaf, weights or load_model().weights)  # dicts of its own
        if not every_token:
            self.p["table"] = Int8Matrix(LastTokenOnly(self.p["table"].rows), is_transposed=False)
        self.ids: list[int] = []
        self.caches = init_caches(self.p["blocks"], NUM_HEADS)
        self.logits = np.empty(0, np.float32)

    def unread(self, ids: list[int]) -> list[int]:
        """Forget all from the first token that differs from `ids`. Return what is left to read."""
        if ids == self.ids:
            return []
        kept = len(self.ids)
        if ids[:kept] != self.ids:
            pairs = enumerate(zip(ids, self.ids, strict=False))
            # If they only end sooner, their last token is read again, for its logits.
            kept = next((i for i, (new, old) in pairs if new != old), len(ids) - 1)
            self.ids = self.ids[:kept]
            self.caches = map_leaves(lambda cached: cached[..., :kept, :], self.caches)
        return ids[kept:]

    def read(self, course: SimpleNamespace, ids: Sequence[int]) -> Array:
        """Read more tokens, and return their logits."""
        # A right SiLU may compute exp(100) on its way to a result of 0.
        with np.errstate(over="ignore"):
            logits, self.caches = course.llama(np.array(ids), self.caches, self.p, NUM_HEADS, BASE)
        self.ids = [*self.ids, *ids]
        self.logits = logits[-1].copy()
        return logits
