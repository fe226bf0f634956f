"""Single rules of value_and_grad against PyTorch's, ties and unselected infinities included."""

import numpy as np
import pytest
import torch
from numpy.lib.stride_tricks import sliding_window_view

from lessons_py import stop_gradient, value_and_grad

RNG = np.random.default_rng(0)
TIED = RNG.integers(-2, 3, (4, 6)).astype(float)  # with many zeros
DISTINCT = RNG.normal(size=(4, 6))
BINS = [3, 0, 3, 1, 0, 3]
ZERO, ONE = torch.tensor(0.0).double(), torch.tensor(1.0).double()

# Each has its x, our function, and PyTorch's.
RULES = {
    "maximum": (TIED, lambda x: np.maximum(x, x[0]), lambda x: torch.maximum(x, x[0])),
    "minimum": (TIED, lambda x: np.minimum(0, x), lambda x: torch.minimum(ZERO, x)),
    "clip": (TIED, lambda x: x.clip(0, 1), lambda x: x.maximum(ZERO).minimum(ONE)),
    "max": (TIED, lambda x: x.max(-1), lambda x: x.amax(-1)),
    "relu by where": (TIED, lambda x: np.where(x > 0, x, 0), torch.relu),
    "log-sigmoid": (
        TIED,
        lambda x: -np.maximum(-x, 0) - np.log1p(np.exp(-np.abs(x))),
        torch.nn.functional.logsigmoid,
    ),
    "root of a ReLU": (
        DISTINCT,
        lambda x: np.sqrt(np.maximum(x, 0)),
        lambda x: x.maximum(ZERO).sqrt(),
    ),
    "running maximum": (
        DISTINCT,
        lambda x: np.maximum.accumulate(x, 1),
        lambda x: x.cummax(1).values,
    ),
    "running minimum with ties": (
        TIED,
        np.minimum.accumulate,
        lambda x: torch.stack([x[: i + 1].amin(0) for i in range(len(x))]),
    ),
    "cumprod": (TIED, lambda x: x.cumprod(1), lambda x: x.cumprod(1)),
    "windows": (DISTINCT, lambda x: sliding_window_view(x, 3, 1), lambda x: x.unfold(1, 3, 1)),
    "bincount": (
        DISTINCT[0],
        lambda x: np.bincount(BINS, x, 5),
        lambda x: torch.zeros(5).double().index_add(0, torch.tensor(BINS), x),
    ),
    "select": (
        TIED,
        lambda x: np.select([x > 0, x > -2], [x * x, x[0]], -x),
        lambda x: torch.where(x > 0, x * x, torch.where(x > -2, x[0], -x)),
    ),
    "a list": (DISTINCT, lambda x: np.exp([x[1], x[0]]), lambda x: x[[1, 0]].exp()),
    "stop_gradient": (
        DISTINCT,
        lambda x: np.exp(x - stop_gradient(x)) * x,
        lambda x: (x - x.detach()).exp() * x,
    ),
}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_has_pytorchs_values_and_gradients(name):
    x, ours, theirs = RULES[name]
    expected = theirs(tensor := torch.tensor(x, requires_grad=True))
    upstream = np.random.default_rng(1).normal(size=expected.shape)
    expected.backward(torch.tensor(upstream))

    def loss(x):
        y = ours(x)
        return (y * upstream).sum(), y

    (_, y), gradient = value_and_grad(loss, has_aux=True)(x)
    np.testing.assert_allclose(y, expected.detach(), atol=1e-12)
    np.testing.assert_allclose(gradient, tensor.grad, atol=1e-12, equal_nan=False)
