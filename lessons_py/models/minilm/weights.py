"""MiniLM's weights and tokenizer, from the file that packer.py writes."""

from functools import cached_property

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.models.files import read_arrays
from lessons_py.models.loading import load, tree_of, with_int8
from lessons_py.numerics.int8 import dequantize
from lessons_py.transformer.aliases import Array, Weights

LAYERS = 6
NUM_HEADS = 12
D_MODEL = 384
MAX_TOKENS = 256  # the checkpoint has 512 positions, but the model's makers cut text here


class Unpacked:
    """Every run of a worker shares one, so its arrays are read-only."""

    def __init__(self, path: str) -> None:
        from lessons_py.models.minilm.wordpiece import WordPiece  # its patterns are slow to compile

        self.arrays = arrays = read_arrays(path)
        layers = {name: arrays.pop(name) for name in [*arrays] if name[0].isdigit()}
        self.in_8_bits: list[Weights] = tree_of(with_int8(layers).items())
        vocabulary = arrays.pop("vocabulary").tobytes().decode().removesuffix("\n").split("\n")
        self.tokenizer = WordPiece(vocabulary)

    @cached_property
    def blocks(self) -> list[Weights]:
        """As plain arrays, for a cell to use as it likes. Products with them take longer."""
        return map_leaves(_plain, self.in_8_bits)

    def rows(self, ids: Array) -> Array:
        """Rows of the embedding matrix, which stays in 8 bits: it is half of the model, and few are used."""
        rows = dequantize(self.arrays["table"][ids], self.arrays["table.scales"][ids])
        exact = self.arrays["table.exact"]  # the first few rows, not rounded
        known = (ids >= 0) & (ids < len(exact))
        rows[known] = exact[ids[known]]
        return rows


def _plain(weights: Array) -> Array:
    values = np.ascontiguousarray(weights)
    values.flags.writeable = False
    return values


def load_model() -> Unpacked:
    return load("minilm", Unpacked)
