from typing import Literal

import numpy as np

from lessons_py.transformer import attention, causal_mask, grouped_attention, rope

_Turned = Literal["queries and keys", "queries", "keys"]


def _split(x, num_heads):
    return x.reshape(*x.shape[:-1], num_heads, -1).swapaxes(-2, -3)


def _project(x, cache, p, num_heads):
    groups = cache["k"].shape[-3]
    q = (x @ p["w_q"]).reshape(*x.shape[:-1], num_heads, -1).swapaxes(-2, -3)
    k = (x @ p["w_k"]).reshape(*x.shape[:-1], groups, -1).swapaxes(-2, -3)
    v = (x @ p["w_v"]).reshape(*x.shape[:-1], groups, -1).swapaxes(-2, -3)
    return q, k, v


def _turned(x, cache, p, num_heads, start, base):
    q, k, v = _project(x, cache, p, num_heads)
    q = rope(q, start, base)
    k = rope(k, start, base)
    return q, k, v


def _join(cache, k, v):
    k = np.concatenate([cache["k"], k], axis=-2)
    v = np.concatenate([cache["v"], v], axis=-2)
    return k, v


def _mask(q, k):
    return causal_mask(k.shape[-2])[-q.shape[-2] :]


def _output(heads, x, p):
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"]
    return output


def _read(q, k, v, x, p):
    mask = _mask(q, k)
    heads = grouped_attention(q, k, v, mask)
    return _output(heads, x, p)


def _finish(q, k, v, x, cache, p):
    k, v = _join(cache, k, v)
    output = _read(q, k, v, x, p)
    return output, {"k": k, "v": v}


def _joined(x, cache, p, num_heads, base):
    start = cache["k"].shape[-2]
    q, k, v = _turned(x, cache, p, num_heads, start, base)
    k, v = _join(cache, k, v)
    return q, k, v


def returns_its_input(x, cache, p, num_heads, base=10000.0):
    """The tokens and the cache come back unchanged.

    Begin with the queries: split_heads(x @ p["w_q"], num_heads). The keys and values have
    cache["k"].shape[-3] heads.
    """
    return x, cache


def no_mask(x, cache, p, num_heads, base=10000.0):
    """No key is hidden, so a new token reads the new tokens after it.

    One new token needs no mask, but a prompt brings several at once. With S cached tokens and T new
    ones, use causal_mask(S + T)[S:].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    return _output(grouped_attention(q, k, v), x, p), {"k": k, "v": v}


def mask_only_at_the_start(x, cache, p, num_heads, base=10000.0):
    """There is a mask only while the cache is empty.

    Several tokens can also come after cached ones, as the second message of a chat does. They must
    not read ahead either. causal_mask(S + T)[S:] is right for every S and T.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    mask = causal_mask(x.shape[-2]) if cache["k"].shape[-2] == 0 else None
    return _output(grouped_attention(q, k, v, mask), x, p), {"k": k, "v": v}


def top_left_mask(x, cache, p, num_heads, base=10000.0):
    """The new tokens are masked as if they began the text.

    The top rows of a causal mask show the first query only the oldest key. That is right only with
    an empty cache. The new tokens are the last T rows: causal_mask(S + T)[S:].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    mask = causal_mask(k.shape[-2])[: q.shape[-2]]
    return _output(grouped_attention(q, k, v, mask), x, p), {"k": k, "v": v}


def mask_without_the_cache(x, cache, p, num_heads, base=10000.0):
    """The mask has no columns for the cached keys.

    causal_mask(T) is (T, T), and the T queries read S + T keys. Use causal_mask(S + T)[S:].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    mask = causal_mask(q.shape[-2])
    return _output(grouped_attention(q, k, v, mask), x, p), {"k": k, "v": v}


def mask_with_rows_for_the_cache(x, cache, p, num_heads, base=10000.0):
    """The mask has rows for the cached tokens too.

    Only the T new tokens have queries. Keep their rows: causal_mask(S + T)[S:].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    mask = causal_mask(k.shape[-2])
    return _output(grouped_attention(q, k, v, mask), x, p), {"k": k, "v": v}


def mask_off_by_one(
    x, cache, p, num_heads, base=10000.0, *, fault: Literal["late", "early"] = "late"
):
    """Each row of the mask ends one key too {fault}.

    A token reads every key up to its own, and none after it. So the first new token reads S + 1
    keys, as in causal_mask(S + T)[S:].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    last = cache["k"].shape[-2] + 1 if fault == "late" else cache["k"].shape[-2] - 1
    mask = np.tri(q.shape[-2], k.shape[-2], last, dtype=bool)
    return _output(grouped_attention(q, k, v, mask), x, p), {"k": k, "v": v}


def positions_restart(x, cache, p, num_heads, base=10000.0, *, part: _Turned = "queries and keys"):
    """The positions of the new {part} start again at 0.

    After S cached tokens, the first new one stands at position S. Otherwise the gaps between
    queries and keys are wrong. Give rope start = cache["k"].shape[-2].
    """
    q, k, v = _project(x, cache, p, num_heads)
    q = rope(q, cache["k"].shape[-2] if part == "keys" else 0, base)
    k = rope(k, cache["k"].shape[-2] if part == "queries" else 0, base)
    return _finish(q, k, v, x, cache, p)


def cache_counted_twice(x, cache, p, num_heads, base=10000.0):
    """The positions count the cached tokens twice.

    The first new token stands at position S, and here it is turned as if at 2S. rope counts on from
    start by itself, so give it the cache's length once.
    """
    start = cache["k"].shape[-2]
    q, k, v = _turned(x, cache, p, num_heads, start + cache["v"].shape[-2], base)
    return _finish(q, k, v, x, cache, p)


def starts_after_the_new_tokens(x, cache, p, num_heads, base=10000.0):
    """The positions start at S + T, the length of the longer cache.

    start is the position of the first new token. That is S, the length of the cache before the new
    keys join it.
    """
    start = cache["k"].shape[-2] + x.shape[-2]
    q, k, v = _turned(x, cache, p, num_heads, start, base)
    return _finish(q, k, v, x, cache, p)


def positions_off_by_one(
    x, cache, p, num_heads, base=10000.0, *, fault: Literal["late", "early"] = "late"
):
    """The positions start one too {fault}.

    The S cached tokens stand at positions 0 to S - 1, so the first new one stands at S.
    """
    start = cache["k"].shape[-2] + 1 if fault == "late" else cache["k"].shape[-2] - 1
    q, k, v = _turned(x, cache, p, num_heads, start, base)
    return _finish(q, k, v, x, cache, p)


def starts_at_the_first_axis(x, cache, p, num_heads, base=10000.0):
    """The first position is taken from the cache's first axis.

    len(cache["k"]) counts heads, or the sequences of a batch. The tokens are on axis -2:
    cache["k"].shape[-2].
    """
    q, k, v = _turned(x, cache, p, num_heads, len(cache["k"]), base)
    return _finish(q, k, v, x, cache, p)


def not_turned(x, cache, p, num_heads, base=10000.0, *, part: _Turned = "queries and keys"):
    """The new {part} are not turned.

    A score depends on the gap between two tokens only if both the query and the key have been
    through rope. Turn both, from position S.
    """
    q, k, v = _project(x, cache, p, num_heads)
    if part == "keys":
        q = rope(q, cache["k"].shape[-2], base)
    if part == "queries":
        k = rope(k, cache["k"].shape[-2], base)
    return _finish(q, k, v, x, cache, p)


def values_turned(x, cache, p, num_heads, base=10000.0):
    """The values are turned too.

    The turns of a query and a key meet in their dot product, which leaves only the gap. Nothing
    undoes the turn of a value. Apply rope to the queries and keys alone.
    """
    start = cache["k"].shape[-2]
    q, k, v = _turned(x, cache, p, num_heads, start, base)
    v = rope(v, start, base)
    return _finish(q, k, v, x, cache, p)


def cached_keys_turned_again(
    x, cache, p, num_heads, base=10000.0, *, origin: Literal["0", "S"] = "0"
):
    """The cached keys are turned a second time.

    They were turned when they were new, and here all the joined keys are turned from position
    {origin}. Turn the new keys first, from position S, and then join them to the cache.
    """
    start = cache["k"].shape[-2]
    q, k, v = _project(x, cache, p, num_heads)
    k, v = _join(cache, k, v)
    q = rope(q, start, base)
    k = rope(k, 0 if origin == "0" else start, base)
    return _read(q, k, v, x, p), {"k": k, "v": v}


def caches_unturned_keys(x, cache, p, num_heads, base=10000.0):
    """The keys are cached before they are turned, which is another convention.

    It works if every call turns all the keys afresh. Here the cached keys are turned already, so
    turn only the new ones, and cache them turned.
    """
    q, k, v = _project(x, cache, p, num_heads)
    k, v = _join(cache, k, v)
    q = rope(q, cache["k"].shape[-2], base)
    return _read(q, rope(k, 0, base), v, x, p), {"k": k, "v": v}


def turned_before_the_split(x, cache, p, num_heads, base=10000.0):
    """rope is applied before the heads are split.

    It then pairs features of different heads, and gives each head other speeds. Split first, so
    that the last axis is one head's d features.
    """
    groups, start = cache["k"].shape[-3:-1]
    q = _split(rope(x @ p["w_q"], start, base), num_heads)
    k = _split(rope(x @ p["w_k"], start, base), groups)
    v = _split(x @ p["w_v"], groups)
    return _finish(q, k, v, x, cache, p)


def base_ignored(x, cache, p, num_heads, base=10000.0, *, part: _Turned = "queries and keys"):
    """The {part} are turned with rope's default base.

    Weights suit only the base that they were trained with, and the chat model's is 100,000. Pass
    base on in both calls of rope.
    """
    start = cache["k"].shape[-2]
    q, k, v = _project(x, cache, p, num_heads)
    q = rope(q, start, base) if part == "keys" else rope(q, start)
    k = rope(k, start, base) if part == "queries" else rope(k, start)
    return _finish(q, k, v, x, cache, p)


def keys_split_like_queries(x, cache, p, num_heads, base=10000.0):
    """The keys and values are split into num_heads heads.

    Only the queries have that many. w_k and w_v make G heads, and G is cache["k"].shape[-3].
    """
    start = cache["k"].shape[-2]
    q = rope(_split(x @ p["w_q"], num_heads), start, base)
    k = rope(_split(x @ p["w_k"], num_heads), start, base)
    v = _split(x @ p["w_v"], num_heads)
    return _finish(q, k, v, x, cache, p)


def heads_tiled(x, cache, p, num_heads, base=10000.0):
    """The query heads take turns at the groups, which is another convention.

    They read the groups in the order 0, 1, 0, 1, and Llama's weights need 0, 0, 1, 1. Call
    grouped_attention, or copy the heads with np.repeat.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    copies = (num_heads // k.shape[-3], 1, 1)
    heads, _ = attention(q, np.tile(k, copies), np.tile(v, copies), _mask(q, k))
    return _output(heads, x, p), {"k": k, "v": v}


def caches_the_copies(x, cache, p, num_heads, base=10000.0):
    """The returned cache has a head for each query head.

    That gives up the memory that sharing saves, and the next call expects G heads. Return k and v
    as they were before they were repeated.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    copies = num_heads // k.shape[-3]
    k, v = np.repeat(k, copies, axis=-3), np.repeat(v, copies, axis=-3)
    return _read(q, k, v, x, p), {"k": k, "v": v}


def ignores_the_cache(x, cache, p, num_heads, base=10000.0):
    """The new tokens attend only to each other.

    The cache is all that they have of the earlier text. Join first, and attend over all S + T keys
    and values.
    """
    q, k, v = _turned(x, cache, p, num_heads, cache["k"].shape[-2], base)
    output = _read(q, k, v, x, p)
    k, v = _join(cache, k, v)
    return output, {"k": k, "v": v}


def newest_first(x, cache, p, num_heads, base=10000.0):
    """The new keys and values go in front of the cached ones.

    The mask takes column s to be position s, so it now hides the wrong keys. Put the cache first.
    """
    q, k, v = _turned(x, cache, p, num_heads, cache["k"].shape[-2], base)
    k = np.concatenate([k, cache["k"]], axis=-2)
    v = np.concatenate([v, cache["v"]], axis=-2)
    return _read(q, k, v, x, p), {"k": k, "v": v}


def cache_does_not_grow(x, cache, p, num_heads, base=10000.0):
    """The old cache is returned.

    This output is right, but later tokens will not find these. Return the joined keys and values.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    return _read(q, k, v, x, p), cache


def keeps_only_the_newest(x, cache, p, num_heads, base=10000.0):
    """The returned cache holds only the new tokens.

    This output is right, but later tokens need every key and value so far. Return the joined arrays.
    """
    q, k, v = _turned(x, cache, p, num_heads, cache["k"].shape[-2], base)
    keys, values = _join(cache, k, v)
    return _read(q, keys, values, x, p), {"k": k, "v": v}


def merged_by_reshape_alone(x, cache, p, num_heads, base=10000.0):
    """The heads are merged by a reshape alone.

    That happens to work for one token. With several, a row gets pieces of different tokens. Swap
    the axes -2 and -3 first, as merge_heads does.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    heads = grouped_attention(q, k, v, _mask(q, k))
    return heads.reshape(x.shape) @ p["w_o"], {"k": k, "v": v}


def no_output_projection(x, cache, p, num_heads, base=10000.0):
    """The output projection is missing.

    After merging the heads, multiply by p["w_o"].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    heads = grouped_attention(q, k, v, _mask(q, k))
    return heads.swapaxes(-2, -3).reshape(x.shape), {"k": k, "v": v}


def writes_into_the_cache(x, cache, p, num_heads, base=10000.0):
    """It changes the dict that it was given.

    The numbers are right, but the caller may want to continue the same text a second time. Return
    a new dict, and do not assign to cache["k"].
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    cache["k"], cache["v"] = k, v
    return _read(q, k, v, x, p), cache


def returns_output_alone(x, cache, p, num_heads, base=10000.0):
    """It returns the output without the cache.

    The next call needs the longer keys and values. Return the output and a dict of k and v.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    return _read(q, k, v, x, p)


def head_divided_by_g(x, cache, p, num_heads, base=10000.0):
    """The number of each query head is divided by G, the number of groups.

    Divide it by the number of heads in one group, which is H // G. The two agree only when H is G
    times G, as with 9 heads in 3 groups. Otherwise a head reads the wrong group, or one that does
    not exist. The groups are np.arange(H) // (H // G).
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    group = np.arange(num_heads) // k.shape[-3]
    heads, _ = attention(q, k[..., group, :, :], v[..., group, :, :], _mask(q, k))
    return _output(heads, x, p), {"k": k, "v": v}


def caches_keys_from_before_rope(x, cache, p, num_heads, base=10000.0):
    """The output is right, and the cache is wrong: its new keys are from before rope.

    The next call takes every cached key to be rotated already, so its scores would be wrong.
    Return the same joined keys that you attend over.
    """
    start = cache["k"].shape[-2]
    q, k, v = _project(x, cache, p, num_heads)
    keys, values = _join(cache, rope(k, start, base), v)
    output = _read(rope(q, start, base), keys, values, x, p)
    return output, {"k": np.concatenate([cache["k"], k], axis=-2), "v": values}


def softmax_overflows(x, cache, p, num_heads, base=10000.0):
    """Large scores overflow in exp.

    inf / inf is NaN, and in float32 a score of 89 is enough. Subtract each row's largest score
    first, or call grouped_attention, whose softmax does.
    """
    q, k, v = _joined(x, cache, p, num_heads, base)
    copies = num_heads // k.shape[-3]
    scores = q @ np.repeat(k, copies, axis=-3).swapaxes(-1, -2) / q.shape[-1] ** 0.5
    exps = np.exp(np.where(_mask(q, k), scores, -np.inf))
    heads = exps / exps.sum(axis=-1, keepdims=True) @ np.repeat(v, copies, axis=-3)
    return _output(heads, x, p), {"k": k, "v": v}
