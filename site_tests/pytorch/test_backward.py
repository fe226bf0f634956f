"""The backward passes of single layers against PyTorch's autograd, on their exercises' cases."""

import numpy as np
import pytest
import torch
from torch.nn import functional

from lessons_py.base.trees import leaves
from lessons_py.grading.exercise import load_exercise


def linear(x, w):
    inputs = [torch.tensor(each, requires_grad=True) for each in (x, w, w[0])]
    return functional.linear(inputs[0], inputs[1].T, inputs[2]), inputs


def lookup(ids, vocab_size, width):
    table = torch.ones(vocab_size, width, dtype=torch.float64, requires_grad=True)
    return functional.embedding(torch.tensor(ids), table), [table]


def softmax(weights):
    scores = (torch.tensor(weights).log() + 3).requires_grad_()
    return scores.softmax(-1), [scores]


LAYERS = {
    "linear_backward": lambda grad, x, w: linear(x, w),
    "lookup_backward": lambda grad, ids, size: lookup(ids, size, grad.shape[-1]),
    "softmax_backward": lambda grad, weights: softmax(weights),
}


@pytest.mark.parametrize("name", LAYERS)
def test_the_reference_gives_pytorchs_gradients(name):
    exercise = load_exercise(name)
    for case in exercise.cases[:-1]:  # the last is in float32
        output, inputs = LAYERS[name](*case.args)
        wanted = torch.autograd.grad(output, inputs, torch.tensor(case.args[0]))
        for (_, ours), theirs in zip(leaves(exercise.reference(*case.args)), wanted, strict=True):
            np.testing.assert_allclose(
                ours, theirs.numpy(), rtol=0, atol=1e-9, err_msg=case.about, strict=True
            )
