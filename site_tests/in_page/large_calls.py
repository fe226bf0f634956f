"""Calls of each kind that threads share. Their results are rounded, so any other order would show."""

import zlib

import numpy as np

from lessons_py.numerics.int8 import Int8Matrix


def digest():
    rng, results = np.random.default_rng(0), []
    for m, k, n in [(1, 576, 1537), (3, 128, 700), (37, 320, 515), (257, 192, 129), (600, 64, 70)]:
        x, w = (rng.standard_normal(shape, np.float32) for shape in [(2, m, k), (k, n)])
        table = Int8Matrix.of(rng.integers(-127, 128, (n, k), np.int8), rng.random((n, k // 64)))
        y = x @ w
        results += [y, x @ table.T, y @ y.mT, np.tanh(y), np.exp(y - y.max(-1, keepdims=True))]
        results += [y.mean(-1), y.astype(float) @ w.T.astype(float), np.where(y > 0, y, 0)]
        results += [abs(y) ** 0.3, (y * 0).max(-1)]  # which helpers leave to NumPy's own loops
    return zlib.crc32(b"".join(each.tobytes() for each in results))
