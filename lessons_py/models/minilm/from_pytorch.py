"""What Hugging Face `transformers` gives for a few sentences, with the weights at full precision."""

from pathlib import Path

import numpy as np

from lessons_py.transformer.aliases import Array

# A line is a sentence, a tab, and its vector. site_tests/pytorch/write_minilm.py writes them.
VECTORS = Path(__file__).with_name("from_pytorch.txt")


def pytorch_vectors() -> tuple[list[str], Array]:
    """Return the sentences and their vectors, (n, 384)."""
    rows = [line.split("\t") for line in VECTORS.read_text("utf-8").splitlines()]
    return [text for text, _ in rows], np.array([numbers.split() for _, numbers in rows], float)
