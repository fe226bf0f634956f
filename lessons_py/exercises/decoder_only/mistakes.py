from lessons_py.transformer import (
    causal_mask,
    embed,
    encoder_block,
    gelu,
    layer_norm,
    pre_norm_block,
    relu,
    softmax,
)

SIMULATED = ("blocks_not_chained",)  # their code only imitates the bug


def _stack(x, blocks, num_heads, block=pre_norm_block, mask=causal_mask, activation=gelu):
    for p in blocks:
        x = block(x, p, num_heads, mask(x.shape[-2]), activation)
    return x


def _norm(x, p):
    return layer_norm(x, p["norm"]["gamma"], p["norm"]["beta"])


def _logits(ids, p, num_heads, **changes):
    x = _stack(embed(ids, p["table"]), p["blocks"], num_heads, **changes)
    return _norm(x, p) @ p["table"].T


def only_embeds(ids, p, num_heads):
    """The ids are embedded, and nothing more.

    Begin with a loop over p["blocks"] that passes the tokens through pre_norm_block.
    """
    return embed(ids, p["table"])


def no_causal_mask(ids, p, num_heads):
    """There is no causal mask, so this is an encoder.

    Each position can see the token that it must predict, and training would teach it to copy. Give
    causal_mask(T) to every block.
    """
    return _logits(ids, p, num_heads, mask=lambda length: None)


def mask_transposed(ids, p, num_heads):
    """Each position sees the later tokens, and not the earlier ones.

    The mask is the wrong way round. Rows are queries, and True means "may attend", so the lower
    triangle must be True.
    """
    return _logits(ids, p, num_heads, mask=lambda length: causal_mask(length).T)


def relu_for_gelu(ids, p, num_heads):
    """The blocks use ReLU, which is another convention.

    It is the paper's choice and pre_norm_block's default. This model follows GPT-2, so pass
    activation=gelu.
    """
    return _logits(ids, p, num_heads, activation=relu)


def post_norm_blocks(ids, p, num_heads):
    """The blocks are post-norm, which is another convention.

    encoder and encoder_block normalise after each add, as the paper does. This model follows
    GPT-2, so call pre_norm_block.
    """
    return _logits(ids, p, num_heads, block=encoder_block)


def no_final_norm(ids, p, num_heads):
    """The final norm is missing.

    Pre-norm blocks only ever add to the tokens, so the logits would grow with the depth. Apply
    layer_norm with p["norm"] after the last block.
    """
    return _stack(embed(ids, p["table"]), p["blocks"], num_heads) @ p["table"].T


def final_norm_inside_loop(ids, p, num_heads):
    """The final norm is applied after every block.

    That puts a norm back on the residual path, which pre-norm keeps clear. Apply it once, after
    the loop.
    """
    x = embed(ids, p["table"])
    for block in p["blocks"]:
        x = _norm(_stack(x, [block], num_heads), p)
    return x @ p["table"].T


def blocks_not_chained(ids, p, num_heads):
    """Only the last block counts.

    Each block must read the output of the one before. In the loop, assign the result back to the
    name that you pass in.
    """
    return _logits(ids, p | {"blocks": p["blocks"][-1:]}, num_heads)


def no_positions(ids, p, num_heads):
    """The ids are only looked up in the table.

    Use embed(ids, table), which also scales the rows by √D and adds the positions.
    """
    return _norm(_stack(p["table"][ids], p["blocks"], num_heads), p) @ p["table"].T


def no_output_layer(ids, p, num_heads):
    """These are the final tokens, not the logits.

    Each position still has D features, and it needs V scores. Multiply by the transposed table.
    """
    return _norm(_stack(embed(ids, p["table"]), p["blocks"], num_heads), p)


def returns_probabilities(ids, p, num_heads):
    """It returns probabilities, which is another convention.

    Here the caller applies softmax, because the loss is more accurate when it starts from logits.
    Leave it out.
    """
    return softmax(_logits(ids, p, num_heads))


def last_position_only(ids, p, num_heads):
    """Only the last position is scored.

    That is enough to generate a token, but training learns from the prediction at every position.
    Return all T rows.
    """
    return _logits(ids, p, num_heads)[..., -1, :]
