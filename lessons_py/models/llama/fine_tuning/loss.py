"""The loss on the replies, as a function of an adapter's matrices."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from lessons_py.base import events
from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.numerics.gradients.variable import as_tracked, plain, record
from lessons_py.numerics.int8 import Int8Rows
from lessons_py.transformer import init_caches
from lessons_py.transformer.aliases import Array, Weights

from .applying import last_blocks
from .pairs import Pair, ids_of

# A logit this far below the largest adds nothing in float32. Lower ones are raised to it, because
# their exponentials could be subnormal, and products of those are very slow.
NEGLIGIBLE = -50


class ReplyLoss:
    """Making one runs the frozen blocks. Each call then runs only the last `blocks`.

    All the prompts open with the same tokens: the system prompt, at least. Those are one piece of
    text, and the rest of each example is another, which finds the opening in its KV cache. An
    adapter changes the opening's keys and values too, so each call runs it again, once.
    """

    def __init__(self, model: ChatModel, pairs: Sequence[Pair], blocks: int, alpha: float) -> None:
        self.model, self.alpha, self.p = model, alpha, model.weights
        prompts, self.replies = zip(*[ids_of(model, pair) for pair in pairs], strict=True)
        # A prompt's last token predicts the reply's first, so it stays out of the opening.
        columns = zip(*[prompt[:-1] for prompt in prompts], strict=False)
        opening = [ids[0] for ids in takewhile(lambda ids: len(set(ids)) == 1, columns)]
        rests = [[*p, *r][len(opening) : -1] for p, r in zip(prompts, self.replies, strict=True)]
        self.streams = [self.p["table"][np.array(ids)] for ids in (opening, *rests)]
        frozen = self.p["blocks"][:-blocks]
        for done, block in enumerate(frozen):
            events.progress(done, len(frozen), "Running the frozen blocks")
            self.streams = self._through(block, self.streams)

    def __call__(self, thin: list[Weights]) -> Array:
        course = self.model.course
        # The gradient is not needed this far down. But an answer's np.zeros can hold one only if
        # an argument is tracked, and the first block's tracked weights are hidden in a matrix.
        streams = [as_tracked(x) for x in self.streams]
        for block in last_blocks(course, self.p, thin, self.alpha):
            streams = self._through(block, streams)
        scored = [x[-len(reply) :] for x, reply in zip(streams[1:], self.replies, strict=True)]
        x = course.rms_norm(np.concatenate(scored), self.p["norm"]["gamma"])
        logits = target_and_others(x, self.p["table"].rows, np.concatenate(self.replies))
        return course.cross_entropy(logits, np.zeros(len(x), np.int32))

    def _through(self, block: Weights, streams: list[Array]) -> list[Array]:
        """The opening and then each example's own tokens, after one more block."""
        model, sizes = self.model, (self.model.num_heads, self.model.base)
        (empty,) = init_caches([block], model.num_heads)
        # A right SiLU may compute exp(100) on its way to a result of 0.
        with np.errstate(over="ignore"), model.watching_for_floats():
            opening, cache = model.course.llama_block(streams[0], empty, block, *sizes)
            rests = [model.course.llama_block(x, cache, block, *sizes)[0] for x in streams[1:]]
        return [opening, *rests]


def target_and_others(x: Array, table: Int8Rows, targets: Array) -> Array:
    """(T, 2): each target's logit, and one logit that has the probability of all other tokens.

    With 0 as every target, cross_entropy gives the loss and the gradient that all V logits
    would. So only one (T, V) array is ever made, and an answer with np.eye(V) needs no gigabytes.
    """
    logits, at_target = table.dot(plain(x)), (np.arange(len(targets)), targets)
    own = logits[at_target]
    logits[at_target] = -np.inf
    top = logits.max(axis=-1, keepdims=True)
    logits -= top
    shares = np.exp(np.maximum(logits, NEGLIGIBLE, out=logits), out=logits)
    total = shares.sum(axis=-1, keepdims=True)

    def back(grad: Array) -> Array:
        return grad[:, :1] * table.take(targets) + grad[:, 1:] * table.weighted_sum(shares) / total

    return record(np.column_stack([own, top + np.log(total)]), (x, back))
