"""The seeded float64 inputs on which the reference is compared with PyTorch.

site_tests/pytorch/write_fixtures.py gives them to PyTorch and saves its outputs, so that
site_tests/unit/test_reference.py can compare without it. Both have a function for each `kind`.
No bias or beta is 0 and no gamma is 1, so none can be dropped or swapped unnoticed.
"""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from lessons_py.exercises.inputs import Draw

FIXTURES = Path(__file__).parents[1] / "fixtures" / "pytorch.npz"

B, T, S, D, H, F, V = 2, 4, 5, 18, 6, 20, 11
PAD = 0
SOURCE_IDS = np.array([[3, 9, 1, 4, 7], [5, 2, 8, PAD, PAD]])  # (B, S)
TARGET_IDS = np.array([[1, 6, 10, PAD], [1, 4, 4, 2]])  # (B, T)


@dataclass(frozen=True)
class Comparison:
    kind: str
    arguments: dict


def _comparisons():
    draw = Draw()
    x, memory = draw.array(B, T, D), draw.array(B, S, D)
    attention, norm, table = draw.attention(D), draw.norm(D), draw.array(V, D, scale=0.3)
    encoders = [draw.encoder_block(D, F) for _ in range(3)]
    decoders = [draw.decoder_block(D, F) for _ in range(2)]
    stacks = {"encoder": encoders, "decoder": decoders}
    final_norms = {"encoder_norm": norm, "decoder_norm": draw.norm(D)}

    def compare(name, kind, **arguments):
        return f"{kind}-{name}", Comparison(kind, arguments)

    yield compare("ordinary", "layer_norm", x=x, p=norm, eps=1e-5)
    yield compare("tiny", "layer_norm", x=x / 1000, p=norm, eps=1e-5)
    yield compare("large-eps", "layer_norm", x=x, p=norm, eps=0.5)

    for name, padded in {"unmasked": False, "padded": True}.items():
        masks = {"causal": False, "key_ids": SOURCE_IDS if padded else None}
        yield compare(f"cross-{name}", "attention", x=x, source=memory, p=attention, **masks)
        model = {"table": table, **stacks}
        yield compare(name, "transformer", p=model, pad_id=PAD if padded else None)

    masks_by_name = {
        "unmasked": (False, False),
        "causal": (True, False),
        "padded": (False, True),
        "causal-padded": (True, True),
    }
    for name, (causal, padded) in masks_by_name.items():
        masks = {"causal": causal, "key_ids": TARGET_IDS if padded else None}
        yield compare(f"self-{name}", "attention", x=x, source=x, p=attention, **masks)
        for order, activation in product(["post", "pre"], ["relu", "gelu"]):
            options = {"pre_norm": order == "pre", "activation": activation, **masks}
            label = f"{order}-{activation}-{name}"
            yield compare(label, "encoder_block", x=x, p=encoders[0], **options)
        yield compare(name, "encoder", x=x, blocks=encoders, **masks)
        masks |= {"source_ids": SOURCE_IDS if padded else None}
        yield compare(name, "decoder_block", y=x, memory=memory, p=decoders[0], **masks)
        yield compare(name, "stacks", x=memory, y=x, p=stacks | final_norms, **masks)

    yield compare("padded", "encoder_only", p={"table": table, "blocks": encoders})
    yield compare("causal", "decoder_only", p={"table": table, "blocks": encoders, "norm": norm})


COMPARISONS = dict(_comparisons())
