"""Round weights to 8 bits: whole numbers from -127 to 127, times a scale that GROUP of them share."""

import numpy as np

from lessons_py.transformer.aliases import Array

GROUP = 64
DAMPING = 0.01  # keeps a feature that the sample inputs hardly use from taking all the error


def round_rows(matrix: Array) -> tuple[Array, Array]:
    """Return (int8 values, scales), with each weight at its nearest value. A group lies along a row."""
    scales = _scales(matrix)
    return _nearest(matrix, scales.repeat(GROUP, axis=1)).astype(np.int8), scales


def round_for(inputs: Array, matrix: Array) -> tuple[Array, Array]:
    """Like round_rows for an (out, in) matrix, but keeping `inputs @ matrix.T` close.

    Each column's rounding error is made up for by the columns that are still to be rounded, as far
    as their inputs are correlated with its own. This is the method of GPTQ. With plain rounding the
    model's cosine with the original falls below 0.998 on some repetitive texts.
    """
    moments = (inputs.T @ inputs).astype(np.float64)
    moments += DAMPING * moments.diagonal().mean() * np.eye(len(moments))
    shares = np.linalg.cholesky(np.linalg.inv(moments))
    shares = (shares / shares.diagonal()).astype(np.float32)
    scales = _scales(matrix)
    values = np.empty(matrix.shape, np.int8)
    errors = np.empty(matrix.T.shape, np.float32)
    for i, column in enumerate(matrix.T):
        wanted, scale = column - shares[i, :i] @ errors[:i], scales[:, i // GROUP]
        values[:, i] = nearest = _nearest(wanted, scale)
        errors[i] = wanted - nearest * scale
    return values, scales


def _scales(matrix: Array) -> Array:
    largest = np.abs(matrix).reshape(len(matrix), -1, GROUP).max(axis=-1)
    return np.maximum((largest / 127).astype(np.float16), np.finfo(np.float16).smallest_subnormal)


def _nearest(weights: Array, scales: Array) -> Array:
    return np.rint(weights / scales).clip(-127, 127)
