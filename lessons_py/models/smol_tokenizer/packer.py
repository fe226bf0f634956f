"""Turn tokenizer.json into one small file. It needs only NumPy."""

import zlib
from pathlib import Path

import numpy as np

from lessons_py.models.byte_bpe.packer import tokenizer_arrays
from lessons_py.models.files import pack_arrays

CREDIT = (
    "The tokenizer of HuggingFaceTB/SmolLM2-135M-Instruct, by Hugging Face, Apache-2.0. "
    "Changed by Add & Norm: stored in a smaller form."
)


def pack(folder: Path) -> bytes:
    """Only this file is compressed. Builds of zlib differ, and the chat model's bytes must not."""
    compressed = {
        name: np.frombuffer(zlib.compress(text.tobytes(), 9), np.uint8)
        for name, text in tokenizer_arrays(folder).items()
    }
    return pack_arrays(compressed, CREDIT)
