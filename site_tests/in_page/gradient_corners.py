"""Gradients at corners and beside infinities, where finite differences cannot be the judge."""

import numpy as np

from lessons_py import value_and_grad

INF, NAN = np.inf, np.nan

# Each is an expression to be summed, its x, and its gradient there.
TIES = [
    # -log(sigmoid(x)) is smooth, so each of its spellings has one right answer.
    ("np.maximum(-x, 0) + np.log1p(np.exp(-np.abs(x)))", 0, -0.5),
    ("np.maximum(0, -x) + np.log1p(np.exp(-np.abs(x)))", 0, -0.5),
    ("np.log1p(np.exp(-np.abs(x))) - np.minimum(x, 0)", 0, -0.5),
    ("np.log1p(np.exp(-np.abs(x))) - np.fmin(0, x)", 0, -0.5),
    ("np.fmax(-x, 0) + np.log1p(np.exp(-np.abs(x)))", 0, -0.5),
    ("np.clip(-x, 0, None) + np.log1p(np.exp(-np.abs(x)))", 0, -0.5),
    ("np.log1p(np.exp(-np.abs(x))) - x.clip(max=0)", 0, -0.5),
    ("np.max(-x, initial=0) + np.log1p(np.exp(-np.abs(x)))", [0], [-0.5]),
    ("np.maximum(x[0], x[1])", [2, 2], [0.5, 0.5]),
    ("np.minimum(x[:2], x[2])", [2, 1, 2], [0.5, 1, 0.5]),
    ("np.maximum(x, x)", [2], [1]),
    ("np.clip(x, -1, 1)", [-2, -1, 0, 1, 2], [0, 0.5, 1, 0.5, 0]),
    ("np.minimum(3 * x, 3 * np.clip(x, 0.8, 1.2))", [1], [3]),  # where PPO starts
    ("x.max()", [2, 1, 2, 2, 2], [0.25, 0, 0.25, 0.25, 0.25]),
    ("np.maximum.accumulate(x)", [1, 1, 0, 2, 2], [2, 1, 0, 1.5, 0.5]),
    ("np.minimum.accumulate(x)[-1]", [1, 2, 1, 1, 1], [0.25, 0, 0.25, 0.25, 0.25]),
    ("np.where(x > 0, x, 0)", [0], [0]),
]
UNSELECTED = [
    ("np.sqrt(np.maximum(x, 0))", [-1, 4], [0, 0.25]),
    ("np.sqrt(-np.minimum(0, x))", [1, -4], [0, -0.25]),
    ("np.fmax(x, 0) ** 0.5", [-1, 4], [0, 0.25]),
    ("np.arcsin(np.clip(x, -1, 1))", [-2, 0, 2], [0, 1, 0]),
    ("np.log(np.maximum(x, 0))", [-1, 4], [0, 0.25]),
    ("np.sqrt(x * (x > 0))", [-1, 4], [0, 0.25]),
    ("np.sqrt(np.where(x > 0, x, 0))", [-1, 4], [0, 0.25]),
    ("np.sqrt(np.maximum(x[0], 0) * x[1])", [-1, 4], [0, 0]),
    ("np.sqrt(np.maximum(x[0], 0) / x[1])", [-1, 4], [0, 0]),
    ("np.sqrt(np.append(x, [0]).max())", [-1, -2], [0, 0]),
    ("np.sqrt(np.diag([0.0, 1.0]) @ x)", [-1, 4], [0, 0.25]),
    ("np.sqrt(np.einsum('ij,j', np.diag([0.0, 1.0]), x))", [-1, 4], [0, 0.25]),
    ("np.maximum(np.log(x), -9)", [0, 4], [0, 0.25]),
    ("np.sqrt(np.maximum.accumulate(x))[1]", [-1, 4], [0, 0.25]),
    ("np.cumprod(1 / x)[0]", [2, 0, 1], [-0.25, 0, 0]),
    ("np.bincount([0, 1], np.log(x))[1]", [0, 4], [0, 0.25]),
    ("np.select([x > 0], [np.log(x)])", [0, 4], [0, 0.25]),
    ("np.sqrt(x).max()", [0, 4], [0, 0.25]),
    ("np.sqrt(x)[1]", [-1, 4], [0, 0.25]),
    ("np.sqrt(x) @ [0, 1]", [0, 4], [0, 0.25]),
    ("np.sqrt(x).max(-1)[1]", [[-1], [4]], [[0], [0.25]]),
    ("np.sqrt(x).std(-1)[1]", [[-1, 1], [1, 4]], [[0, 0], [-0.25, 0.125]]),
    ("np.linalg.norm(1 / x, axis=-1)[1]", [[0], [2]], [[0], [-0.25]]),
    ("(np.array([[np.inf, 1], [2, 3]]) @ x)[1]", [1, 1], [2, 3]),
    ("(np.array([[[np.nan, 1], [2, 3]]]) @ x)[0, 1]", [[1], [1]], [[2], [3]]),
    ("(x @ np.array([[np.inf, 2], [1, 3]]))[..., 1]", [[[1, 1]]], [[[2, 3]]]),
    ("np.tensordot(x, np.array([[np.inf, 2], [1, 3]]), 1)[1]", [1, 1], [2, 3]),
    ("np.logaddexp.reduce(x + [[-np.inf], [0]], -1).max()", [0, 0], [0.5, 0.5]),
]
# A gradient that is infinite or lost must not pass for a number.
NOT_FINITE = [
    ("np.sqrt(x)", [0, -1, 4], [INF, NAN, 0.25]),
    ("np.sqrt(np.maximum(x, 0))", [-1, 0], [0, INF]),
    ("np.log(np.exp(x))", [-2000, 0], [NAN, 1]),
    ("np.maximum(np.sqrt(x), 0)", [-1, 4], [NAN, 0.25]),
    ("np.sqrt(x).max()", [-1, 4], [NAN, 0]),
    ("np.array([np.nan, 2]) @ x", [1, 1], [NAN, 2]),
]
CORNERS = [*TIES, *UNSELECTED, *NOT_FINITE]


def check_corner(expression, x, expected):
    f = eval(f"lambda x: np.sum({expression})", {"np": np})
    for dtype in (np.float64, np.float32):
        with np.errstate(all="ignore"):
            value, gradient = value_and_grad(f)(np.array(x, dtype))
            np.testing.assert_allclose(value, f(np.array(x, dtype)), rtol=1e-6)
        np.testing.assert_allclose(gradient, expected, rtol=1e-6)
