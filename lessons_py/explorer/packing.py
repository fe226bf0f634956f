"""Activations, as the page takes them. web/explorer/numbers.ts unpacks them."""

from typing import Any

import numpy as np

from lessons_py.display.plots import pack
from lessons_py.transformer.aliases import Array

LARGEST = 60_000  # float16 ends at 65,504


def packed(x: Array) -> dict[str, Any]:
    """In float16, which has the three digits that are shown, and keeps a recording small."""
    scale = max(1.0, float(np.abs(x, where=np.isfinite(x), out=np.zeros_like(x)).max()) / LARGEST)
    values = pack(x / scale, "<f2")
    return {"shape": x.shape, "values": values} | ({"scale": scale} if scale > 1 else {})
