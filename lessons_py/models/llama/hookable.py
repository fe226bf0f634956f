"""What the chat model and a model that the learner has trained have in common: their hook points.

Every run imports this, so what only hooks need is imported at their first use.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from lessons_py.transformer.aliases import Array, Weights

if TYPE_CHECKING:
    from lessons_py.models.explorable import Explorable

Ids = Sequence[int] | Array

MAX_TOKENS = 256  # for `activations`, since attention weights grow with the square of T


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

    def using(self, course: SimpleNamespace) -> Any:
        raise NotImplementedError

    def labels(self, ids: Ids) -> list[str]:
        raise NotImplementedError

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

        A hook gets a copy of the activation. It may return another, change it in place, or only look.
        """
        from lessons_py.models.hook_points import HookPoints, checked_hooks
        from lessons_py.models.llama.hooked_pass import HookedPass, hooks_of

        every = [*hooks_of(self), *checked_hooks(hooks, self.hook_points)]

        def llama(
            ids: Array, caches: list, p: Weights, num_heads: int, base: float = 10000.0
        ) -> tuple[Array, list]:
            at = HookPoints(every, ["logits"])
            longer = HookedPass(self.course, num_heads, base, at).llama(ids, caches, p)
            return at.kept["logits"], longer

        return self.using(SimpleNamespace(**vars(self.course) | {"llama": llama, "hooks": every}))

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
            raise ValueError(
                f"That is {len(array):,} tokens{more}, and the context window holds {self.context:,}. Shorten it."
            )
        size = self.vocab_size
        if (unknown := array[(array < 0) | (array >= size)]).size:
            raise ValueError(f"No token has the id {unknown[0]}. They go up to {size - 1}.")
        return array.tolist()


def refuse_hooks(model: Any, caller: str) -> None:
    """For code that calls the blocks itself, and so would pass the hooks by."""
    if getattr(model.course, "hooks", None):
        raise ValueError(f"{caller} does not run hooks. Give it the model without them.")
