"""value_and_grad against PyTorch's, for every weight of the whole model."""

import numpy as np
import pytest
import torch

from lessons_py import transformer as ref
from lessons_py.course.trees import map_leaves
from lessons_py.gradients import value_and_grad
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
