"""Turn a checkpoint into the one file that weights.py reads. It needs only NumPy.

The course's `llama` is one architecture, so a checkpoint that needs any other is refused here.
"""

import dataclasses
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lessons_py.models import UnsupportedModel
from lessons_py.models.byte_bpe.packer import tokenizer_arrays
from lessons_py.models.byte_bpe.vocabulary import Vocabulary
from lessons_py.models.files import pack_arrays, read_arrays
from lessons_py.models.llama.config import BLOCK_MODULES, Checkpoint, LlamaConfig
from lessons_py.models.llama.prompting import END_OF_TURN, START_OF_TURN
from lessons_py.models.rounding import GROUP, round_rows
from lessons_py.transformer.aliases import Array

# By its key in config.json: what the course's functions assume, and the default in `transformers`.
ASSUMED = {
    "model_type": ("llama", None),
    "hidden_act": ("silu", "silu"),
    "rms_norm_eps": (1e-5, 1e-6),
    "tie_word_embeddings": (True, False),
    "attention_bias": (False, False),
    "mlp_bias": (False, False),
    "rope_scaling": (None, None),
    "rope_type": ("default", "default"),
    "rope_interleaved": (False, False),
}


def pack(folder: Path, checkpoint: Checkpoint) -> bytes:
    """Matrices become int8, and stay so in memory: decoding a token waits on reading them all."""
    config = checkpoint.config
    if (folder / "config.json").exists():  # it is sure to be there only if the pin has its hash
        check_config(config, json.loads((folder / "config.json").read_text("utf-8")))
    for key in ("hidden_size", "intermediate_size"):
        if (width := getattr(config, key)) % GROUP:
            raise UnsupportedModel(
                f"its {key} is {width}, and int8 weights need a multiple of {GROUP}"
            )
    arrays = tokenizer_arrays(folder)  # its own copy, so that the model is one download
    _check_vocabulary(config, Vocabulary.from_arrays(arrays))
    for name, values in read_checkpoint(folder, config):
        if values.ndim == 1:
            arrays[name] = values
        else:
            arrays[name], arrays[f"{name}.scales"] = round_rows(values)
    credit = f"{checkpoint.repository}, by {checkpoint.makers}, {checkpoint.licence}."
    return pack_arrays(arrays, f"{credit} Changed by Add & Norm: renamed, and rounded to 8 bits.")


def check_config(config: LlamaConfig, config_json: Mapping[str, Any]) -> None:
    """Hold the pin's sizes to config.json, and config.json to what the course's functions do."""
    theirs = {
        "num_key_value_heads": config_json.get("num_attention_heads"),
        "rope_theta": 10_000,
        **config_json,
        **(config_json.get("rope_parameters") or {}),  # where `transformers` 5 puts RoPE's keys
    }
    sizes = dataclasses.asdict(config)
    if sizes.pop("context") > (positions := theirs.get("max_position_embeddings", 2048)):
        raise UnsupportedModel(f"it has {positions} positions, and its context is {config.context}")
    for key, ours in sizes.items():
        if theirs.get(key) != ours:
            raise UnsupportedModel(f"{key} is {theirs.get(key)} in config.json, {ours} in model.py")
    for key, (needed, default) in (ASSUMED | {"head_dim": (config.head_dim,) * 2}).items():
        if (found := theirs.get(key, default)) != needed:
            raise UnsupportedModel(f"its {key} is {found}, and the course's Llama needs {needed}")


def _check_vocabulary(config: LlamaConfig, vocabulary: Vocabulary) -> None:
    if len(vocabulary) != config.vocab_size:
        raise UnsupportedModel(
            f"its tokenizer has {len(vocabulary)} tokens, and its vocab_size is {config.vocab_size}"
        )
    for token in (START_OF_TURN, END_OF_TURN):
        if token not in vocabulary.special:
            raise UnsupportedModel(f"its tokenizer lacks {token}, which chat_template writes")


def read_checkpoint(folder: Path, config: LlamaConfig) -> Iterator[tuple[str, Array]]:
    """Each weight in float32, under the course's name. A block's matrices are (out, in)."""
    expected: dict[str, tuple[str, tuple[int, ...]]] = {
        "model.embed_tokens.weight": ("table", (config.vocab_size, config.hidden_size)),
        "model.norm.weight": ("norm.gamma", (config.hidden_size,)),
    }
    for i in range(config.num_hidden_layers):
        for ours, shape in config.block_shapes.items():
            expected[f"model.layers.{i}.{BLOCK_MODULES[ours]}.weight"] = f"{i}.{ours}", shape[::-1]
    theirs = read_arrays(str(folder / "model.safetensors"))
    if unused := sorted(theirs.keys() - expected.keys()):
        raise UnsupportedModel(f"it has {unused[0]}, for which the course's Llama has no place")
    for key, (name, shape) in expected.items():
        if key not in theirs or theirs[key].shape != shape:
            raise UnsupportedModel(f"model.safetensors lacks {key} of the shape {shape}")
        values = theirs.pop(key)
        if values.dtype == np.uint16:  # a bfloat16, which is the upper half of a float32
            values = (values.astype(np.uint32) << 16).view(np.float32)
        yield name, values.astype(np.float32, copy=False)
