"""Check value_and_grad against finite differences of the same code on ordinary arrays."""

import copy

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.numerics.gradients import value_and_grad


def as_one_number(result):
    """A fixed random mixture of every float in the result, so that no error can cancel."""
    rng = np.random.default_rng(7)
    return sum((part * rng.normal(size=np.shape(part))).sum() for _, part in leaves(result))


def check_gradient(function, weights, tolerance=2e-5):
    def f(w):
        return as_one_number(function(w))

    before = copy.deepcopy(weights)
    value, gradient = value_and_grad(f)(weights)
    map_leaves(np.testing.assert_array_equal, weights, before)
    np.testing.assert_allclose(value, f(copy.deepcopy(weights)), rtol=1e-9, atol=1e-12)

    rng, step = np.random.default_rng(1), 1e-6
    for _ in range(3):
        way = map_leaves(lambda w: rng.normal(size=np.shape(w)), weights)
        ahead, behind = (
            f(map_leaves(lambda w, d, s=s: w + s * d, weights, way)) for s in (step, -step)
        )
        slope = sum(x.sum() for _, x in leaves(map_leaves(np.multiply, gradient, way)))
        np.testing.assert_allclose(slope, (ahead - behind) / (2 * step), tolerance, tolerance)

    narrow = map_leaves(lambda w: np.asarray(w, np.float32), weights)
    assert {g.dtype.name for _, g in leaves(value_and_grad(f)(narrow)[1])} == {"float32"}
