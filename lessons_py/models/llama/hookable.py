"""What the chat model and a model that the learner has trained share: passes and hook points.

Every run imports this, so what only hooks need is imported at their first use.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from lessons_py.training.decoding import Sampler, check_count, generate_tokens
from lessons_py.training.kv_cache import CHUNK, KVCache, report_prefill
from lessons_py.transformer import init_caches
from lessons_py.transformer.aliases import Array, Weights

if TYPE_CHECKING:
    from lessons_py.models.explorable import Explorable
    from lessons_py.models.hook_points import Hooks

Ids = Sequence[int] | Array

MAX_TOKENS = 256  # with hook points, which hold a whole text's attention weights or logits at once


class Hookable:
    course: SimpleNamespace
    title: str
    num_heads: int
    base: float
    context: int
    vocab_size: int

    @property
    def name(self) -> str:
        """What a cell calls it."""
        return "model"

    @property
    def weights(self) -> Weights:
        raise NotImplementedError

    def forward(self, ids: Array, caches: list, p: Weights | None = None) -> tuple[Array, list]:
        """`llama` on new tokens. Without `p`, only the last one's logits are needed."""
        raise NotImplementedError

    def _run_by(self, course: SimpleNamespace) -> Any:
        """A copy with these functions, and with no hooks but theirs."""
        raise NotImplementedError

    def labels(self, ids: Ids) -> list[str]:
        raise NotImplementedError

    def using(self, course: SimpleNamespace) -> Any:
        """The same weights, run by other functions, such as bind({"rope": f}, yours=False)."""
        copy = self._run_by(course)
        return copy.hooked(self._hooks) if self._hooks else copy

    def logits(self, ids: Ids) -> Array:
        """(T,) ids -> (T, V) scores for the token after each."""
        given, cache = self._checked(ids), self.new_cache()
        logits = np.empty((len(given), self.vocab_size), np.float32)
        for chunk in cache.prefill(partial(self.forward, p=self.weights), given):
            logits[len(cache.ids) - len(chunk) : len(cache.ids)] = chunk
            report_prefill(len(cache.ids), len(given))
        return logits

    def generate(self, ids: Ids, steps: int) -> Array:
        """Exactly `steps` new ids, each the likeliest. A stop token does not end them."""
        check_count("steps", steps)
        prompt = self._checked(ids, room=steps)
        next_logits = partial(self.new_cache().next_logits, self.forward)
        draws = generate_tokens(self.course, next_logits, prompt, Sampler())
        return np.array([draw.id for draw in islice(draws, steps)], np.int32)

    def new_cache(self) -> KVCache:
        """Hooks get a prompt in one piece, or x[-1] would be the end of each chunk."""
        empty = init_caches(self.weights["blocks"], self.num_heads)
        return KVCache(empty, self.context if self._hooks else CHUNK, grows_in_place=True)

    @property
    def _hooks(self) -> Hooks:
        return getattr(self.course, "hooks", [])

    @property
    def hook_points(self) -> list[str]:
        """The name of each activation that can be read or replaced, from first to last."""
        from lessons_py.models.llama.hooked_pass import hook_points

        return hook_points(len(self.weights["blocks"]))

    def activations(self, ids: Ids, name: str, *more: str) -> Any:
        """The array at a hook point, as in activations(ids, "blocks.14.stream").

        "blocks.*.stream" stacks those of all the blocks. Several names give a list, from one pass.
        """
        from lessons_py.models.llama.hooked_pass import activations

        checked = self._checked(ids)
        if not 1 <= len(checked) <= MAX_TOKENS:
            raise ValueError(f"This takes 1 to {MAX_TOKENS} tokens, and got {len(checked):,}.")
        found = activations(self, np.array(checked), (name, *more))
        return found if more else found[0]

    def hooked(self, hooks: Mapping[str, Callable] | Sequence[tuple[str, Callable]]) -> Any:
        """A copy of the model with hooks, as in hooked({"blocks.14.stream": lambda x: 2 * x}).

        A hook gets a copy of the activation, for every token so far. It may return another,
        change it in place, or only look.
        """
        from lessons_py.models.hook_points import checked_hooks
        from lessons_py.models.llama.hooked_pass import with_hooks

        every = [*self._hooks, *checked_hooks(hooks, self.hook_points)]
        return self._run_by(with_hooks(self.course, every))

    def explorable(self) -> Explorable:
        """For the explorer."""
        from lessons_py.models.llama.explorable import ExplorableLlama

        return ExplorableLlama(self)

    def _checked(self, ids: Ids, room: int = 0) -> list[int]:
        """The ids as a list. `room` more must fit in the context, and need a token to follow."""
        if isinstance(ids, str):
            raise TypeError(f"This takes ids, and not text. {self.name}.encode(text) gives them.")
        array = np.asarray(ids)
        if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
            raise TypeError(
                f"Ids are whole numbers of shape (T,), not {array.dtype} of {array.shape}."
            )
        if room and not array.size:
            raise ValueError("There are no ids. The model needs at least one token to go on from.")
        if len(array) + room > self.context:
            more = f", with {room:,} to follow" if room else ""
            window = "the context window" + " of a model with hooks" * bool(self._hooks)
            raise ValueError(
                f"That is {len(array):,} tokens{more}, and {window} holds {self.context:,}. Shorten it."
            )
        size = self.vocab_size
        if (unknown := array[(array < 0) | (array >= size)]).size:
            raise ValueError(f"No token has the id {unknown[0]}. They go up to {size - 1}.")
        return array.tolist()


def refuse_hooks(model: Any, caller: str) -> None:
    """For code that calls or chooses the blocks itself, and so would pass hooks by."""
    if getattr(model.course, "hooks", None):
        raise ValueError(f"{caller} does not run hooks. Give it the model without them.")
