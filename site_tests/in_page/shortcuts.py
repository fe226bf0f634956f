"""Seeded properties of the shortcuts past NumPy's machinery. It runs as a cell, after kernels.py."""
# ruff: noqa: F821

import sys
import tracemalloc

import numpy as np

from lessons_py.numerics import kernels, overrides
from lessons_py.numerics.appending import with_room

WITHOUT = {name: at for name, at in kernels.numpys_own.items() if name.endswith("_shortcut")}


def outcome(compute):
    try:
        return compute()
    except (TypeError, ValueError, OverflowError) as error:
        return f"{type(error)}: {error}"


def as_numpy_would(computations):
    """The same bits, type and layout as by NumPy's way to the same loops, or the same error."""
    ours = [outcome(compute) for compute in computations]
    overrides.use(fast=False)
    try:
        with kernels.using(WITHOUT):
            theirs = [outcome(compute) for compute in computations]
    finally:
        overrides.use(fast=True)
    for index, (got, exact) in enumerate(zip(ours, theirs, strict=True)):
        assert type(got) is type(exact), (index, got, exact)
        if isinstance(exact, str):
            assert got == exact, index
            continue
        assert_close(got, exact, 0, index)
        if got.size:
            matter = np.greater(got.shape, 1)
            assert (np.equal(got.strides, exact.strides) | ~matter).all(), (index, got.strides)


def any_shape(rng, large):
    shape = [*rng.choice([1, 1, 2, 3, 5, 8], rng.integers(4)), rng.choice([1, 3, 4, 9, 33, 130])]
    if large:  # so that it is cut into tiles, along any axis
        shape[rng.integers(len(shape))] *= 1 + 50_000 // np.prod(shape)
    return tuple(shape)


def broadcast_with(rng, shape):
    return tuple(size if rng.random() < 0.6 else 1 for size in shape[rng.integers(len(shape)) :])


def in_any_order(rng, x):
    axes = rng.permutation(x.ndim)
    return x.transpose(axes).copy().transpose(np.argsort(axes)) if rng.random() < 0.2 else x


def check_usual_calls_take_the_shortcuts(rng):
    """NumPy's own way makes an iterator or a tuple of strides, which takes memory too."""
    x = rng.normal(size=(2, 300, 300)).astype(np.float32)
    column = x[..., :1].copy()

    def extra_bytes(compute):
        tracemalloc.start()
        result = compute()
        now, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert now >= result.nbytes
        return peak - now

    methods = [lambda f=f: f(axis=-1, keepdims=True) for f in (x.sum, x.mean, x.max)]
    for compute in [lambda: x - column, lambda: x @ x, *methods]:
        with kernels.using(WITHOUT):
            assert extra_bytes(compute) > 0
        assert extra_bytes(compute) == 0


def check_elementwise_calls(rng):
    pairs = [np.add, np.subtract, np.multiply, np.divide, np.maximum]
    singles = [np.negative, np.square, np.sqrt, np.reciprocal, np.exp, np.tanh, lambda x: x**3]
    others = [0, -1, 7, 2**30, -(2**31), 10**400, 0.1, -np.inf, 1e300, True, "a", [1.0]]
    others += [np.float64(2), np.float32(2), np.array(2.0), np.ones(7), np.ones((0, 1), "f")]
    calls = []
    for trial in range(400):
        dtype, shape = FLOATS[trial % 3 == 0], any_shape(rng, trial % 23 == 0)
        a = in_any_order(rng, operand(rng, shape, dtype))
        b = in_any_order(rng, operand(rng, broadcast_with(rng, shape), dtype))
        if trial % 11 == 0:
            b = b.astype(rng.choice([">f4", "f8", "f4", "f2", "?", "i4"]))
        f, g, other = pairs[trial % 5], singles[trial % 7], others[trial % len(others)]
        calls += [lambda f=f, pair=pair: f(*pair) for pair in [(a, b), (b, a), (a, other)]]
        calls += [lambda f=f, b=b, other=other: f(other, b), lambda g=g, a=a: g(a)]
        whole = operand(rng, b.shape, np.float32, whole=True).astype(int)
        pairs_with_ints = [(a, whole), (whole, a), (whole, other), (whole, whole)]
        calls += [lambda f=f, pair=pair: f(*pair) for pair in pairs_with_ints]
    masked = np.ma.array([1.0, 2.0], mask=[0, 1])
    calls += [lambda: np.ones(2) + masked, lambda: np.ones((1,) * 9) * 2, lambda: np.add(a)]
    as_numpy_would(calls)


def check_reductions_of_rows(rng):
    calls = []
    for trial in range(300):
        shape = any_shape(rng, trial % 13 == 0)
        x = in_any_order(rng, operand(rng, shape, FLOATS[trial % 2], whole=trial % 5 == 0))
        name, keepdims = ["sum", "mean", "max"][trial % 3], [True, False, True, 1][trial % 4]
        axis = [-1, -1, -1, x.ndim - 1, 0, None, x.ndim, (-1,), -1, True, -1.0][trial % 11]
        for f in getattr(x, name), lambda *a, x=x, n=name, **k: getattr(np, n)(x, *a, **k):
            calls += [
                lambda f=f, a=axis: f(a),
                lambda f=f, a=axis, k=keepdims: f(axis=a, keepdims=k),
            ]
    calls += [lambda: x.sum(dim=-1), lambda: x.sum(-1, axis=-1), lambda: np.ones((2, 0)).max(-1)]
    as_numpy_would(calls)


def check_products_cut_into_tiles(rng):
    calls = []
    for trial in range(120):
        m, k, n = rng.choice([1, 2, 7, 33, 65, 130, 300] if trial % 4 else [1, 3, 8], 3)
        stack = tuple(rng.choice([1, 2, 3] if trial % 4 else [1, 50], rng.integers(3)))
        stacks = [stack, broadcast_with(rng, stack) if stack and trial % 3 else ()]
        a, b = (
            in_any_order(
                rng, factor(rng, (*stacks[(trial + i) % 2], *core), FLOATS[trial % 5 == 0])
            )
            for i, core in enumerate([(m, k), (k + (trial % 19 == 0), n)])
        )
        calls.append(lambda a=a, b=b: a @ b)
    as_numpy_would(calls)


def check_where(rng):
    calls = []
    for trial in range(200):
        shape = any_shape(rng, trial % 17 == 0)
        x = in_any_order(rng, operand(rng, shape, FLOATS[trial % 7 == 0]))
        mask = in_any_order(rng, operand(rng, broadcast_with(rng, shape), np.float32) > 0)
        other = [-np.inf, 0, x[..., :1], 1e300, 2**40, np.ones(7, "f"), np.float64(1)][trial % 7]
        calls += [lambda m=mask, p=pair: np.where(m, *p) for pair in [(x, other), (other, x)]]
    as_numpy_would([*calls, lambda: np.where(mask, x), lambda: np.where(x, x, 0)])


def check_long_rows_are_sorted_stably(rng):
    calls = []
    for trial in range(24):
        dtype, length = FLOATS[trial % 2], rng.integers(1000, 3000)
        any_bits = np.frombuffer(rng.bytes(8 * length), dtype)
        x = operand(rng, [length], dtype, whole=trial % 3) if trial % 5 else any_bits
        assert (np.argsort(x) == x.argsort(kind="stable")).all()
        calls += [lambda x=x: np.argsort(x, kind="stable"), lambda x=x: np.sort(x, stable=True)]
    calls += [lambda: x.argsort(axis=1), lambda: x.argsort(descending=True, stable=True)]
    as_numpy_would(calls)


def check_a_cache_grows_in_place_and_no_earlier_one_changes(rng):
    for _ in range(30):
        first = rng.normal(size=(3, rng.integers(3), 4))
        caches = [(with_room(first, 12), first)]
        for _ in range(12):
            cache, plain = caches[-1 if rng.random() < 0.7 else rng.integers(len(caches))]
            new = rng.normal(size=(3, rng.integers(3), 4)).astype(rng.choice(["f8", "f8", "f4"]))
            cache, plain = (x[::-1] if new.size == 0 else x for x in (cache, plain))
            caches.append([np.concatenate([x, new], axis=-2) for x in (cache, plain)])
        assert all(np.array_equal(*pair) for pair in caches)
    cache = with_room(np.ones((3, 2, 4)), 12)
    wrong = [np.ones((1, 1, 4)), np.ones((3, 1, 1)), np.ones(4)]
    as_numpy_would([lambda new=new: np.concatenate([cache, new], axis=1) for new in wrong])
    assert np.shares_memory(cache, np.concatenate((cache, np.ones((3, 1, 4))), 1))


def check_no_reference_is_lost_or_left(rng):
    x = np.ones((3, 4), np.float32)
    before = sys.getrefcount(x)
    for result in (x + x, x @ x.T, x.mean(-1), np.where(x > 0, x, 0)):
        assert result.flags.owndata and result.flags.writeable and result.base is None
    assert sys.getrefcount(x) == before
    fresh = x + 1
    assert sys.getrefcount(fresh) == before
