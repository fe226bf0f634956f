from typing import Literal

from lessons_py.transformer import feed_forward, layer_norm, multi_head_attention, relu


def _attend(x, p, num_heads, mask):
    return multi_head_attention(x, x, p["attention"], num_heads, mask)


def _feed(x, p, activation):
    return feed_forward(x, p["feed_forward"], activation)


def _norm(x, p, number):
    return layer_norm(x, **p[f"norm{number}"])


def post_norm(x, p, num_heads, mask=None, activation=relu):
    """This is post-norm, another convention.

    norm(x + f(x)) is the original block. In pre-norm, the norm applies only to what the sublayer
    reads: x + f(norm(x)).
    """
    h = _norm(x + _attend(x, p, num_heads, mask), p, 1)
    return _norm(h + _feed(h, p, activation), p, 2)


def residuals_add_normed_input(x, p, num_heads, mask=None, activation=relu):
    """The residuals carry the normalised tokens.

    norm(x) + f(norm(x)) puts the norm back on the main path, which is what pre-norm avoids. It
    happens when you write x = layer_norm(x, ...). Give the normalised copy another name, and add to
    x.
    """
    x = _norm(x, p, 1)
    h = _norm(x + _attend(x, p, num_heads, mask), p, 2)
    return h + _feed(h, p, activation)


def first_residual_adds_normed_input(x, p, num_heads, mask=None, activation=relu):
    """The first residual carries the normalised tokens.

    That puts a norm on the main path. Attention reads the normalised copy, but its output is added
    to x itself.
    """
    x = _norm(x, p, 1)
    h = x + _attend(x, p, num_heads, mask)
    return h + _feed(_norm(h, p, 2), p, activation)


def second_residual_adds_normed_input(x, p, num_heads, mask=None, activation=relu):
    """The second residual carries the normalised tokens.

    That puts a norm on the main path. The feed-forward layer reads the normalised copy, but its
    output is added to the tokens from before that norm.
    """
    h = _norm(x + _attend(_norm(x, p, 1), p, num_heads, mask), p, 2)
    return h + _feed(h, p, activation)


def missing_first_residual(x, p, num_heads, mask=None, activation=relu):
    """The first residual connection, around attention, is missing.

    Each token is replaced by an average over the sequence. Add x to attention's output.
    """
    h = _attend(_norm(x, p, 1), p, num_heads, mask)
    return h + _feed(_norm(h, p, 2), p, activation)


def missing_second_residual(x, p, num_heads, mask=None, activation=relu):
    """The second residual connection, around the feed-forward layer, is missing.

    The block returns an update without the tokens that it belongs to. Add it to the result of the
    first add.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return _feed(_norm(h, p, 2), p, activation)


def missing_both_residuals(x, p, num_heads, mask=None, activation=relu):
    """Both residual connections are missing.

    Each sublayer overwrites the tokens, so there is no direct path through the block. Use x +
    f(norm(x)) for each.
    """
    h = _attend(_norm(x, p, 1), p, num_heads, mask)
    return _feed(_norm(h, p, 2), p, activation)


def second_residual_adds_block_input(x, p, num_heads, mask=None, activation=relu):
    """The second residual connection adds the block's input.

    That leaves attention's update off the main path. Add the feed-forward layer's output to the
    result of the first add.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return x + _feed(_norm(h, p, 2), p, activation)


def source_not_normed(x, p, num_heads, mask=None, activation=relu):
    """The keys and values are not normalised.

    Only the queries go through the norm, so the scores and the update grow with the tokens. Pass
    the normalised copy as both x and source.
    """
    h = x + multi_head_attention(_norm(x, p, 1), x, p["attention"], num_heads, mask)
    return h + _feed(_norm(h, p, 2), p, activation)


def feed_forward_reads_block_input(x, p, num_heads, mask=None, activation=relu):
    """The feed-forward layer reads the norm of the block's input.

    It then never sees what attention gathered. Some models do run the sublayers side by side, but
    here the second norm takes the result of the first add.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return h + _feed(_norm(x, p, 2), p, activation)


def norm_after_sublayer(x, p, num_heads, mask=None, activation=relu):
    """Each norm is applied to the sublayer's output.

    You have x + norm(f(x)), so the sublayer still reads tokens of any size. Normalise what goes in:
    x + f(norm(x)).
    """
    h = x + _norm(_attend(x, p, num_heads, mask), p, 1)
    return h + _norm(_feed(h, p, activation), p, 2)


def second_half_post_norm(x, p, num_heads, mask=None, activation=relu):
    """The second norm still follows its add.

    The first half is right. Move the second norm too: the feed-forward layer reads it, and the
    block ends with the add.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return _norm(h + _feed(h, p, activation), p, 2)


def norms_swapped(x, p, num_heads, mask=None, activation=relu):
    """The two norms are swapped.

    Each has its own weights. p["norm1"] comes before attention, and p["norm2"] before the feed-
    forward layer.
    """
    h = x + _attend(_norm(x, p, 2), p, num_heads, mask)
    return h + _feed(_norm(h, p, 1), p, activation)


def first_norm_reused(x, p, num_heads, mask=None, activation=relu):
    """norm1 is used twice.

    Each norm learns its own gamma and beta. Use p["norm2"] before the feed-forward layer.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return h + _feed(_norm(h, p, 1), p, activation)


def mask_ignored(x, p, num_heads, mask=None, activation=relu):
    """The mask is not used.

    Tokens can then read what should be hidden from them. Pass mask on to multi_head_attention.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, None)
    return h + _feed(_norm(h, p, 2), p, activation)


def activation_ignored(x, p, num_heads, mask=None, activation=relu):
    """The activation is always ReLU.

    Models such as GPT-2 need another. Pass activation on to feed_forward.
    """
    h = x + _attend(_norm(x, p, 1), p, num_heads, mask)
    return h + _feed(_norm(h, p, 2), p, relu)


def queries_not_normalised(x, p, num_heads, mask=None, activation=relu):
    """The queries are not normalised.

    Attention takes its queries from its first argument, and its keys and values from its second.
    Pass the normalised tokens as both.
    """
    h = x + multi_head_attention(x, _norm(x, p, 1), p["attention"], num_heads, mask)
    return h + _feed(_norm(h, p, 2), p, activation)


def residual_overwritten(
    x,
    p,
    num_heads,
    mask=None,
    activation=relu,
    *,
    around: Literal["attention", "the feed-forward layer", "each sublayer"] = "attention",
):
    """The residual connection around {around} is lost.

    There the sublayer's output is added to itself, and the tokens that went in are gone. That
    happens when the output is assigned to the variable that held them. Give the output a name of
    its own, and add it to the sublayer's input.
    """
    attended = _attend(_norm(x, p, 1), p, num_heads, mask)
    h = x + attended if around == "the feed-forward layer" else attended + attended
    fed = _feed(_norm(h, p, 2), p, activation)
    return h + fed if around == "attention" else fed + fed
