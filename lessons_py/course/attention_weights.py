"""The weights of an attention that runs inside a larger function, which does not return them.

The reference functions compute them. A learner's give the same numbers, but need not call
`attention` at all.
"""

from typing import Any

from lessons_py.course.binding import link
from lessons_py.course.registry import Function
from lessons_py.transformer.aliases import Array, Weights


def last_attention_weights(name: str, *args: Any) -> Array:
    """Call the reference function `name`, and return the weights of its last attention."""
    seen = []

    def keep_weights(called: str, function: Function) -> Function:
        def kept(*inputs: Any) -> tuple[Array, Array]:
            output, weights = function(*inputs)
            seen.append(weights)
            return output, weights

        return kept if called == "attention" else function

    getattr(link(hooks=[keep_weights]), name)(*args)
    return seen[-1]


def cross_attention_map(source_ids: Array, target_ids: Array, p: Weights, num_heads: int) -> Array:
    """The last decoder block's cross-attention weights, (..., H, T, S)."""
    return last_attention_weights("transformer", source_ids, target_ids, p, num_heads)
