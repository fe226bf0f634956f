"""The page rounds the inputs of each 8-bit product, and the desktop does not. -s prints the gaps.

site_tests/pytorch/test_inside.py compares the desktop's figures with `transformers`.
"""

import json

import numpy as np
import pytest

from site_tests.support.expectations import run_on_desktop
from site_tests.support.touring import arrive, runner_for

FIGURES = """
import json
from lessons_py import inside
from lessons_py.numerics.int8 import Int8Rows

ids, p = inside.encode(smol, "Paris is in France, and Rome is in"), smol.weights
streams, seen = inside.streams(smol, p["table"][ids], p["blocks"]), inside.sublayers(smol, ids)
repeated = inside.repeated_tokens(np.random.default_rng(0), 8)
skipped = inside.logits(smol, ids, p | {"blocks": p["blocks"][1:]})
heads_off = inside.logits(smol, repeated, inside.without_heads(p, [(17, 4), (18, 6)]))
figures = {
    "log of an update's length": np.log(np.linalg.norm(seen.updates, axis=-1)),
    "the lens's probabilities": [softmax(logit_lens(x, p)).max(axis=-1) for x in streams],
    "weight on the first token": seen.weights[..., 0],
    "induction scores": induction_score(inside.sublayers(smol, repeated).weights, 8),
    "losses": [cross_entropy(skipped[:-1], ids[1:]), cross_entropy(heads_off[:-1], repeated[1:])],
    "matrices turned into floats": Int8Rows.dequantizations,
}
print(json.dumps({name: np.array(x, float).round(5).tolist() for name, x in figures.items()}))
"""


@pytest.mark.slow
def test_the_page_finds_the_desktops_figures_with_its_weights_in_8_bits(regular):
    cell = arrive(regular, "lessons/residual-stream/")["lens-grid"]
    in_page = json.loads(runner_for(cell, "")(FIGURES, {})[0])
    on_desktop = json.loads(run_on_desktop(FIGURES, {})[0])
    assert in_page.pop("matrices turned into floats") == 0
    for name, values in in_page.items():
        gap = np.abs(np.subtract(values, on_desktop[name])).max()
        print(f"{name}: off by {gap:.4f}")
        assert gap < 0.01, name
