"""Several attentions side by side, each on its own slice of the features."""

from .aliases import Array, Weights
from .dot_product_attention import attention


def split_heads(x: Array, num_heads: int) -> Array:
    """(..., T, D) -> (..., H, T, D/H)"""
    sliced = x.reshape((*x.shape[:-1], num_heads, x.shape[-1] // num_heads))
    return sliced.swapaxes(-2, -3)


def merge_heads(x: Array) -> Array:
    """(..., H, T, D/H) -> (..., T, D)"""
    by_token = x.swapaxes(-2, -3)
    return by_token.reshape((*by_token.shape[:-2], x.shape[-3] * x.shape[-1]))


def multi_head_attention(
    x: Array, source: Array, p: Weights, num_heads: int, mask: Array | None = None
) -> Array:
    """Queries come from x. Keys and values come from source."""
    q = split_heads(x @ p["w_q"] + p["b_q"], num_heads)  # (..., H, T, D/H)
    k = split_heads(source @ p["w_k"] + p["b_k"], num_heads)  # (..., H, S, D/H)
    v = split_heads(source @ p["w_v"] + p["b_v"], num_heads)  # (..., H, S, D/H)
    heads, _ = attention(q, k, v, mask)  # (..., H, T, D/H)
    return merge_heads(heads) @ p["w_o"] + p["b_o"]  # (..., T, D)
