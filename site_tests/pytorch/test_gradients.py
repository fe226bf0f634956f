"""value_and_grad against PyTorch's, for every weight of the whole model, and for parts of Llama."""

import numpy as np
import pytest
import torch

from lessons_py import transformer as ref
from lessons_py.base.trees import map_leaves
from lessons_py.exercises.inputs import Draw
from lessons_py.numerics.gradients import value_and_grad
from site_tests.pytorch.write_fixtures import (
    both_stacks,
    embedded,
    later,
    nested,
    padding,
    stack_state,
)
from site_tests.support.comparisons import COMPARISONS, PAD, SOURCE_IDS, TARGET_IDS, H

NEXT_IDS = np.roll(TARGET_IDS, -1, axis=1)  # TARGET_IDS repeats a token, and holds padding


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-9), (np.float32, 1e-4)])
def test_gradients_of_the_loss_equal_pytorchs(dtype, tolerance):
    p = COMPARISONS["transformer-padded"].arguments["p"]
    model, table = both_stacks(p), torch.tensor(p["table"], requires_grad=True)
    y = model(
        embedded(SOURCE_IDS, table),
        embedded(TARGET_IDS, table),
        tgt_mask=later(causal=True),
        src_key_padding_mask=padding(SOURCE_IDS),
        memory_key_padding_mask=padding(SOURCE_IDS),
    )
    logits, targets = (y @ table.T).flatten(0, 1), torch.tensor(NEXT_IDS).flatten()
    expected = torch.nn.functional.cross_entropy(logits, targets, ignore_index=PAD)
    expected.backward()

    def loss(p):
        return ref.cross_entropy(ref.transformer(SOURCE_IDS, TARGET_IDS, p, H, PAD), NEXT_IDS, PAD)

    value, g = value_and_grad(loss)(map_leaves(lambda w: w.astype(dtype), p))
    assert value == pytest.approx(expected.item(), abs=tolerance)
    ours = nested(encoder=stack_state(g["encoder"]), decoder=stack_state(g["decoder"]))
    for name, weight in [*model.named_parameters(), ("table", table)]:
        gradient = g["table"] if name == "table" else ours[name]
        assert gradient.dtype == dtype
        np.testing.assert_allclose(gradient, weight.grad, rtol=0, atol=tolerance, err_msg=name)


def torch_rms_norm(w):
    return torch.nn.functional.rms_norm(w["x"], w["gamma"].shape, w["gamma"], 1e-2)


def torch_swiglu(w):
    return (torch.nn.functional.silu(w["x"] @ w["w_gate"]) * (w["x"] @ w["w_up"])) @ w["w_down"]


def torch_rope(w):
    """With complex numbers, so that it shares no formula with the reference."""
    length, d = w["x"].shape[-2:]
    angle = torch.arange(7, 7 + length)[:, None] / 500 ** (torch.arange(0, d, 2).double() / d)
    turned = torch.complex(*w["x"].chunk(2, -1)) * torch.exp(1j * angle)
    return torch.cat([turned.real, turned.imag], -1)


PARTS = {
    "rms_norm": (lambda w: ref.rms_norm(w["x"], w["gamma"], 1e-2), torch_rms_norm),
    "swiglu": (lambda w: ref.swiglu(w["x"], w), torch_swiglu),
    "rope": (lambda w: ref.rope(w["x"], 7, 500.0), torch_rope),
}


@pytest.mark.parametrize("part", PARTS)
def test_a_part_of_llama_has_pytorchs_values_and_gradients(part):
    (ours, theirs), draw = PARTS[part], Draw()
    w = {"x": draw.array(2, 3, 5, 8), "gamma": draw.array(8), **draw.swiglu(8, 11)}
    tensors = {name: torch.tensor(value, requires_grad=True) for name, value in w.items()}
    expected, upstream = theirs(tensors), draw.array(2, 3, 5, 8)
    np.testing.assert_allclose(ours(w), expected.detach(), rtol=0, atol=1e-12)

    _, gradients = value_and_grad(lambda w: (ours(w) * upstream).sum())(w)
    wanted = torch.autograd.grad(
        expected, [*tensors.values()], torch.tensor(upstream), materialize_grads=True
    )
    for name, gradient in zip(w, wanted, strict=True):
        np.testing.assert_allclose(gradients[name], gradient, rtol=0, atol=1e-12, err_msg=name)
