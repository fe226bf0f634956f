"""The reference Llama and the packed chat model, against live `transformers`. -s prints the figures."""

import copy

import numpy as np
import pytest
import torch
import transformers

from addnorm.build import models
from lessons_py import transformer as course
from lessons_py.course.binding import bind
from lessons_py.models.llama.chat_model import Smol
from lessons_py.models.llama.weights import BASE, NUM_HEADS, arranged
from lessons_py.models.smol.model import MODEL
from lessons_py.models.smol.packer import read_checkpoint
from site_tests.support.chat_texts import PROSE, TEXTS, divergence

smol = Smol(bind())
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


@pytest.fixture(scope="module")
def theirs():
    return transformers.LlamaForCausalLM.from_pretrained(
        MODEL.repository, revision=MODEL.revision, dtype=torch.float32
    ).requires_grad_(False)


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(MODEL.repository, revision=MODEL.revision)


def logits_of(model, ids):
    return model(torch.tensor([ids.tolist()])).logits[0].numpy()


def test_in_float64_the_reference_differs_only_by_their_float32_steps(theirs, monkeypatch):
    """Even in a float64 model, their norms and their rotary angles are computed in float32."""
    ids = smol.encode(PROSE)[:40]
    p = arranged((name, w.astype(float)) for name, w in read_checkpoint(models.download(MODEL)))
    ours, _ = course.llama(ids, course.init_caches(p["blocks"], NUM_HEADS), p, NUM_HEADS, BASE)
    double = copy.deepcopy(theirs).double()
    as_it_is = np.abs(ours - logits_of(double, ids)).max()

    # With those steps in float64 too, only float64's own rounding is left.
    double.model.rotary_emb.inv_freq = BASE ** (-torch.arange(32, dtype=torch.float64) / 32)
    monkeypatch.setattr(torch, "float32", torch.float64)
    monkeypatch.setattr(torch, "float", torch.float64)
    monkeypatch.setattr(torch.Tensor, "float", torch.Tensor.double)
    widened = np.abs(ours - logits_of(double, ids)).max()
    print(f"\nlargest logit {np.abs(ours).max():.0f}, off by {as_it_is:.1e}, widened {widened:.1e}")
    assert as_it_is < 1e-4
    assert widened < 1e-10


def test_the_8_bit_model_is_close_to_float32(theirs):
    divergences, agreements = [], []
    for text in TEXTS.values():
        ids = smol.encode(text)
        exact, rounded = logits_of(theirs, ids), smol.logits(ids)
        divergences += divergence(exact, rounded).tolist()
        agreements += (exact.argmax(-1) == rounded.argmax(-1)).tolist()
    print(f"\n{len(agreements)} tokens, KL {np.mean(divergences):.4f}, {np.mean(agreements):.1%}")
    assert len(agreements) >= 1000
    assert np.mean(divergences) <= 0.005
    assert np.mean(agreements) >= 0.95


@pytest.mark.parametrize("messages", CONVERSATIONS)
def test_the_template_is_the_models_own(tokenizer, messages):
    text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    assert course.chat_template(messages) == text
    assert smol.prompt(messages).tolist() == tokenizer(text)["input_ids"]


def test_a_greedy_reply_is_theirs(theirs, tokenizer):
    prompt = torch.tensor([smol.prompt([QUESTION]).tolist()])
    written = theirs.generate(prompt, max_new_tokens=20, do_sample=False)[0, prompt.shape[1] :]
    assert smol.reply([QUESTION], 20) == tokenizer.decode(written, skip_special_tokens=True)
