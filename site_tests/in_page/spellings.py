"""Seeded properties of np.dot, np.einsum and their kin, against NumPy's own. This runs as a cell."""

import contextlib
import inspect
import sys
import traceback
import warnings

import numpy as np
from numpy import dot

from lessons_py.numerics import kernels, overrides

DTYPES = [*["f4"] * 8, *["f8"] * 6, "f2", "i1", "i4", "i8", "?", "c8", ">f4", "O"]
SPECIAL = [np.nan, np.inf, -np.inf, -0.0]
PENDING = []


@contextlib.contextmanager
def stock():
    """Use NumPy's own loops and products for a while."""
    overrides.use(fast=False)
    try:
        with kernels.using(kernels.numpys_own):
            yield
    finally:
        overrides.use(fast=True)


def operand(rng, shape, dtype=None):
    """Small whole numbers, whose sums are exact in any order, in any layout."""
    values = np.array(rng.integers(-2, 3, shape) * rng.choice([1.0, 1.0, 1.0, -0.0]))
    dtype = np.dtype(dtype or DTYPES[rng.integers(len(DTYPES))])
    if values.size and dtype.kind == "f" and rng.random() < 0.3:
        values.flat[rng.integers(values.size, size=2)] = rng.choice(SPECIAL, 2)
    values, layout = values.astype(dtype), rng.integers(8) if shape else 0
    if layout == 1:
        return np.asfortranarray(values)
    if layout == 2:
        return np.repeat(values, 2, axis=-1)[..., ::2]
    if layout == 3:
        return np.flip(values)
    if layout == 4:
        return np.broadcast_to(values[..., :1], shape)
    if layout == 5 and dtype.kind == "f":
        return np.frombuffer(b"x" + values.tobytes(), dtype, offset=1).reshape(shape)
    return values


def sizes(rng, count):
    return [(0, 1, 1, 1, *[2, 3, 5, 9] * 6)[i] for i in rng.integers(28, size=count)]


def outcome(compute):
    """All that a caller can tell of a result, or of an error."""
    try:
        result = compute()
    except Exception as error:
        frames = [
            frame.f_globals["__name__"] for frame, _ in traceback.walk_tb(error.__traceback__)
        ]
        return type(error), str(error), [name for name in frames if not name.startswith("numpy")]
    array = np.asarray(result)
    if array.dtype.kind != "f":
        return type(result), array.dtype, array.shape, repr(array.tolist())
    one_nan = np.where(np.isnan(array), np.nan, array)  # a zero keeps its sign
    return type(result), array.dtype, array.shape, array.flags.writeable, one_nan.tobytes()


def agree(function, *args, **options):
    def compute():
        return function(*args, **options)

    PENDING.append((compute, outcome(compute)))


def run(check):
    warnings.filterwarnings("ignore", "numpy.dot received")  # it has a check of its own
    check(np.random.default_rng(0))
    with stock():
        for compute, fast in PENDING:
            assert fast == outcome(compute), inspect.getclosurevars(compute).nonlocals
    PENDING.clear()
    print("held")


def calls_made(way, names):
    """The modules of the Python functions that a line calls, and the names of the C functions."""
    seen = set()

    def note(frame, event, function):
        seen.add(function.__name__ if event == "c_call" else frame.f_globals.get("__name__"))

    sys.setprofile(note)
    eval(way, names)
    sys.setprofile(None)
    return seen


def check_each_spelling_leaves_numpys_loops_except_in_stock(rng):
    ways = [
        *("np.dot(x, w)", "dot(x, w)", "x.dot(w)", "x[0].dot(w, np.empty((9, 5), x.dtype))"),
        *("np.inner(x, x)", "np.vdot(x, x)", "np.tensordot(x, w, 1)", "np.dot(x, x.mT)"),
        *("np.tensordot(x, x, axes=([0, 1], [0, 1]))", "np.linalg.multi_dot([w.T, x[0].T, x[1]])"),
        *("np.einsum('...d,df', x, w)", "np.einsum('btd,bsd->bts', x, x, optimize=True)"),
        *("np.einsum(x, [..., 0], w, [0, 1])", "np.einsum('btd,btd,df->btf', x, x, w)"),
        *("np.einsum('...d,...d', x, x, dtype=x.dtype)", "np.dot(x > 0, w)"),
    ]
    for dtype in (np.float32, np.float64):
        x, w = (rng.normal(size=shape).astype(dtype) for shape in [(2, 9, 64), (64, 5)])
        names = {"np": np, "dot": dot, "x": x, "w": w}
        with stock():
            wanted = [eval(way, names) for way in ways]
            assert not any(
                "lessons_py.numerics.products.dispatch" in calls_made(way, names) for way in ways
            )
        for way, slow in zip(ways, wanted, strict=True):
            fast, calls = eval(way, names), calls_made(way, names)
            assert "lessons_py.numerics.products.dispatch" in calls, way
            assert not calls & {"dot", "inner", "vdot", "c_einsum"}, way
            rounding = 100 * np.finfo(dtype).eps * np.abs(slow).max()
            assert np.abs(fast - slow).max() < rounding, way


def check_dot_inner_and_vdot(rng):
    def in_rows(function, a, b):
        return np.asarray(function(a, b)).flags.c_contiguous

    for trial in range(400):
        k = [1, 2, 7, 16, 70, 130, 0][trial % 7]
        a = operand(rng, (*sizes(rng, rng.integers(3)), k))
        b = operand(rng, (*sizes(rng, rng.integers(3)), k))
        turned = b.swapaxes(-1, -2) if b.ndim > 1 else b
        for call in [(np.dot, a, turned), (np.inner, a, b)]:
            agree(*call)
            agree(in_rows, *call)
        agree(lambda a, b: a.dot(b), a, turned)
        agree(np.vdot, a, operand(rng, a.shape[::-1]))


def check_vecdot_matvec_and_vecmat(rng):
    assert {"vecdot_float32", "matvec_float64", "vecmat_float32"} <= set(kernels.numpys_own)
    for trial in range(200):
        k, m, dtype = [1, 2, 7, 16, 37, 0, 70][trial % 7], *sizes(rng, 1), ("f4", "f8")[trial % 2]
        left, right = [((), ()), ((2,), ()), ((), (3,)), ((2, 1), (3,)), ((5,), (5,))][trial % 5]
        matrix, vector = operand(rng, (*left, m, k), dtype), operand(rng, (*right, k), dtype)
        agree(np.einsum, "...d,...d", matrix, np.flip(matrix), optimize=trial % 3 == 0)
        agree(np.matvec, matrix, vector)
        agree(np.vecmat, vector, operand(rng, (*left, k, m), dtype))
        agree(np.vecdot, *[matrix, vector[..., None, :]][:: rng.choice([1, -1])])
        agree(np.vecdot, matrix, operand(rng, matrix.shape, dtype), axis=-1 - (trial % 3 == 0))


def check_tensordot(rng):
    for trial in range(300):
        summed, own, others = (sizes(rng, count) for count in rng.integers(3, size=3))
        a, b = operand(rng, (*own, *summed)), operand(rng, (*summed, *others))
        agree(np.tensordot, a, b, len(summed))
        of_a, of_b = rng.permutation(a.ndim), rng.permutation(b.ndim)
        axes = np.argsort(of_a)[len(own) :] - a.ndim * (trial % 2), np.argsort(of_b)[: len(summed)]
        axes = [axes, [each.tolist() for each in axes], tuple(map(tuple, axes))][trial % 3]
        agree(np.tensordot, a.transpose(of_a), b.transpose(of_b), axes=axes)


def check_einsum(rng):
    for trial in range(1200):
        size = dict(zip("abcD", [*sizes(rng, 3), [4, 4, 64][trial % 3]], strict=True))
        batch, words, operands = sizes(rng, 2 * (trial % 4 == 0)), [], []
        for _ in range(2 + (trial % 5 == 0)):
            word = "".join(rng.choice([*size], rng.integers(1, 4), replace=rng.random() < 0.1))
            shape = [*batch[rng.integers(3) :], *(size[c] for c in word)]
            words.append("..." * bool(batch) + word)
            shape = tuple(n if rng.random() < 0.95 else 1 for n in shape)
            operands.append(
                operand(rng, shape, None if trial % 7 == 0 else ("f4", "f8")[trial % 2])
            )
        inputs = ",".join(words)
        kept = [c for c in size if c in inputs and rng.random() < 1 / inputs.count(c) ** 2]
        output = "->" + "..." * bool(batch) + "".join(rng.permutation(kept))
        agree(np.einsum, inputs + output * (trial % 6 > 0), *operands)
        if len(operands) == 2:
            agree(np.einsum, inputs + output, *operands, optimize=True)


def check_out_and_other_options(rng):
    def into(function, *args, out):
        result = function(*args, out=out)
        return np.append(out, result is out)

    a, b = operand(rng, (12, 12), "f4"), operand(rng, (12, 12), "f4")
    outs = [
        *("np.ones((12, 12), 'f4')", "np.ones((12, 12), 'f4').T", "np.ones((12, 12))", "[]"),
        *("np.ones((12, 24), 'f4')[:, ::2]", "np.ones((2, 12, 12), 'f4')", "np.ones(144, 'f4')"),
        *("np.ones((12, 12), 'i4')", "np.broadcast_to(np.float32(1), (12, 12))"),
    ]
    for call in [(np.dot,), (np.einsum, "ij,jk"), (lambda a, b, out: a.dot(b, out=out),)]:
        for out in outs:
            agree(lambda call, out: into(*call, a, b, out=eval(out)), call, out)
        agree(lambda call: into(*call, x := a.copy(), x, out=x), call)
    for options in [
        *({"dtype": each} for each in (np.float32, np.float64, "f4", np.int8, None)),
        *({"optimize": each} for each in ("greedy", "wrong", None, ["einsum_path", (0, 1)])),
        *({"casting": "no"}, {"order": "F"}, {"order": "?"}, {"out": None}, {"wrong": 1}),
    ]:
        agree(np.einsum, "ij,jk", a, b, **options)
    agree(lambda: np.einsum("ij,jk", a, b, order="F").flags.f_contiguous)


def check_errors_and_odd_arguments_are_numpys_own(rng):
    class Tagged(np.ndarray):
        pass

    class Duck:
        def __array_function__(self, function, *_):
            return function is np.dot

    x, w = operand(rng, (3, 4, 12), "f4"), operand(rng, (12, 5), "f4")
    names = {"np": np, "x": x, "w": w, "tagged": x.view(Tagged), "duck": Duck()}
    for way in [
        *("np.dot(x, w.T)", "x.dot(w.T)", "np.inner(x, w)", "np.vdot(x, w)", "np.tensordot(x, w)"),
        *("np.dot(x)", "x.dot()", "x.dot(w, w, w)", "x.dot(b=w)", "x.dot(w, wrong=1)"),
        *("np.dot(a=x, b=w)", "np.dot(x, b=w)", "np.dot(x, w, None)", "np.inner(a=x, b=x)"),
        *("np.dot(x, 2)", "np.dot(x, np.array(2.0))", "np.dot(x, w.tolist())", "x.dot('a')"),
        *("np.dot(tagged, w)", "tagged.dot(w)", "np.einsum('btd,df', tagged, w)"),
        *("np.dot(np.ma.masked_less(x, 0), w)", "np.dot(x, duck)", "np.einsum('i,i', x, duck)"),
        *(f"np.tensordot(x, w, {axes})" for axes in ["-1", "9", "1.0", "True", "(2.0, 0)", "None"]),
        *(
            f"np.tensordot(x, w, {axes})"
            for axes in ["(2, 0)", "([2, 2], [0, 0])", "(5, 0)", "[2]"]
        ),
        *("np.tensordot(x, b=w, axes=1)", "np.einsum()", "np.einsum(x)", "np.einsum('btd,df', x)"),
        *(f"np.einsum({text!r}, x, w)" for text in ["btd,fd", "td,df", "btd,df->bb", "btd,df->z"]),
        *(
            f"np.einsum({text!r}, x, w)"
            for text in ["...d,df->f", "..d,df", "b1d,df", "", b"btd,df"]
        ),
        *(f"np.einsum({text!r}, x, w)" for text in [" b t d , d f -> f t b ", "btd,df- >btf"]),
        *(f"np.einsum(x, {axes}, w, [2, 30])" for axes in ["[0, 1, 2]", "[0, 99, 2]", "2", "..."]),
    ]:
        agree(eval, way, names | {"__name__": "cell"})


def check_numpys_warning_of_a_dot_of_stacks_is_shown_on_the_callers_line(rng):
    def shown(way, x):
        with warnings.catch_warnings(record=True, action="ignore") as caught:
            warnings.filterwarnings("always", module="cell")
            eval(way, {"__name__": "cell", "np": np, "x": x})
        return repr([(each.category, each.message, each.filename) for each in caught])

    for x in (np.ones((2, 2, 2), int), np.ones((9, 9, 9))):
        for way in ("np.dot(x, x)", "x[0].dot(x)", "np.dot(x[0, 0], x)", "np.dot(x, x[0])"):
            agree(shown, way, x)
        assert "DeprecationWarning" in shown("np.dot(x, x)", x)


def check_they_describe_themselves_as_numpys_own(rng):
    for f in ("np.dot", "np.inner", "np.vdot", "np.tensordot", "np.einsum", "np.ndarray.dot"):
        agree(eval, f"[{f}.__name__, {f}.__doc__, str(inspect.signature({f}))]", globals())
