"""A KV cache that knows which tokens it holds, so that a model computes only the new ones.

For the token generator: generate_tokens(course, partial(cache.next_logits, forward), ...).
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import map_leaves
from lessons_py.numerics.appending import with_room
from lessons_py.transformer.aliases import Array

# (new ids, caches) -> (their logits, longer caches). Each call is given one, because a cache may
# outlive the run whose functions filled it.
Forward = Callable[[Array, Any], tuple[Array, Any]]

CHUNK = 64  # tokens in one call. It bounds the memory, and the time between reports of progress.
SPARE = 256  # tokens for which a cache that grows in place makes room at once
SHORT = 128  # tokens, which are copied sooner than added to


class KVCache:
    """`ids` are the tokens that it holds, and `logits` the scores for the one after them."""

    def __init__(self, empty: Any, chunk: int = CHUNK, grows_in_place: bool = False) -> None:
        """To grow in place, it must be a list in which every array grows with each token."""
        self.chunk, self.grows_in_place = chunk, grows_in_place
        self._room = 0
        self.caches = empty  # arrays whose last axis but one is the tokens'
        self.ids: list[int] = []
        self.logits = np.empty(0, np.float32)

    def rewind(self, ids: list[int]) -> list[int]:
        """Forget all from the first token that differs from `ids`. Return what is left to compute."""
        kept = len(self.ids)
        if ids[:kept] != self.ids:
            pairs = enumerate(zip(ids, self.ids, strict=False))
            # If they only end sooner, their last token is computed again, for its logits.
            kept = next((i for i, (new, old) in pairs if new != old), len(ids) - 1)
            self.ids, self._room = self.ids[:kept], 0
            self.caches = map_leaves(lambda cached: cached[..., :kept, :], self.caches)
        return ids[kept:]

    def prefill(self, forward: Forward, ids: list[int], chunk: int = 0) -> Iterator[Array]:
        """Bring the cache to `ids`, and yield each chunk's logits. It can be left after any chunk."""
        new, chunk = self.rewind(ids), chunk or self.chunk
        for start in range(0, len(new), chunk):
            part = new[start : start + chunk]
            if self.grows_in_place and len(self.ids) + len(part) > max(self._room, SHORT):
                self._make_room(len(self.ids) + len(part) + SPARE)
            logits, self.caches = forward(np.array(part), self.caches)
            self.ids, self.logits = self.ids + part, logits[-1].copy()
            yield logits

    def _make_room(self, tokens: int) -> None:
        """One block at a time, so that memory never holds the whole cache twice."""
        self._room, self.caches = tokens, list(self.caches)
        for i, cache in enumerate(self.caches):
            self.caches[i] = map_leaves(lambda cached: with_room(cached, tokens), cache)

    def next_logits(self, forward: Forward, ids: list[int]) -> Array:
        """(V,), for the token after `ids`: a prefill at first, and then one decode step."""
        done, total = 0, len(self.rewind(ids))
        for logits in self.prefill(forward, ids):
            done += len(logits)
            report_prefill(done, total)
        return self.logits


def report_prefill(done: int, total: int) -> None:
    if total > CHUNK:
        events.progress(done, total, "Prefilling")
