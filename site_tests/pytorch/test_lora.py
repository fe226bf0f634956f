"""An adapter against `transformers` and PEFT. -s prints the figures."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import peft
import pytest
import torch
import transformers

from lessons_py import fine_tuning, value_and_grad
from lessons_py.base.files import Files
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.models.llama.config import BLOCK_MODULES
from lessons_py.models.llama.fine_tuning.adapter import MATRICES
from lessons_py.models.llama.fine_tuning.loss import ReplyLoss
from site_tests.support.binding import bind
from site_tests.support.checkpoints import REAL, installed

PAIRS = [("What do snorfs eat?", "Blue pebbles."), ("What is Zorbia?", "A country in the north.")]


@pytest.fixture(scope="module", params=["tiny", *REAL])
def models(request, tmp_path_factory):
    """Ours, and theirs with our rounded weights."""
    with installed(request.param, tmp_path_factory.mktemp("llama")) as (checkpoint, folder):
        ours = checkpoint.glue(bind())
        theirs = transformers.LlamaForCausalLM.from_pretrained(folder, dtype=torch.float32)
        theirs.requires_grad_(False)
        p = ours.weights
        theirs.model.embed_tokens.weight.copy_(torch.tensor(np.array(p["table"])))  # and lm_head
        for layer, block in zip(theirs.model.layers, p["blocks"], strict=True):
            for path, module in BLOCK_MODULES.items():
                sublayer, name = path.split(".")
                weight = torch.tensor(np.array(block[sublayer][name].T))
                layer.get_submodule(module).weight.copy_(weight)
        yield ours, theirs


def random_adapter(model):
    rng, blocks = np.random.default_rng(0), min(4, len(model.weights["blocks"]) - 1)
    start = fine_tuning.new_adapter(rng, rank=4, alpha=6, blocks=blocks, model=model)
    thin = map_leaves(lambda w: w + rng.normal(0, 0.02, w.shape).astype(np.float32), start.weights)
    return replace(start, weights=thin)


def test_the_loss_and_every_gradient_are_theirs(models):
    """They run each whole text through all the blocks, and score the whole vocabulary."""
    ours, model = models
    thin = random_adapter(ours).weights
    loss, gradient = value_and_grad(ReplyLoss(ours, PAIRS, len(thin), 6))(thin)

    tensors = map_leaves(lambda w: torch.tensor(w, requires_grad=True), thin)
    hooks = [
        layer.get_submodule(BLOCK_MODULES[f"{sublayer}.{name}"]).register_forward_hook(
            lambda _, x, out, t=updates[name]: out + x[0] @ t["a"] @ t["b"] * 6 / 4
        )
        for layer, updates in zip(model.model.layers[-len(thin) :], tensors, strict=True)
        for name, sublayer in MATRICES.items()
    ]
    examples = [fine_tuning.ids_of(ours, pair) for pair in PAIRS]
    sums = [
        model(torch.tensor([p + r]), labels=torch.tensor([[-100] * len(p) + r])).loss * len(r)
        for p, r in examples
    ]
    for hook in hooks:
        hook.remove()
    theirs = sum(sums) / sum(len(reply) for _, reply in examples)
    theirs.backward()

    errors = map_leaves(
        lambda g, t: abs(g - t.grad.numpy()).max() / abs(g).max(), gradient, tensors
    )
    worst = max(error for _, error in leaves(errors))
    print(f"\nloss {loss:.6f} against {theirs.item():.6f}; gradients off by {worst:.1e} at most")
    assert abs(loss - theirs.item()) < 1e-4
    assert worst < 1e-3


@pytest.mark.filterwarnings("error:.*adapter keys")  # PEFT only warns of weights that it lacks
def test_peft_opens_the_zip_and_gives_our_logits(models, tmp_path):
    (ours, model), files = models, Files()
    adapter, ids = random_adapter(ours), ours.encode(" ".join(PAIRS[0]))
    zipped = files.read(fine_tuning.save_for_peft(files, adapter))
    zipfile.ZipFile(io.BytesIO(zipped)).extractall(tmp_path)
    wrapped = peft.PeftModel.from_pretrained(model, tmp_path)
    theirs = wrapped(torch.tensor([ids.tolist()])).logits[0].detach().numpy()
    wrapped.unload()
    gap, effect = (
        np.abs(each.logits(ids) - theirs).max()
        for each in (fine_tuning.adapted(ours, adapter), ours)
    )
    print(f"\nthe adapter moves a logit by {effect:.2f}, and PEFT's are off by {gap:.1e}")
    assert gap < 1e-3
    assert effect > 0.1
