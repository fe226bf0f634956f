"""An adapter's loss and gradient on the chat model, against `transformers`. -s prints the figures."""

import numpy as np
import torch
import transformers

from lessons_py import fine_tuning, value_and_grad
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.binding import bind
from lessons_py.models.llama.chat_model import Smol
from lessons_py.models.llama.fine_tuning.adapter import MATRICES
from lessons_py.models.llama.fine_tuning.loss import ReplyLoss
from lessons_py.models.smol.model import MODEL
from lessons_py.models.smol.packer import BLOCK

PAIRS = [("What do snorfs eat?", "Blue pebbles."), ("What is Zorbia?", "A country in the north.")]


def with_our_rounded_weights(p):
    model = transformers.LlamaForCausalLM.from_pretrained(
        MODEL.repository, revision=MODEL.revision, dtype=torch.float32
    ).requires_grad_(False)
    model.model.embed_tokens.weight.copy_(torch.tensor(np.array(p["table"])))  # lm_head is tied
    for layer, block in zip(model.model.layers, p["blocks"], strict=True):
        for ours, theirs in BLOCK.items():
            sublayer, name = ours.split(".")
            weight = torch.tensor(np.array(block[sublayer][name].T))
            layer.get_submodule(theirs).weight.copy_(weight)
    return model


def test_the_loss_and_every_gradient_are_theirs():
    """They run each whole text through all 30 blocks, and score the whole vocabulary."""
    smol, rng = Smol(bind()), np.random.default_rng(0)
    start = fine_tuning.new_adapter(rng, rank=4, alpha=6, blocks=4)
    thin = map_leaves(lambda w: w + rng.normal(0, 0.02, w.shape).astype(np.float32), start.weights)
    loss, gradient = value_and_grad(ReplyLoss(smol, PAIRS, 4, start.alpha))(thin)

    model = with_our_rounded_weights(smol.weights)
    tensors = map_leaves(lambda w: torch.tensor(w, requires_grad=True), thin)
    for layer, updates in zip(model.model.layers[-4:], tensors, strict=True):
        for name, (sublayer, _) in MATRICES.items():
            layer.get_submodule(BLOCK[f"{sublayer}.{name}"]).register_forward_hook(
                lambda _, x, out, t=updates[name]: out + x[0] @ t["a"] @ t["b"] * 6 / 4
            )
    examples = [fine_tuning.ids_of(smol, pair) for pair in PAIRS]
    sums = [
        model(torch.tensor([p + r]), labels=torch.tensor([[-100] * len(p) + r])).loss * len(r)
        for p, r in examples
    ]
    theirs = sum(sums) / sum(len(reply) for _, reply in examples)
    theirs.backward()

    errors = map_leaves(
        lambda g, t: abs(g - t.grad.numpy()).max() / abs(g).max(), gradient, tensors
    )
    worst = max(error for _, error in leaves(errors))
    print(f"\nloss {loss:.6f} against {theirs.item():.6f}; gradients off by {worst:.1e} at most")
    assert abs(loss - theirs.item()) < 1e-4
    assert worst < 1e-3
