"""The encoder block, in both orders of the norm, and the stack of blocks."""

from .activations import relu
from .aliases import Activation, Array, Weights
from .feed_forward_layers import feed_forward
from .multi_head import multi_head_attention
from .norm import add_and_norm, layer_norm


def encoder_block(
    x: Array, p: Weights, num_heads: int, mask: Array | None = None, activation: Activation = relu
) -> Array:
    """Attention, Add & Norm, feed-forward, Add & Norm. The shape stays (..., T, D)."""
    attended = multi_head_attention(x, x, p["attention"], num_heads, mask)
    x = add_and_norm(x, attended, p["norm1"])
    transformed = feed_forward(x, p["feed_forward"], activation)
    return add_and_norm(x, transformed, p["norm2"])


def pre_norm_block(
    x: Array, p: Weights, num_heads: int, mask: Array | None = None, activation: Activation = relu
) -> Array:
    """The same parts, with each norm before its sublayer and off the residual path."""
    normed = layer_norm(x, p["norm1"]["gamma"], p["norm1"]["beta"])
    x = x + multi_head_attention(normed, normed, p["attention"], num_heads, mask)
    normed = layer_norm(x, p["norm2"]["gamma"], p["norm2"]["beta"])
    return x + feed_forward(normed, p["feed_forward"], activation)


def encoder(
    x: Array,
    blocks: list[Weights],
    num_heads: int,
    mask: Array | None = None,
    activation: Activation = relu,
) -> Array:
    """Pass x through each block in turn. Every block has its own weights."""
    for p in blocks:
        x = encoder_block(x, p, num_heads, mask, activation)
    return x
