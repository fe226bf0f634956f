from typing import Literal

import numpy as np

from lessons_py.transformer import (
    cached_attention,
    embed,
    feed_forward,
    gelu,
    layer_norm,
    pre_norm_block,
    relu,
    softmax,
)

SIMULATED = ("blocks_ignore_the_cache",)  # their code only imitates the bug


def _block(x, cache, p, num_heads, activation=gelu):
    attended, cache = cached_attention(
        layer_norm(x, **p["norm1"]), cache, p["attention"], num_heads
    )
    x = x + attended
    return x + feed_forward(layer_norm(x, **p["norm2"]), p["feed_forward"], activation), cache


def _length(caches):
    return caches[0]["k"].shape[-2]


def _tokens(ids, caches, p, num_heads, start=None, block=_block):
    x, longer = embed(ids, p["table"], _length(caches) if start is None else start), []
    for weights, cache in zip(p["blocks"], caches, strict=True):
        x, cache = block(x, cache, weights, num_heads)
        longer.append(cache)
    return x, longer


def _step(ids, caches, p, num_heads, **changes):
    x, longer = _tokens(ids, caches, p, num_heads, **changes)
    return layer_norm(x, **p["norm"]) @ p["table"].T, longer


def positions_restart_at_zero(ids, caches, p, num_heads):
    """The positions restart at 0.

    embed sees one token, so it takes it for the first of the text. Nothing fails, but the model
    loses the order of the words. Pass the number of cached tokens as embed's start.
    """
    return _step(ids, caches, p, num_heads, start=0)


def position_one_too_far(ids, caches, p, num_heads):
    """The position is one too far.

    Positions count from 0, so after T cached tokens the new one stands at T, not T + 1.
    """
    return _step(ids, caches, p, num_heads, start=_length(caches) + 1)


def position_one_short(ids, caches, p, num_heads):
    """The new token takes the position of the one before.

    The T cached tokens stand at 0 to T − 1, so the new one stands at T.
    """
    return _step(ids, caches, p, num_heads, start=_length(caches) - 1)


def position_from_block_count(ids, caches, p, num_heads):
    """The position is the number of blocks.

    len(caches) counts one cache for each block. The tokens are along axis -2 of caches[0]["k"].
    """
    return _step(ids, caches, p, num_heads, start=len(caches))


def position_from_batch_axis(ids, caches, p, num_heads):
    """The position is read from the first axis of the cache.

    In a batch, that axis counts the sequences. The tokens are along axis -2.
    """
    return _step(ids, caches, p, num_heads, start=len(caches[0]["k"]))


def no_logits_yet(ids, caches, p, num_heads):
    """The logits are all still 0.

    Begin with embed, and then loop over zip(p["blocks"], caches).
    """
    return np.zeros((*ids.shape, len(p["table"]))), caches


def caches_do_not_grow(ids, caches, p, num_heads):
    """The old caches are returned.

    These logits are right, but the next step will not find this token. Collect the cache that each
    call of cached_attention returns in a new list.
    """
    return _step(ids, caches, p, num_heads)[0], caches


def one_cache_for_all_blocks(ids, caches, p, num_heads):
    """Every block reads the first block's cache.

    Each block makes its own keys and values, from its own input and weights. Pair them up with
    zip(p["blocks"], caches).
    """
    return _step(ids, [caches[0]] * len(caches), p, num_heads)


def blocks_ignore_the_cache(ids, caches, p, num_heads):
    """The new token attends only to itself.

    pre_norm_block knows nothing of the cache. Write out its two sublayers, and use the output of
    cached_attention in the first.
    """

    def block(x, cache, p, num_heads):
        return pre_norm_block(x, p, num_heads, None, gelu), _block(x, cache, p, num_heads)[1]

    return _step(ids, caches, p, num_heads, block=block)


def post_norm_blocks(ids, caches, p, num_heads):
    """The blocks are post-norm, which is another convention.

    The step must match decoder_only, whose blocks normalise only what each sublayer reads, and add
    its output to the token as it was.
    """

    def block(x, cache, p, num_heads):
        attended, cache = cached_attention(x, cache, p["attention"], num_heads)
        x = layer_norm(x + attended, **p["norm1"])
        return layer_norm(x + feed_forward(x, p["feed_forward"], gelu), **p["norm2"]), cache

    return _step(ids, caches, p, num_heads, block=block)


def residual_from_normed(ids, caches, p, num_heads):
    """The residuals start after the norms.

    The sublayer's output is added to the normalised token. Keep that under another name, and add
    the output to the token as it was before the norm.
    """

    def block(x, cache, p, num_heads):
        x = layer_norm(x, **p["norm1"])
        attended, cache = cached_attention(x, cache, p["attention"], num_heads)
        x = layer_norm(x + attended, **p["norm2"])
        return x + feed_forward(x, p["feed_forward"], gelu), cache

    return _step(ids, caches, p, num_heads, block=block)


def no_feed_forward(ids, caches, p, num_heads):
    """The feed-forward layers are missing.

    They need no cache, but the new token must still pass through one in every block.
    """

    def block(x, cache, p, num_heads):
        normed = layer_norm(x, **p["norm1"])
        attended, cache = cached_attention(normed, cache, p["attention"], num_heads)
        return x + attended, cache

    return _step(ids, caches, p, num_heads, block=block)


def relu_for_gelu(ids, caches, p, num_heads):
    """The feed-forward layers use ReLU.

    That is feed_forward's default, but decoder_only uses GELU. Pass gelu as the third argument.
    """
    return _step(ids, caches, p, num_heads, block=lambda *args: _block(*args, relu))


def no_final_norm(ids, caches, p, num_heads):
    """The final norm is missing.

    As in decoder_only, apply layer_norm with p["norm"] after the last block.
    """
    x, longer = _tokens(ids, caches, p, num_heads)
    return x @ p["table"].T, longer


def returns_probabilities(ids, caches, p, num_heads):
    """It returns probabilities, which is another convention.

    The caller needs the logits, to divide them by a temperature. Leave out the softmax.
    """
    logits, longer = _step(ids, caches, p, num_heads)
    return softmax(logits), longer


def writes_into_the_list(ids, caches, p, num_heads):
    """It changes the list that it was given.

    The numbers are right, but the caller may want to continue the same prompt a second time. Append
    the longer caches to a new list, and do not assign to an entry of caches.
    """
    logits, caches[:] = _step(ids, caches, p, num_heads)
    return logits, caches


def returns_logits_alone(ids, caches, p, num_heads):
    """It returns the logits without the caches.

    The next step needs them. Return the logits and the list of longer caches.
    """
    return _step(ids, caches, p, num_heads)[0]


def residual_overwritten(
    ids,
    caches,
    p,
    num_heads,
    *,
    around: Literal["attention", "the feed-forward layer", "each sublayer"] = "attention",
):
    """The residual connection around {around} is lost.

    There the sublayer's output is added to itself, and the tokens that went in are gone. That
    happens when the output is assigned to the variable that held them. Give the output a name of
    its own, and add it to the sublayer's input.
    """
    x, longer = embed(ids, p["table"], _length(caches)), []
    for block, cache in zip(p["blocks"], caches, strict=True):
        normed = layer_norm(x, **block["norm1"])
        attended, cache = cached_attention(normed, cache, block["attention"], num_heads)
        longer.append(cache)
        x = x + attended if around == "the feed-forward layer" else attended + attended
        fed = feed_forward(layer_norm(x, **block["norm2"]), block["feed_forward"], gelu)
        x = x + fed if around == "attention" else fed + fed
    return layer_norm(x, **p["norm"]) @ p["table"].T, longer
