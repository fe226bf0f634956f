"""The safetensors format: the length of an index in 8 bytes, the index as JSON, then the arrays.

The library of that name is compiled code, which the page does not have.
"""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

DTYPES = {"U8": "u1", "I8": "i1", "I32": "<i4", "F16": "<f2", "F32": "<f4"}
DTYPES["BF16"] = "<u2"  # NumPy has no bfloat16, so these are its bits


def pack(arrays: Mapping[str, np.ndarray], metadata: dict[str, str], alignment: int = 8) -> bytes:
    """Spaces after the index bring the arrays to a multiple of `alignment`, as the library does."""
    names = {np.dtype(dtype): name for name, dtype in DTYPES.items() if name != "BF16"}
    index: dict[str, object] = {"__metadata__": metadata}
    end = 0
    for name, values in arrays.items():
        start, end = end, end + values.nbytes
        kind = names[values.dtype]
        index[name] = {"dtype": kind, "shape": values.shape, "data_offsets": [start, end]}
    header = json.dumps(index).encode()
    header += b" " * (-len(header) % alignment)
    contents = (np.ascontiguousarray(values).data for values in arrays.values())
    return b"".join([len(header).to_bytes(8, "little"), header, *contents])


def unpack(data: bytes) -> dict[str, np.ndarray]:
    """The arrays of a whole file that may be damaged. A ValueError says what is wrong with it."""
    length = int.from_bytes(data[:8], "little")
    index = json.loads(data[8 : 8 + length])
    index.pop("__metadata__", None)
    for name, entry in index.items():
        if not _describes_an_array(entry):
            raise ValueError(f"the header's entry for {name[:80]!r} does not describe an array")
    arrays, body, reached = {}, memoryview(data)[8 + length :], 0
    for name, entry in sorted(index.items(), key=lambda item: item[1]["data_offsets"]):
        start, end = entry["data_offsets"]
        if start != reached:
            raise ValueError("its arrays overlap, or have gaps between them")
        if end > len(body):
            raise ValueError("it is cut short, as by a download that did not finish")
        arrays[name] = np.frombuffer(body[start:end], DTYPES[entry["dtype"]]).reshape(
            entry["shape"]
        )
        reached = end
    if reached != len(body):
        raise ValueError("it goes on after its last array")
    return arrays


def _describes_an_array(entry: Any) -> bool:
    match entry:
        case {"dtype": str(dtype), "shape": list(shape), "data_offsets": [int(start), int(end)]}:
            return (
                dtype in DTYPES
                and len(shape) <= 8
                and all(type(size) is int and 0 <= size < 2**31 for size in shape)
                and math.prod(shape) * np.dtype(DTYPES[dtype]).itemsize == end - start
            )
    return False
