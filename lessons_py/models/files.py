"""A model's packed file: one safetensors file, whole or cut into pieces."""

import contextlib
import json
import os
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from lessons_py.base import safetensors
from lessons_py.base.missing_model import ModelNotHere
from lessons_py.models import all_models
from lessons_py.transformer.aliases import Array

BUFFER_BYTES = 2**21  # in the page, each read of the file waits for another process


def packed_file(model: str) -> str:
    """The path to give to read_arrays."""
    variable = all_models()[model].file_variable
    path = os.environ.get(variable, "")
    if not _pieces(path):
        raise ModelNotHere(model, variable)
    return path


def _pieces(path: str) -> list[str]:
    """A packed file is whole, or is cut into 00.bin, 01.bin and so on in a folder."""
    if os.path.isdir(path):
        return [os.path.join(path, f) for f in sorted(os.listdir(path)) if f.endswith(".bin")]
    return [path] if os.path.isfile(path) else []


def _read(sizes: Mapping[BinaryIO, int], start: int, count: int) -> bytes:
    """From the files laid end to end."""
    parts, missing = [], count
    for file, size in sizes.items():
        if missing and start < size:
            file.seek(start)
            parts.append(file.read(min(missing, size - start)))
            missing -= len(parts[-1])
        start = max(0, start - size)
    if missing:
        raise ValueError("The model's file ends too soon: it is damaged, or a piece is missing.")
    return b"".join(parts)


def read_arrays(path: str) -> dict[str, Array]:
    """They are read-only, so that all the runs of a worker can share them."""
    arrays = {}
    with contextlib.ExitStack() as stack:
        files: dict[BinaryIO, int] = {
            stack.enter_context(open(each, "rb", BUFFER_BYTES)): os.path.getsize(each)
            for each in _pieces(path) or [path]
        }
        length = int.from_bytes(_read(files, 0, 8), "little")
        index = json.loads(_read(files, 8, length))
        index.pop("__metadata__", None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            data = _read(files, 8 + length + start, end - start)
            flat = np.frombuffer(data, safetensors.DTYPES[entry["dtype"]])
            arrays[name] = flat.reshape(entry["shape"])
    return arrays


def pack_arrays(arrays: Mapping[str, Array], credit: str) -> bytes:
    """The file that read_arrays reads. The same arrays always give the same bytes."""
    return safetensors.pack(arrays, {"credit": credit}, alignment=1)
