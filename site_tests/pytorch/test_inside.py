"""The lesson's figures, the hook points and the changes, against `transformers`. -s prints the gaps.

Their model runs twice. With our rounded weights, only float32's own errors may be left, which shows
that we compute the same thing. With the original weights, the gap is what rounding to 8 bits costs.
"""

from collections import defaultdict
from functools import partial
from unittest import mock

import numpy as np
import pytest
import torch
import transformers
from transformers.models.llama import modeling_llama

from lessons_py import inside
from lessons_py.models.llama.hooked_pass import hook_points
from lessons_py.transformer import cross_entropy, induction_score, logit_lens, softmax
from site_tests.support.binding import bind
from site_tests.support.checkpoints import REAL, installed
from site_tests.support.exploring import parts_of, unpacked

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
POINTS = [point.replace(".0.", ".*.") for point in hook_points(1)]  # may be absent
CHANGES = ["head off", "block skipped", "residual cut", "patch", "steering"]
OTHER = "Paris is in France, and Tokyo is in"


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


def run_once(model, ids, hooks=()):
    out = model(torch.tensor([ids.tolist()]), output_attentions=True, output_hidden_states=True)
    for hook in hooks:
        hook.remove()
    return out


def silence(model, block, head):
    is_on = torch.arange(model.config.hidden_size) // 64 != head
    projection = model.model.layers[block].self_attn.o_proj
    return projection.register_forward_pre_hook(lambda _, x: x[0] * is_on)


def skip(model, block):
    return model.model.layers[block].register_forward_hook(lambda _, given, _result: given[0])


def their_figures(smol, model):
    """By PyTorch's hooks, which share no code or method with `inside`."""
    layers, ids, run = model.model.layers, smol.encode(PROMPT), partial(run_once, model)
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
        [run(ids, [skip(model, n)]).logits[0].numpy() for n in SKIPPED],
        [
            run(REPEATED, [silence(model, *h) for h in heads]).logits[0].numpy()
            for heads in HEADS_OFF
        ],
    )


def their_activations(model, ids):
    """Every hook point. RoPE and softmax are not modules, so their calls are watched."""
    kept, hooks = defaultdict(list), []

    def split(x):
        return x.unflatten(-1, (-1, 64)).transpose(0, 1)

    def watch(module, before=(), after=(), shape=lambda x: x):
        def keep(_, given, result):
            for name in before:
                kept[name].append(shape(given[0][0]))
            for name in after:
                kept[name].append(shape(result[0]))

        hooks.append(module.register_forward_hook(keep))

    def rope(*given, real=modeling_llama.apply_rotary_pos_emb):
        rotated = real(*given)
        for name, x in zip("qk", rotated, strict=True):
            kept[f"attention.{name}"].append(x[0])
        return rotated

    def watched_softmax(scores, real=torch.nn.functional.softmax, **options):
        kept["attention.scores"].append(scores[0].masked_fill(scores[0] < -1e30, -torch.inf))
        return real(scores, **options)

    watch(model.model.embed_tokens, after=["embedding"])
    watch(model.lm_head, ["normed"], ["logits"])
    for layer in model.model.layers:
        attention, mlp, norm = layer.self_attn, layer.mlp, layer.post_attention_layernorm
        watch(layer.input_layernorm, ["attention.residual"], ["attention.normed"])
        watch(attention.v_proj, after=["attention.v"], shape=split)
        watch(attention.o_proj, ["attention.heads"], shape=split)
        watch(attention.o_proj, after=["attention.update"])
        watch(norm, ["middle", "feed_forward.residual"], ["feed_forward.normed"])
        watch(mlp.act_fn, after=["feed_forward.gate"])
        watch(mlp.up_proj, after=["feed_forward.up"])
        watch(mlp.down_proj, ["feed_forward.hidden"], ["feed_forward.update"])
        watch(layer, after=["stream"])
    with (
        mock.patch.object(modeling_llama, "apply_rotary_pos_emb", rope),
        mock.patch.object(torch.nn.functional, "softmax", watched_softmax),
    ):
        out = run_once(model, ids, hooks)
    kept["attention.weights"] = [weights[0] for weights in out.attentions]
    found = {point: torch.stack(kept[point.removeprefix("blocks.*.")]).numpy() for point in POINTS}
    return {point: x if "*" in point else x[0] for point, x in found.items()}


def our_changes(smol):
    """The logits after each of CHANGES."""
    other = smol.activations(smol.encode(OTHER), "blocks.*.stream")

    def switch_off(heads):
        heads[4] = 0

    def patch(stream):
        stream[6] = other[10, 6]

    hooks = [
        {"blocks.23.attention.heads": switch_off},
        {f"blocks.11.{part}.update": np.zeros_like for part in ("attention", "feed_forward")},
        {"blocks.28.feed_forward.residual": np.zeros_like},
        {"blocks.10.stream": patch},
        {"blocks.15.stream": lambda x: x + other[15, 1:].mean(axis=0) / 2},
    ]
    return [smol.hooked(each).logits(smol.encode(PROMPT)) for each in hooks]


def their_changes(smol, model):
    layers, updates = model.model.layers, []
    other = torch.cat(run_once(model, smol.encode(OTHER)).hidden_states[1:])
    is_patched = (torch.arange(other.shape[1]) == 6)[:, None]

    def after(module, change):
        return module.register_forward_hook(lambda _, _given, result: change(result))

    hooks = [
        lambda: [silence(model, 23, 4)],
        lambda: [skip(model, 11)],
        lambda: [after(layers[28].mlp, updates.append), after(layers[28], lambda _: updates[0])],
        lambda: [after(layers[10], lambda x: torch.where(is_patched, other[10], x))],
        lambda: [after(layers[15], lambda x: x + other[15, 1:].mean(dim=0) / 2)],
    ]
    return [run_once(model, smol.encode(PROMPT), each()).logits[0].numpy() for each in hooks]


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
    """Their figures, activations and changed logits: with the original weights, and with ours."""
    model = transformers.LlamaForCausalLM.from_pretrained(
        smol.checkpoint.repository,
        revision=smol.checkpoint.revision,
        dtype=torch.float32,
        attn_implementation="eager",
    ).requires_grad_(False)

    def results():
        changes = dict(zip(CHANGES, their_changes(smol, model), strict=True))
        return their_figures(smol, model) | their_activations(model, smol.encode(PROMPT)) | changes

    original = results()
    round_like_ours(smol, model)
    return original, results()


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


def relative_gaps(found, expected):
    """For each vector, so that the sink's huge ones hide no others."""
    assert found.shape == expected.shape
    np.testing.assert_array_equal(np.isinf(found), np.isinf(expected))
    found, expected = (np.nan_to_num(each, neginf=0) for each in (found, expected))
    return np.linalg.norm(found - expected, axis=-1) / np.linalg.norm(expected, axis=-1)


def test_each_hook_point_holds_their_activation(smol, theirs):
    for point, found in zip(POINTS, smol.activations(smol.encode(PROMPT), *POINTS), strict=True):
        original, rounded = (relative_gaps(found, each[point]) for each in theirs)
        print(
            f"\n{point}: off by {original.mean():.1%} on average, {rounded.max():.0e} at most with the same weights"
        )
        assert rounded.max() < 1e-3, point
        if smol.checkpoint.is_default:
            assert original.mean() < 0.1, point


def test_each_kind_of_change_gives_the_logits_that_their_hooks_give(smol, theirs):
    for kind, found in zip(CHANGES, our_changes(smol), strict=True):
        rounded, size = (abs(found - theirs[1][each]).max() for each in (kind, "logits"))
        original = abs(softmax(found) - softmax(theirs[0][kind])).max()
        print(
            f"\n{kind}: a probability is off by {original:.3f}, and a logit by {rounded:.0e} with the same weights"
        )
        assert rounded < 1e-3 < 0.5 < size, kind
        if smol.checkpoint.is_default:
            assert original < 0.1, kind


def test_the_explorer_shows_their_numbers(smol, theirs):
    asked, same = {"model": smol.name, "sentence": PROMPT}, theirs[1]
    [stage] = parts_of(["stage", 23], **asked)
    assert len(stage) > 15
    wholes = parts_of(*(["whole", 23, name] for name in stage), **asked)
    for name, shown in zip(stage, wholes, strict=True):
        assert relative_gaps(unpacked(shown), same[f"blocks.*.{name}"][23]).max() < 2e-3, name
    off = {"kind": "head", "block": 23, "sublayer": "attention", "head": 4}
    [overview] = parts_of(["overview"], changes=[off], **asked)
    for name, kind in ("before", "logits"), ("probability", CHANGES[0]):
        shown = {each["id"]: each[name] for each in overview["next"]}
        np.testing.assert_allclose([*shown.values()], softmax(same[kind][-1])[[*shown]], rtol=2e-3)
