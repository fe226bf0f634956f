"""The reference Llama and each packed checkpoint, against live `transformers`. -s prints the figures."""

import copy
import json

import numpy as np
import pytest
import torch
import transformers

from lessons_py import transformer as course
from lessons_py.models.llama.packer import check_config, read_checkpoint
from lessons_py.models.llama.weights import nested
from site_tests.support.binding import bind
from site_tests.support.chat_texts import PROSE, TEXTS, divergence
from site_tests.support.checkpoints import REAL, installed

SYSTEM = {"role": "system", "content": "Answer in one word."}
QUESTION = {"role": "user", "content": "What is the capital of France?"}
CONVERSATIONS = [
    [QUESTION],
    [SYSTEM, QUESTION],
    [{"role": "system", "content": ""}, {"role": "user", "content": ""}],
    [
        QUESTION,
        {"role": "assistant", "content": "\n Paris. "},
        {"role": "user", "content": "1<2 🙂"},
    ],
    [QUESTION, SYSTEM],
]


@pytest.fixture(scope="module", params=["tiny", *REAL])
def source(request, tmp_path_factory):
    """A checkpoint, and the folder of its files."""
    with installed(request.param, tmp_path_factory.mktemp("llama")) as found:
        yield found


@pytest.fixture(scope="module")
def model(source):
    return source[0].glue(bind())


@pytest.fixture(scope="module")
def theirs(source):
    return transformers.LlamaForCausalLM.from_pretrained(
        source[1], dtype=torch.float32
    ).requires_grad_(False)


def test_the_pinned_sizes_are_those_of_config_json(model, theirs):
    check_config(model.checkpoint.config, json.loads(theirs.config.to_json_string(False)))


def logits_of(model, ids):
    return model(torch.tensor([ids.tolist()])).logits[0].numpy()


def test_in_float64_the_reference_differs_only_by_their_float32_steps(
    source, model, theirs, monkeypatch
):
    """Even in a float64 model, their norms and their rotary angles are computed in float32."""
    ids = model.encode(PROSE)[:40]
    config, heads, base = model.checkpoint.config, model.num_heads, model.base
    p = nested((name, w.astype(float)) for name, w in read_checkpoint(source[1], config))
    ours, _ = course.llama(ids, course.init_caches(p["blocks"], heads), p, heads, base)
    double = copy.deepcopy(theirs).double()
    as_it_is = np.abs(ours - logits_of(double, ids)).max()

    # With those steps in float64 too, only float64's own rounding is left.
    half = config.head_dim // 2
    double.model.rotary_emb.inv_freq = base ** (-torch.arange(half, dtype=torch.float64) / half)
    monkeypatch.setattr(torch, "float32", torch.float64)
    monkeypatch.setattr(torch, "float", torch.float64)
    monkeypatch.setattr(torch.Tensor, "float", torch.Tensor.double)
    widened = np.abs(ours - logits_of(double, ids)).max()
    print(f"\nlargest logit {np.abs(ours).max():.0f}, off by {as_it_is:.1e}, widened {widened:.1e}")
    assert as_it_is < 1e-4
    assert widened < 1e-10


def test_the_8_bit_model_is_close_to_float32(model, theirs):
    divergences, agreements = [], []
    for text in TEXTS.values():
        ids = model.encode(text)[: model.context]
        exact, rounded = logits_of(theirs, ids), model.logits(ids)
        divergences += divergence(exact, rounded).tolist()
        agreements += (exact.argmax(-1) == rounded.argmax(-1)).tolist()
    print(f"\n{len(agreements)} tokens, KL {np.mean(divergences):.4f}, {np.mean(agreements):.1%}")
    assert len(agreements) >= 1000
    assert np.mean(divergences) <= 0.005
    assert np.mean(agreements) >= 0.95


@pytest.mark.parametrize("name", REAL)
def test_the_template_is_the_models_own(name, tmp_path):
    with installed(name, tmp_path) as (checkpoint, _):
        ours = checkpoint.glue(bind())
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            checkpoint.repository, revision=checkpoint.revision
        )
        for messages in CONVERSATIONS:
            text = tokenizer.apply_chat_template(
                messages, add_generation_prompt=True, tokenize=False
            )
            assert course.chat_template(messages) == text
            assert ours.prompt(messages).tolist() == tokenizer(text)["input_ids"]


def test_a_greedy_reply_is_theirs(model, theirs):
    prompt = model.prompt([QUESTION]).tolist()
    written = theirs.generate(torch.tensor([prompt]), max_new_tokens=20, do_sample=False)
    assert model.reply([QUESTION], 20) == model.decode(written[0, len(prompt) :]).removesuffix(
        "<|im_end|>"
    )
