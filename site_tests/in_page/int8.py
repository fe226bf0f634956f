"""Seeded properties of 8-bit matrices, against plain NumPy. This runs as a cell, and on the desktop."""

import numpy as np

from lessons_py import value_and_grad
from lessons_py.numerics import kernels
from lessons_py.numerics.int8 import Int8Matrix, Int8Rows


def matrix(rng, n, k):
    """An (n, k) matrix, and its values in float64."""
    steps = rng.integers(-127, 128, (n, k), np.int8)
    scales = (10 ** rng.uniform(-4, -1, (n, k // 64))).astype(np.float16)
    return Int8Matrix.of(steps, scales), steps * scales.astype(float).repeat(64, axis=1)


def assert_close(got, x, exact, about):
    """Each input may move by half a step of int16, where its group's largest is 32767 steps."""
    x = np.asarray(x, np.float32).astype(float)
    largest = np.abs(x).reshape(*x.shape[:-1], x.shape[-1] // 64, 64).max(-1).repeat(64, axis=-1)
    assert got.dtype == np.float32 and got.shape == (*x.shape[:-1], len(exact)), about
    assert (np.abs(got - x @ exact.T) <= 0.6 / 32767 * largest @ np.abs(exact).T).all(), about


def run(check):
    check(np.random.default_rng(0))
    print("held")


def check_the_kernel_is_in_use(rng):
    (w, exact), x = matrix(rng, 64, 128), rng.normal(size=(3, 128)).astype(np.float32)
    assert "product_int8" in kernels.added
    assert 2e-6 < np.abs(x @ w.T - x @ exact.T).max() / np.abs(x @ exact.T).max() < 1e-4  # int16


def check_products_of_any_shape_and_layout(rng):
    for trial in range(250):
        n, k = rng.choice([1, 2, 3, 4, 5, 7, 63, 64, 65, 130]), 64 * rng.choice([1, 2, 3, 9])
        m = rng.choice([0, 1, 2, 3, 4, 5, 7, 8, 9, 11, 12, 13, 17])
        w, exact = matrix(rng, n, k)
        x = rng.normal(size=[(m, k), (k,), (2, m, k), (m, 1, 2, k)][trial % 4])
        x = (x * 10 ** rng.uniform(-6, 6, (*x.shape[:-1], 1))).astype(["f4", "f4", "f8"][trial % 3])
        x = [x, np.asfortranarray(x), np.flip(x), np.repeat(x, 2, -1)[..., ::2], x][trial % 5]
        assert_close(x @ w.T, x, exact, (trial, x.shape, n))


def check_more_tokens_and_longer_rows_than_fit_the_scratch_memory(rng):
    for m, k in [(33, 1536), (70, 1536), (131, 576), (21, 4096), (9, 4160)]:
        (w, exact), x = matrix(rng, 6, k), rng.normal(size=(m, k))
        assert_close(x @ w.T, x, exact, (m, k))


def check_a_huge_feature_blurs_only_its_own_group(rng):
    for m in (1, 8):
        (w, exact), x = matrix(rng, 9, 192), rng.normal(size=(m, 192))
        w.rows.values[:, :64] = exact[:, :64] = 0
        x[:, 5] = 24_000
        assert_close(x @ w.T, x, exact, m)


def check_the_largest_sums_do_not_overflow(rng):
    w = Int8Matrix.of(np.full((5, 128), -127, np.int8), np.ones((5, 2)))
    for m in (1, 8):
        np.testing.assert_allclose(np.full((m, 128), -3.0) @ w.T, 3 * 127 * 128, rtol=1e-6)


def check_zeros_stay_zero_and_a_nan_spoils_only_its_own_token(rng):
    for m in (3, 9):
        for bad in (np.nan, np.inf, -np.inf):
            (w, exact), x = matrix(rng, 7, 128), rng.normal(size=(m, 128))
            x[0], x[1, rng.integers(128)], x[2, :64] = 0, bad, 0
            with np.errstate(invalid="ignore"):
                got = x @ w.T
            assert (got[0] == 0).all() and not np.isfinite(got[1]).any()
            assert_close(got[2:], x[2:], exact, (m, bad))


def check_a_gradient_passes_through_it_with_no_float_copy(rng):
    (table, exact), x = matrix(rng, 1100, 128), rng.normal(size=(2, 3, 128))
    signs, before = rng.choice([-1.0, 1.0], (2, 3, 1100)), Int8Rows.dequantizations
    for product in (np.matmul, np.dot, lambda x, w: np.einsum("btd,dv->btv", x, w)):
        _, gradient = value_and_grad(lambda x, f: (f(x, table.T) * signs).sum())(x, product)
        np.testing.assert_allclose(gradient, signs @ exact, atol=1e-3)
    assert Int8Rows.dequantizations == before


def check_it_stands_in_for_an_array(rng):
    table, exact = matrix(rng, 10, 128)
    x, ids = rng.normal(size=(2, 3, 128)), np.array([[9, 0, 9], [1, 2, -1]])
    direct = [
        *("x @ w", "np.matmul(x, w)", "np.dot(x, w)", "x @ table.transpose()", "table @ x[0].T"),
        *("x @ np.swapaxes(table, -1, -2)", "x @ np.transpose(table)", "table @ x[0, 0]"),
        *("np.einsum('...d,df->...f', x, w)", "np.einsum('btd, vd -> btv', x, table)"),
        *("table[ids]", "table[ids, :]", "table[3]", "table[2:5]", "table[ids[:0]]"),
        *("np.take(table, ids, axis=0)", "np.shape(w)", "w.shape", "len(w)", "w.size"),
        *("np.tensordot(x, w, 1)", "np.tensordot(table, x, (1, 2))", "np.inner(x, table)"),
        *("np.einsum('btd,df->tbf', x, w)", "np.einsum('df,...d', w, x, optimize=True)"),
        *("np.einsum('...d,...d,df->...f', x, x, w)", "np.einsum(x, [0, 1, 2], w, [2, 3])"),
        *(
            "table.dot(x[0].T)",
            "np.dot(x[0, 0], w)",
            "np.dot(x[:1, :1], w)",
            "x @ np.hstack([w, w])",
        ),
        *("x @ np.concatenate([w, w], axis=1)", "x @ np.concatenate([table, table]).T"),
    ]
    by_way_of_floats = [
        *("np.concatenate([w, w])", "np.concatenate([table, table])[ids]", "x @ w[:, 2:5]", "w[3]"),
        *("np.hstack([w, table.T + 1])", "np.einsum('...d,df->...d', x, w)", "table[1, 2]"),
        *("np.dot(x[..., :10], table)", "2 * w - 1", "w.reshape(128, 2, 5)", "w.sum(0)"),
        *("np.array(w)", "w.astype(float)", "np.eye(10) @ table", "table @ w", "np.dot(2, w)"),
    ]
    (direct if kernels.numpys_own else by_way_of_floats).append("x.dot(w)")
    for way in direct + by_way_of_floats:
        before = Int8Rows.dequantizations
        got, wanted = (
            np.asarray(eval(way, {"np": np, "x": x, "ids": ids, "table": each, "w": each.T}))
            for each in (table, exact)
        )
        assert got.shape == wanted.shape, way
        assert (np.abs(got - wanted) <= 1e-4 * np.abs(wanted).max(initial=0)).all(), way
        assert way not in direct or Int8Rows.dequantizations == before, way
