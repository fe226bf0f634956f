import numpy as np

from lessons_py.transformer import attention

SIMULATED = ("scores_not_scaled", "scaled_by_d_model")  # their code only imitates the bug


def _split(x, h):
    return x.reshape(*x.shape[:-1], h, -1).swapaxes(-2, -3)


def _merge(x):
    return x.swapaxes(-2, -3).reshape(*x.shape[:-3], x.shape[-2], -1)


def _split_by_reshape(x, h):
    return x.reshape(*x.shape[:-2], h, x.shape[-2], -1)


def _merge_by_reshape(x):
    return x.reshape(*x.shape[:-3], x.shape[-2], -1)


def _heads(x, source, p, h, mask, split=_split, gain=1):
    q = split(x @ p["w_q"] + p["b_q"], h)
    k = split(source @ p["w_k"] + p["b_k"], h)
    v = split(source @ p["w_v"] + p["b_v"], h)
    return attention(q * gain, k, v, mask)[0]


def _layer(x, source, p, h, mask, split=_split, merge=_merge, gain=1):
    return merge(_heads(x, source, p, h, mask, split, gain)) @ p["w_o"] + p["b_o"]


def scaled_by_d_model(x, source, p, num_heads, mask=None):
    """The scores are divided by √D, the root of the full width.

    A head's dot product adds up only D/H terms, so this makes its weights too even. Divide by the
    root of one head's width, D/H.
    """
    return _layer(x, source, p, num_heads, mask, gain=num_heads**-0.5)


def scores_not_scaled(x, source, p, num_heads, mask=None):
    """The scores are not scaled.

    In a wide head they grow large, and softmax puts nearly all the weight on one key. Divide them
    by the root of D/H, or call attention, which does that for you.
    """
    return _layer(x, source, p, num_heads, mask, gain=(x.shape[-1] / num_heads) ** 0.5)


def scaled_twice(x, source, p, num_heads, mask=None):
    """The scores are scaled twice.

    attention already divides by the root of a head's width. Pass it the queries as they are.
    """
    return _layer(x, source, p, num_heads, mask, gain=(x.shape[-1] / num_heads) ** -0.5)


def split_by_reshape_alone(x, source, p, num_heads, mask=None):
    """The heads are split by a reshape alone.

    The shape is right, but head 0 gets all of the first tokens, where it should get a part of every
    token. Reshape to (..., T, H, D/H), then swap the T and H axes.
    """
    return _layer(x, source, p, num_heads, mask, split=_split_by_reshape)


def merged_without_swapping_back(x, source, p, num_heads, mask=None):
    """The heads are merged without swapping the axes back.

    Each output row is then made of pieces of different tokens. Swap (..., H, T, D/H) back to
    (..., T, H, D/H) before you reshape.
    """
    return _layer(x, source, p, num_heads, mask, merge=_merge_by_reshape)


def axes_never_swapped(x, source, p, num_heads, mask=None):
    """The heads are split and merged by reshapes alone.

    The two undo each other, but in between each head holds the wrong pieces. Reshape to
    (..., T, H, D/H) and swap T with H. After attention, swap them back and then reshape.
    """
    return _layer(x, source, p, num_heads, mask, _split_by_reshape, _merge_by_reshape)


def interleaved_heads(x, source, p, num_heads, mask=None):
    """Each head takes every H-th feature, which is another convention.

    A model could be trained that way, but weights from PyTorch would not fit. Give each head
    neighbouring features: reshape to (..., T, H, D/H), not (..., T, D/H, H).
    """

    def split(a, h):
        return np.moveaxis(a.reshape(*a.shape[:-1], -1, h), -1, -3)

    def merge(a):
        return np.moveaxis(a, -3, -1).reshape(x.shape)

    return _layer(x, source, p, num_heads, mask, split, merge)


def one_wide_head(x, source, p, num_heads, mask=None):
    """There is only one head.

    All D features share one set of attention weights. Split q, k and v into num_heads heads before
    you attend.
    """
    return _layer(x, source, p, 1, mask)


def no_output_projection(x, source, p, num_heads, mask=None):
    """The last projection is missing.

    Merging only lays the heads side by side. To combine what they found, multiply by w_o and add
    b_o.
    """
    return _merge(_heads(x, source, p, num_heads, mask))


def no_biases(x, source, p, num_heads, mask=None):
    """The biases are not added.

    Some models do without them, but this one has four. Each projection is x @ w + b.
    """
    return _layer(x, source, p | {f"b_{part}": 0 for part in "qkvo"}, num_heads, mask)


def source_ignored(x, source, p, num_heads, mask=None):
    """The keys and values come from x.

    That works only in self-attention, where source is x. Project x to the queries, and source to
    the keys and values.
    """
    return _layer(x, x, p, num_heads, mask)


def mask_ignored(x, source, p, num_heads, mask=None):
    """The mask is not used.

    Queries can read keys that should be hidden from them. Pass the mask on to attention.
    """
    return _layer(x, source, p, num_heads, None)


def mask_inverted(x, source, p, num_heads, mask=None):
    """The mask is the wrong way round.

    Here True means "may attend". Pass the mask to attention as it is.
    """
    return _layer(x, source, p, num_heads, None if mask is None else ~mask)


def needs_one_batch_axis(x, source, p, num_heads, mask=None):
    """It works only with exactly one batch axis.

    x may be (T, D), (B, T, D) or have more axes still. Keep the leading ones with *x.shape[:-1],
    and count from the right: swapaxes(-2, -3).
    """
    _batch, _tokens, _features = x.shape
    return _layer(x, source, p, num_heads, mask)


def needs_no_batch_axis(x, source, p, num_heads, mask=None):
    """It works only without a batch.

    x may have batch axes before (T, D). Keep them with *x.shape[:-1], and count from the right:
    swapaxes(-2, -3).
    """
    _tokens, _features = x.shape
    return _layer(x, source, p, num_heads, mask)


def returns_x(x, source, p, num_heads, mask=None):
    """x comes back unchanged.

    Begin with the three projections. The queries are x @ p["w_q"] + p["b_q"].
    """
    return x


def first_mask_for_every_head(x, source, p, num_heads, mask=None):
    """Every head gets the first head's mask.

    A mask may differ from head to head. Broadcast it to (..., H, T, S) before you take a head's
    part, or call attention once for all the heads and pass the mask as it is.
    """
    if mask is not None and mask.ndim > 2:
        mask = mask[..., :1, :, :]
    return _layer(x, source, p, num_heads, mask)


def adds_residual(x, source, p, num_heads, mask=None):
    """x is added to the result.

    The block around this layer does that, so x would be added twice. Return the projected heads
    alone.
    """
    return x + _layer(x, source, p, num_heads, mask)
