import numpy as np

from lessons_py.transformer import attention, causal_mask


def returns_its_input(x, cache, p, num_heads):
    """The token and the cache come back unchanged.

    Begin with the new key, x @ p["w_k"] + p["b_k"], and join it to cache["k"] along axis -2.
    """
    return x, cache


def ignores_the_cache(x, cache, p, num_heads):
    """The new token attends only to itself.

    The cache is all that it has of the earlier tokens. Attend over the longer keys and values.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(k), split_heads(v))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def cannot_see_itself(x, cache, p, num_heads):
    """The new token does not attend to itself.

    The causal mask lets a position see itself, and the first token has nothing else to see. Add
    the new key and value first, and then attend.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    k, v = split_heads(cache["k"]), split_heads(cache["v"])
    heads, _ = attention(split_heads(q), k, v)
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def cache_does_not_grow(x, cache, p, num_heads):
    """The old cache is returned.

    This output is right, but the next token will not find this one. Return the longer keys and
    values.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, cache


def keeps_only_the_newest(x, cache, p, num_heads):
    """The returned cache holds only the new token.

    This output is right, but the next token needs every key and value so far. Return the joined
    arrays.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": k, "v": v}


def newest_first(x, cache, p, num_heads):
    """The new token goes to the front of the cache, which is another convention.

    Attention does not notice the order, so the output is right. Here row t of the cache belongs to
    position t, so put the new row last.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([k, cache["k"]], axis=-2)
    values = np.concatenate([v, cache["v"]], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def projects_the_cache_again(x, cache, p, num_heads):
    """The cached rows are projected a second time.

    They are keys and values already, which is the work that the cache saves. Project x alone, and
    join afterwards.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    keys = np.concatenate([cache["k"], x], axis=-2) @ p["w_k"] + p["b_k"]
    values = np.concatenate([cache["v"], x], axis=-2) @ p["w_v"] + p["b_v"]
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def caches_the_raw_token(x, cache, p, num_heads):
    """The token joins the cache without being projected.

    The cache holds keys and values. Apply w_k and b_k for the one, and w_v and b_v for the other.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    keys = np.concatenate([cache["k"], x], axis=-2)
    values = np.concatenate([cache["v"], x], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def masks_as_first_position(x, cache, p, num_heads):
    """The query is masked as if it stood first.

    The top row of a causal mask shows only the oldest key. The new token is the bottom row, which
    shows every key, so use no mask.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    mask = causal_mask(keys.shape[-2])[:1]
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values), mask)
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def one_head(x, cache, p, num_heads):
    """The heads are not split.

    The cache is stored at full width, but attention still runs once for each head. Split q, k and
    v before you attend.
    """
    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    attended, _ = attention(q, keys, values)
    output = attended @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def split_by_reshape_alone(x, cache, p, num_heads):
    """The heads are split by a reshape alone.

    That happens to work for the one query, but it deals the cached tokens out among the heads.
    Reshape to (..., T, H, D/H), and then swap the axes -2 and -3.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-2], num_heads, -1, d)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def cache_split_into_heads(x, cache, p, num_heads):
    """The returned cache is split into heads, which is another convention.

    Many libraries store it so. Here the next call expects (..., T, D), so return k and v as they
    were before the split.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = split_heads(np.concatenate([cache["k"], k], axis=-2))
    values = split_heads(np.concatenate([cache["v"], v], axis=-2))
    heads, _ = attention(split_heads(q), keys, values)
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, {"k": keys, "v": values}


def no_output_projection(x, cache, p, num_heads):
    """The output projection is missing.

    After merging the heads, apply w_o and b_o, as multi_head_attention does.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape)
    return output, {"k": keys, "v": values}


def no_biases(x, cache, p, num_heads):
    """The biases are left out.

    Each of the four projections is x @ w + b.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"]
    k = x @ p["w_k"]
    v = x @ p["w_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"]
    return output, {"k": keys, "v": values}


def writes_into_the_cache(x, cache, p, num_heads):
    """It changes the dict that it was given.

    The numbers are right, but the caller may want to continue the same prompt a second time.
    Return a new dict, {"k": k, "v": v}, and do not assign to cache["k"].
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = cache["k"] = np.concatenate([cache["k"], k], axis=-2)
    values = cache["v"] = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    output = heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
    return output, cache


def returns_output_alone(x, cache, p, num_heads):
    """It returns the output without the cache.

    The next step needs the longer keys and values. Return output, {"k": k, "v": v}.
    """
    d = x.shape[-1] // num_heads

    def split_heads(a):
        return a.reshape(*a.shape[:-1], num_heads, d).swapaxes(-2, -3)

    q = x @ p["w_q"] + p["b_q"]
    k = x @ p["w_k"] + p["b_k"]
    v = x @ p["w_v"] + p["b_v"]
    keys = np.concatenate([cache["k"], k], axis=-2)
    values = np.concatenate([cache["v"], v], axis=-2)
    heads, _ = attention(split_heads(q), split_heads(keys), split_heads(values))
    return heads.swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
