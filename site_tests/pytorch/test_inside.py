"""Each kind of figure in the lesson on the residual stream, against `transformers`. -s prints the gaps.

Their model runs twice. With our rounded weights, only float32's own errors may be left, which shows
that we compute the same thing. With the original weights, the gap is what rounding to 8 bits costs.
"""

import numpy as np
import pytest
import torch
import transformers

from lessons_py import inside
from lessons_py.transformer import cross_entropy, induction_score, logit_lens, softmax
from site_tests.support.binding import bind
from site_tests.support.checkpoints import REAL, installed

PROMPT = "Paris is in France, and Rome is in"
PERIOD = 12
REPEATED = inside.repeated_tokens(np.random.default_rng(0), PERIOD)
SKIPPED = [0, 1, 11, 14, 29]
HEADS_OFF = [[], [(17, 3), (17, 4), (17, 5), (18, 6), (18, 7), (23, 2)], [(0, 0), (9, 4), (29, 8)]]

# The largest gap that is allowed with the original weights. Lengths are compared by their ratio.
TOLERANCES = {
    "length of the stream": 0.02,
    "length of an update": 0.1,
    "length of a value": 0.1,
    "the lens's probabilities": 0.15,
    "loss with a block skipped": 0.05,
    "attention weights": 0.1,
    "weight on the first token": 0.03,
    "induction scores": 0.03,
    "loss with heads off": 0.1,
}
WITH_THE_SAME_WEIGHTS = 1e-4


def figures(ids, streams, updates, values, lens, weights, repeated_weights, skipped, heads_off):
    """In the order of TOLERANCES."""
    found = [
        *(np.log(np.linalg.norm(each, axis=-1)) for each in (streams, updates, values)),
        softmax(lens),
        [cross_entropy(logits[:-1], ids[1:]) for logits in skipped],
        weights,
        weights[:, :, 1:, 0].mean(axis=-1),
        induction_score(repeated_weights, PERIOD),
        [cross_entropy(logits[PERIOD:-1], REPEATED[PERIOD + 1 :]) for logits in heads_off],
    ]
    return dict(zip(TOLERANCES, map(np.asarray, found), strict=True))


@pytest.fixture(scope="module", params=REAL)
def smol(request, tmp_path_factory):
    with installed(request.param, tmp_path_factory.mktemp("llama")) as (checkpoint, _):
        yield checkpoint.glue(bind())


@pytest.fixture(scope="module")
def ours(smol):
    ids, p = inside.encode(smol, PROMPT), smol.weights
    streams, seen = inside.streams(smol, p["table"][ids], p["blocks"]), inside.sublayers(smol, ids)
    later = [inside.streams(smol, streams[n], p["blocks"][n + 1 :])[-1] for n in SKIPPED]
    return figures(
        ids,
        streams,
        seen.updates,
        seen.values,
        logit_lens(streams.reshape(-1, streams.shape[-1]), p),
        seen.weights,
        inside.sublayers(smol, REPEATED).weights,
        [logit_lens(stream, p) for stream in later],
        [inside.logits(smol, REPEATED, inside.without_heads(p, heads)) for heads in HEADS_OFF],
    )


def their_figures(smol, model):
    """By PyTorch's hooks, which share no code or method with `inside`."""
    layers, ids = model.model.layers, smol.encode(PROMPT)

    def run(ids, hooks=()):
        out = model(torch.tensor([ids.tolist()]), output_attentions=True)
        for hook in hooks:
            hook.remove()
        return out

    def silence(block, head):
        is_on = torch.arange(model.config.hidden_size) // 64 != head
        return layers[block].self_attn.o_proj.register_forward_pre_hook(lambda _, x: x[0] * is_on)

    def skip(block):
        return layers[block].register_forward_hook(lambda _, given, _result: given[0])

    streams, updates, values = [], [], []
    hooks = [
        part.register_forward_hook(lambda _, _given, result, kept=kept: kept.append(result[0]))
        for kept, parts in [
            (streams, [model.model.embed_tokens, *layers]),
            (updates, [part for each in layers for part in (each.self_attn.o_proj, each.mlp)]),
            (values, [each.self_attn.v_proj for each in layers]),
        ]
        for part in parts
    ]
    out = run(ids, hooks)
    return figures(
        ids,
        torch.stack(streams).numpy(),
        torch.stack(updates).unflatten(0, (-1, 2)).numpy(),
        torch.stack(values).unflatten(-1, (-1, 64)).transpose(1, 2).numpy(),
        model.lm_head(model.model.norm(torch.cat(streams))).numpy(),
        torch.cat(out.attentions).numpy(),
        torch.cat(run(REPEATED).attentions).numpy(),
        [run(ids, [skip(n)]).logits[0].numpy() for n in SKIPPED],
        [run(REPEATED, [silence(*h) for h in heads]).logits[0].numpy() for heads in HEADS_OFF],
    )


def round_like_ours(smol, model):
    p = smol.weights
    model.lm_head.weight.copy_(torch.tensor(np.asarray(p["table"])))  # tied to their table
    for layer, block in zip(model.model.layers, p["blocks"], strict=True):
        for module, part in [(layer.self_attn, "attention"), (layer.mlp, "feed_forward")]:
            for name, w in block[part].items():
                linear = getattr(module, f"{name.removeprefix('w_')}_proj")
                linear.weight.copy_(torch.tensor(np.asarray(w.T)))


@pytest.fixture(scope="module")
def theirs(smol):
    """Their figures with the original weights, and with ours."""
    model = transformers.LlamaForCausalLM.from_pretrained(
        smol.checkpoint.repository,
        revision=smol.checkpoint.revision,
        dtype=torch.float32,
        attn_implementation="eager",
    ).requires_grad_(False)
    original = their_figures(smol, model)
    round_like_ours(smol, model)
    return original, their_figures(smol, model)


@pytest.mark.parametrize("kind", TOLERANCES)
def test_a_figure_differs_from_theirs_only_by_the_rounding_of_the_weights(kind, smol, ours, theirs):
    assert ours[kind].shape == theirs[0][kind].shape
    original, rounded = (np.abs(ours[kind] - each[kind]).max() for each in theirs)
    print(f"\n{kind}: off by {original:.3f}, and by {rounded:.0e} with the same weights")
    assert rounded < WITH_THE_SAME_WEIGHTS
    if smol.checkpoint.is_default:  # the tolerances are for the figures that the lesson shows
        assert original < TOLERANCES[kind]


def test_the_lens_mostly_writes_the_same_tokens_as_with_the_original_weights(ours, theirs):
    kind = "the lens's probabilities"
    same = ours[kind].argmax(axis=-1) == theirs[0][kind].argmax(axis=-1)
    print(f"\nthe same token in {same.sum()} of {same.size} squares")
    assert same.mean() >= 0.95
