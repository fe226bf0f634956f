"""How the paper's parts are drawn in a live diagram. The blocks' drawing.py files share these."""

import numpy as np

from lessons_py.course.attention_weights import last_attention_weights
from lessons_py.course.registry import Function
from lessons_py.exercises.inputs import Draw
from lessons_py.tracing.declaration import Box, Call, Drawing
from lessons_py.transformer import feed_forward, gelu, layer_norm, multi_head_attention

T, S, D, H, F = 5, 3, 8, 2, 12
ABOUT = f"{T} tokens, D = {D}, {H} heads"


def _attention_used(call: Call) -> str:
    _, _, p, _, mask = call.args
    return f"{call.name_of(p['w_q'])} and {'no mask' if mask is None else 'a mask'}"


ATTENTION = Box(
    multi_head_attention,
    lambda call: "Self-attention" if call.sources == 1 else "Cross-attention",
    "attention",
    _attention_used,
    is_sublayer=True,
    arrows=("Q", "K, V"),
    heads=lambda call: last_attention_weights("multi_head_attention", *call.args),
)
FEED_FORWARD = Box(
    feed_forward,
    "Feed-forward",
    "feed-forward",
    lambda call: f"the activation {getattr(call.args[2], '__name__', '?')}",
    is_sublayer=True,
)
LAYER_NORM = Box(layer_norm, "Layer norm", "norm", lambda call: call.name_of(call.args[1]))
PARTS = (ATTENTION, FEED_FORWARD, LAYER_NORM)


def encoder_drawing(reference: Function) -> Drawing:
    """For a block that is called as block(x, p, num_heads, mask, activation)."""
    draw = Draw(1)
    inputs, p = {"x": draw.array(1, T, D)}, draw.encoder_block(D, F)
    mask = (np.arange(T) < T - 1).reshape(1, 1, 1, T)
    about = f"{ABOUT}, GELU, and a mask that hides the last token"
    return Drawing(reference, PARTS, about, inputs, p, (H, mask, gelu))
