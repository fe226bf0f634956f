"""Seeded properties of the SIMD loops. This runs as a cell, inside Pyodide."""

from itertools import product

import numpy as np

from lessons_py.numerics import kernels

FLOATS = (np.float32, np.float64)
SIZES = [0, 1, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64]
SPECIAL = [np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-42, 3e38]


def operand(rng, shape, dtype, whole=False):
    """Any layout: plain, transposed, strided, reversed, broadcast or off alignment.

    Small `whole` numbers have many ties and zeros of both signs, and their sums are never rounded.
    """
    shape = tuple(int(size) for size in shape)
    values = rng.normal(size=shape).astype(dtype)
    if whole:
        values = np.round(values * rng.choice([0.3, 5]).astype(dtype))
    if values.size and rng.random() < 0.3:
        special = rng.choice(SPECIAL[:5] if whole else SPECIAL, 3)
        values.flat[rng.integers(values.size, size=3)] = special
    layout = rng.integers(7)
    if layout == 1:
        return np.asfortranarray(values)
    if layout == 2:
        return np.repeat(values, 2, axis=-1)[..., ::2]
    if layout == 3:
        return np.flip(values)
    if layout == 4:
        return np.broadcast_to(values[..., :1], shape)
    if layout == 5:
        return np.frombuffer(bytearray(b"x" + values.tobytes()), dtype, offset=1).reshape(shape)
    return values


def factor(rng, shape, dtype):
    """A float32 product may round otherwise than NumPy's, so it is given nothing to round."""
    return operand(rng, shape, dtype, whole=dtype is np.float32)


PENDING = []


def agree(compute, about, units=0):
    """With NumPy's own loops, to within so many units in the last place."""
    PENDING.append((compute, compute(), about, units))


def agree_fused_or_not(compute, about):
    agree(compute, about)
    with kernels.using(kernels.unfused):
        agree(compute, about)


def assert_close(got, exact, units, about):
    got, exact = np.asarray(got), np.asarray(exact)
    assert (got.dtype, got.shape) == (exact.dtype, exact.shape), about
    same = (got == exact) | (np.isnan(got) & np.isnan(exact))
    if units:
        same |= np.abs(got - exact) <= units * np.spacing(np.abs(exact))
    assert same.all(), about
    assert ((np.signbit(got) == np.signbit(exact)) | np.isnan(exact)).all(), about


def run(check):
    """Switching all the loops is slow, so what must agree is computed again in one go."""
    with np.errstate(all="ignore"):
        check(np.random.default_rng(0))
        with kernels.using(kernels.numpys_own):
            for compute, fast, about, units in PENDING:
                assert_close(fast, compute(), units, about)
    PENDING.clear()
    print("held")


def check_the_loops_are_installed_and_in_use(rng):
    assert {"matmul_float32", "matmul_float64"} <= set(kernels.numpys_own)
    x = rng.normal(size=1000).astype(np.float32)
    fast = np.tanh(x)
    with kernels.using(kernels.numpys_own):
        assert (np.tanh(x) != fast).any()  # so the switch that the other properties use works


def check_matmul_of_any_shape_and_layout(rng):
    for trial in range(1000):
        dtype, (m, k, n) = FLOATS[trial % 2], rng.choice(SIZES, 3)
        left, right = [((), ()), ((2,), ()), ((), (3,)), ((2, 1), (3,)), ((0,), (1,))][trial % 5]
        a = factor(rng, (k,) if trial % 11 == 0 else (*left, m, k), dtype)
        b = factor(rng, (k,) if trial % 13 == 0 else (*right, k, n), dtype)
        agree_fused_or_not(lambda a=a, b=b: a @ b, (trial, a.shape, a.strides, b.shape, b.strides))


def check_matmul_across_the_edges_of_blocks(rng):
    for trial in range(60):
        m, k, n = (rng.choice(sizes) for sizes in ([1, 4, 6], [255, 256, 257, 600], [2, 65, 131]))
        a, b = (factor(rng, shape, FLOATS[trial % 2]) for shape in ((m, k), (k, n)))
        agree_fused_or_not(lambda a=a, b=b: a @ b, (trial, m, k, n))


def check_matmul_into_out(rng):
    for trial in range(300):
        dtype, (m, n), k = FLOATS[trial % 2], rng.choice(SIZES, 2), rng.choice([*SIZES, 300])
        a, b = factor(rng, (m, k), dtype), factor(rng, (k, n), dtype)
        steps = rng.choice([1, 2, -1], 2)

        def framed(a=a, b=b, steps=steps, order="CF"[trial % 3 == 0]):
            frame = np.full((2 * len(a) + 2, 2 * b.shape[1] + 2), 7, a.dtype, order)
            inside = frame[1:-1, 1:-1][:: steps[0], :: steps[1]]
            np.matmul(a, b, out=inside[: len(a), : b.shape[1]])
            return frame  # so a write outside `out` shows too

        agree_fused_or_not(framed, (trial, m, k, n))
    square = factor(rng, (20, 20), np.float32)
    agree_fused_or_not(lambda: np.matmul(x := square.copy(), x, out=x), "out is an input")


def check_a_float32_product_is_right_to_rounding(rng):
    for trial in range(200):
        m, k, n = rng.choice([1, 1, 2, 5, 16, 70, 300], 3)
        a, b = (np.nan_to_num(operand(rng, s, np.float32)).clip(-9, 9) for s in ((m, k), (k, n)))
        exact = a.astype(np.float64) @ b
        bound = k * np.finfo(np.float32).eps * (np.abs(a) @ np.abs(b)) + 1e-40
        assert (np.abs(a @ b - exact) <= bound).all(), trial
        with kernels.using(kernels.unfused):
            assert (np.abs(a @ b - exact) <= bound).all(), trial


def check_arithmetic_and_its_reductions(rng):
    ufuncs = [np.add, np.subtract, np.multiply, np.divide, np.maximum]
    for trial in range(700):
        f, dtype = ufuncs[trial % 5], FLOATS[trial % 7 < 3]
        shape = (rng.choice(SIZES[1:]), rng.choice([*SIZES[1:], 129, 300]))
        a = operand(rng, shape, dtype, whole := trial % 3 == 0)
        b = operand(rng, [shape, shape[1:], (shape[0], 1), (1,)][trial % 4], dtype, whole)
        shift, axis = int(rng.integers(1, 6)), int(rng.integers(2))
        ways = [
            lambda a=a, b=b, f=f: f(a, b),
            lambda a=a, b=b, f=f: f(b, a),
            lambda a=a, b=b, f=f: f(x := a.copy(), b, out=x),
            lambda a=a, f=f, s=shift: f((x := a.flatten())[s:], x[:-s], out=x[:-s]),
            lambda a=a, f=f, s=shift: f((x := a.flatten())[s:], x[:-s], out=x[s:]),
            lambda a=a, f=f, axis=axis: f.reduce(a, axis),
            lambda a=a, f=f, axis=axis: f.accumulate(a, axis),
        ]
        for index, way in enumerate(ways):
            agree(way, (trial, f, index, shape))


def ways_to_apply(f, a):
    """Into a new array, over the input, over the input moved either way, and where a mask says."""
    return [
        lambda: f(a),
        lambda: f(x := a.copy(), out=x),
        lambda: f((x := a.flatten())[1:], out=x[:-1]),
        lambda: f((x := a.flatten())[:-1], out=x[1:]),
        lambda: f(a, out=np.full((*a.shape, 2), 7, a.dtype)[..., 0], where=a > -1).base,
    ]


def check_functions_of_one_array(rng):
    units = {np.negative: 0, np.square: 0, np.sqrt: 0, np.reciprocal: 0, np.exp: 4, np.tanh: 4}
    for trial in range(360):
        f, dtype = list(units)[trial % 6], FLOATS[trial // 6 % 2]
        a = operand(rng, rng.choice(SIZES, 2), dtype, whole=trial % 5 == 0)
        for index, way in enumerate(ways_to_apply(f, a)):
            agree(way, (trial, f, index, a.shape), units[f])


def check_powers(rng):
    ours = [halves / 2 for halves in range(-16, 17)]
    for exponent in [*ours, *range(-8, 9), 8.5, -9, 0.25, 1 / 3, np.inf, np.nan]:
        for dtype in FLOATS:
            ends = np.array([*SPECIAL, -1e-42, -3e38, 1e-30, 1e30, 1e-200, 1e200, 1, -1], dtype)
            units = 8 if exponent in ours else 0
            agree(lambda a=ends, e=exponent: a**e, (exponent, dtype), units)
            agree(lambda a=ends, e=exponent: a[0::4] ** np.full(4, e, a.dtype), exponent)
            a = operand(rng, rng.choice(SIZES, 2), dtype)
            ways = ways_to_apply(lambda x, e=exponent, **options: np.power(x, e, **options), a)
            for index, way in enumerate(ways):
                agree(way, (exponent, dtype, index), units)
    for dtype in FLOATS:  # one exponent, seen many times, and each base is the last result
        twos = np.broadcast_to(dtype(2), 6)
        agree(lambda twos=twos: (np.power.reduce(twos), *np.power.accumulate(twos)), dtype)


def check_powers_of_numbers_of_any_size(rng):
    for dtype in FLOATS:
        x = np.frombuffer(rng.bytes(40_000), dtype)
        for exponent in np.arange(-8, 8.5, 0.5).tolist():
            # A negative power divides 1 by a product, which overflows if the result is subnormal.
            def power(x=x, exponent=exponent):
                y = x**exponent
                return np.where(np.abs(y) < np.finfo(y.dtype).smallest_normal, y * 0, y)

            agree(power, (exponent, dtype), 8)


def check_exp_and_tanh_are_within_three_units_in_the_last_place(rng):
    any_bits = rng.integers(2**32, size=100_000, dtype=np.uint32).view(np.float32)
    x = np.concatenate(
        [any_bits, rng.uniform(-110, 95, 100_001), rng.normal(size=100_000), SPECIAL]
    )
    agree(lambda: np.tanh(x), "float64", 4)  # NumPy's own is off by one or two as well
    single = x.astype(np.float32)
    for f, loops in product((np.exp, np.tanh), ({}, kernels.unfused)):
        with kernels.using(loops):
            got, backwards = f(single), f(single[::-3])
        assert_close(got, f(single.astype(np.float64)).astype(np.float32), 3, f)
        assert_close(backwards, got[::-3], 0, f)


def check_matmul_after_memory_has_grown_past_two_gigabytes(rng):
    ballast = [np.empty(2**29, np.uint8) for _ in range(4)]
    a = np.empty(2**26, np.float32)[: 90 * 90].reshape(90, 90)
    assert a.ctypes.data > 2**31, len(ballast)
    a[...] = rng.integers(-9, 9, a.shape)
    agree_fused_or_not(
        lambda: np.tanh(a * 0) + a**3 + a @ a.T + a[0] @ a + a @ a[0], "high addresses"
    )
