"""A checkpoint's weights and vocabulary, from the file that packer.py writes."""

import gc
import weakref
from collections.abc import Iterable
from typing import Any

from lessons_py.models.byte_bpe.vocabulary import Vocabulary
from lessons_py.models.files import packed_file, read_arrays
from lessons_py.models.llama.config import Checkpoint
from lessons_py.numerics.int8 import Int8Matrix
from lessons_py.transformer.aliases import Weights


def nested(named: Iterable[tuple[str, Any]]) -> Weights:
    """The dict that `llama` takes, from names such as "0.attention.w_q" and (out, in) matrices."""
    p: Weights = {}
    for name, values in named:
        *path, key = name.split(".")
        place = p
        for step in path:
            place = place.setdefault(step, {})
        place[key] = values.T if key.startswith("w_") else values
    table, norm = p.pop("table"), p.pop("norm")
    return {"table": table, "blocks": [p[str(i)] for i in range(len(p))], "norm": norm}


class LoadedCheckpoint:
    """Every run of a worker shares one, so its arrays are read-only."""

    def __init__(self, path: str) -> None:
        arrays: dict[str, Any] = read_arrays(path)
        tables = [name for name in arrays if name.startswith("tokenizer.")]
        self.vocabulary = Vocabulary.from_arrays({name: arrays.pop(name) for name in tables})
        for name in [name.removesuffix(".scales") for name in arrays if name.endswith(".scales")]:
            arrays[name] = Int8Matrix.of(arrays[name], arrays.pop(f"{name}.scales"))
        self.weights = nested(arrays.items())


_in_use = weakref.WeakValueDictionary[str, LoadedCheckpoint]()
_latest: list[LoadedCheckpoint] = []


def load_checkpoint(checkpoint: Checkpoint) -> LoadedCheckpoint:
    """Only the latest outlasts a run, and it is freed before another is read."""
    path = packed_file(checkpoint.name)
    if (loaded := _in_use.get(path)) is None:
        if _latest:
            _latest.clear()
            gc.collect()  # the models of earlier runs refer to it from cycles
        loaded = _in_use[path] = LoadedCheckpoint(path)
    _latest[:] = [loaded]
    return loaded
