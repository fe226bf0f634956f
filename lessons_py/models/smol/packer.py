"""Turn the model's checkpoint into the one file that weights.py reads. It needs only NumPy."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from lessons_py.models.files import pack_arrays, read_arrays
from lessons_py.models.llama.weights import LAYERS
from lessons_py.models.rounding import round_rows
from lessons_py.models.smol_tokenizer.packer import tokenizer_arrays
from lessons_py.transformer.aliases import Array

CREDIT = (
    "HuggingFaceTB/SmolLM2-135M-Instruct, by Hugging Face, Apache-2.0. "
    "Changed by Add & Norm: renamed, and rounded to 8 bits."
)

# The course's name for each weight of a block, and the checkpoint's module that holds it.
BLOCK = {
    "norm1.gamma": "input_layernorm",
    "attention.w_q": "self_attn.q_proj",
    "attention.w_k": "self_attn.k_proj",
    "attention.w_v": "self_attn.v_proj",
    "attention.w_o": "self_attn.o_proj",
    "norm2.gamma": "post_attention_layernorm",
    "feed_forward.w_gate": "mlp.gate_proj",
    "feed_forward.w_up": "mlp.up_proj",
    "feed_forward.w_down": "mlp.down_proj",
}
NAMES = {"table": "embed_tokens", "norm.gamma": "norm"} | {
    f"{i}.{ours}": f"layers.{i}.{theirs}" for i in range(LAYERS) for ours, theirs in BLOCK.items()
}


def read_checkpoint(folder: Path) -> Iterator[tuple[str, Array]]:
    """Each weight in float32, under the course's name. A block's matrices are (out, in)."""
    theirs = read_arrays(str(folder / "model.safetensors"))
    for name, module in NAMES.items():
        bits = theirs[f"model.{module}.weight"].astype(np.uint32)
        yield name, (bits << 16).view(np.float32)  # a bfloat16 is the upper half of a float32


def pack(folder: Path) -> bytes:
    arrays = tokenizer_arrays(folder)  # its own copy, so that the model is one download
    for name, values in read_checkpoint(folder):
        if values.ndim == 1:
            arrays[name] = values
        else:
            arrays[name], arrays[f"{name}.scales"] = round_rows(values)
    return pack_arrays(arrays, CREDIT)
