"""The model's sizes, and its weights from the file that packer.py writes."""

import functools
from collections.abc import Iterable
from typing import Any

from lessons_py.models.files import packed_file, read_arrays
from lessons_py.models.smol_tokenizer.vocabulary import Vocabulary
from lessons_py.numerics.int8 import Int8Matrix
from lessons_py.transformer.aliases import Weights

LAYERS = 30
NUM_HEADS = 9
BASE = 100_000.0
VOCABULARY_SIZE = 49_152


def arranged(named: Iterable[tuple[str, Any]]) -> Weights:
    """The dict that `llama` takes, from names such as "0.attention.w_q" and (out, in) matrices."""
    p: Weights = {}
    for name, values in named:
        *path, key = name.split(".")
        place = p
        for step in path:
            place = place.setdefault(step, {})
        place[key] = values.T if key.startswith("w_") else values
    return {"table": p["table"], "blocks": [p[str(i)] for i in range(LAYERS)], "norm": p["norm"]}


class Unpacked:
    """Every run of a worker shares one, so its arrays are read-only."""

    def __init__(self, path: str) -> None:
        arrays: dict[str, Any] = read_arrays(path)
        tables = [name for name in arrays if name.startswith("tokenizer.")]
        self.vocabulary = Vocabulary({name: arrays.pop(name) for name in tables})
        for name in [name.removesuffix(".scales") for name in arrays if name.endswith(".scales")]:
            arrays[name] = Int8Matrix.of(arrays[name], arrays.pop(f"{name}.scales"))
        self.weights = arranged(arrays.items())


_unpacked = functools.lru_cache(maxsize=1)(Unpacked)


def load_model() -> Unpacked:
    return _unpacked(packed_file("smol"))
