"""Llama checkpoints for tests: the real ones, and a tiny random one that shares no size with them."""

import contextlib
import json
from dataclasses import asdict, replace

import numpy as np
import pytest
import safetensors.numpy
from huggingface_hub import hf_hub_download

from addnorm.build import models
from lessons_py.models import all_models
from lessons_py.models.byte_bpe.packer import PRE_TOKENIZERS
from lessons_py.models.llama.chat_box import ChatBoxModel
from lessons_py.models.llama.config import BLOCK_MODULES, LlamaConfig, all_checkpoints
from lessons_py.models.smol.model import MODEL as SMOL
from lessons_py.models.smol_tokenizer.model import load_vocabulary

TINY = replace(
    SMOL,
    repository="tests/Tiny-Llama",
    config=LlamaConfig(1003, 128, 192, 3, 4, 2, rope_theta=5000.0, context=1024),
    variable="ADDNORM_TINY",
    is_default=False,
    glue=lambda course: ChatBoxModel(TINY, course),
)
# CI has no time for the optional ones. The tiny one takes it along the same paths.
REAL = [pytest.param(c.name, marks=[pytest.mark.sweep] * c.optional) for c in all_checkpoints()]


def tiny_files(config=TINY.config):
    """What the hub would have, as (config.json, tokenizer.json, the arrays)."""
    described = asdict(config) | {"model_type": "llama", "tie_word_embeddings": True}
    described |= {"rms_norm_eps": 1e-5, "max_position_embeddings": described.pop("context")}

    full = load_vocabulary()
    pieces = full.pieces[: config.vocab_size]
    merges = [" ".join(pair) for pair in full.merges[: len(pieces) - len(full)]]
    tokenizer = {
        "added_tokens": [{"content": token} for token in full.special],
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": PRE_TOKENIZERS},
        "model": {"type": "BPE", "vocab": {p: i for i, p in enumerate(pieces)}, "merges": merges},
    }

    shapes = {
        f"layers.{i}.{BLOCK_MODULES[name]}": shape[::-1]
        for i in range(config.num_hidden_layers)
        for name, shape in config.block_shapes.items()
    } | {"embed_tokens": (config.vocab_size, config.hidden_size), "norm": (config.hidden_size,)}
    rng = np.random.default_rng(0)
    arrays = {
        f"model.{name}.weight": np.float32(
            rng.normal(0, (2 * shape[1]) ** -0.5, shape)
            if shape[1:]
            else rng.uniform(0.5, 1.5, shape)
        )
        for name, shape in shapes.items()
    }
    return described, tokenizer, arrays


def write_files(folder, described, tokenizer, arrays):
    (folder / "config.json").write_text(json.dumps(described))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    safetensors.numpy.save_file(arrays, folder / "model.safetensors", {"format": "pt"})
    return folder


@contextlib.contextmanager
def installed(name, folder):
    """Yield the checkpoint, ready to run, and the folder of its original files."""
    with pytest.MonkeyPatch.context() as patch:
        if name == "tiny":
            patch.setitem(all_models(), name, TINY)
            source = write_files(folder, *tiny_files())
        else:
            model = all_models()[name]
            hf_hub_download(model.repository, "config.json", revision=model.revision)
            source = models.download(model)
        checkpoint = all_models()[name]
        if checkpoint is TINY or checkpoint.optional:  # the build has not packed it
            content = models.model_for_site(name, False) if checkpoint.optional else None
            (folder / "packed").write_bytes(content or models.pack(name, source))
            patch.setenv(checkpoint.file_variable, str(folder / "packed"))
        yield checkpoint, source
