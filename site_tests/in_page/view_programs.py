"""Programs that make views and write through them. Each must agree with NumPy, or be refused."""

import numpy as np
from numpy.lib.stride_tricks import as_strided, sliding_window_view

from lessons_py import NotDifferentiable
from site_tests.in_page.slopes import check_gradient

# Each takes a matrix `a` to a matrix, which may share its memory.
FOLLOWED = """
a[::-1]; a[:, 1:]; a[None, 0]; a.T; a.mT; a.real; a.swapaxes(0, 1); np.flip(a); np.rot90(a)
a.reshape(1, -1); a.reshape(-1, 1, order="F"); a.ravel()[None]; a.ravel("F")[None]; a.flatten()[None]
a[None].squeeze(0); np.moveaxis(a, 0, 1); np.array_split(a, 2)[0]; np.unstack(a)[0][None]
a.diagonal()[None]; np.diag(a)[None]; np.linalg.diagonal(a)[None]; np.einsum("ij->ji", a)
np.einsum("ii->i", a[:2, :2])[None]; np.broadcast_to(a[0], a.shape); np.atleast_2d(a[0], a)[1]
sliding_window_view(a[0], 2); sliding_window_view(a, 2, axis=0)[..., 1]; np.diff(a, 0)
np.asarray(a); np.asanyarray(a); np.ascontiguousarray(a); np.array(a, copy=None); np.array(a)
a.astype(a.dtype, copy=False); a.copy(); a[[0, 0]]
"""
MAY_BE_REFUSED = """
a.view(); a.view(a.dtype)[::-1]; a.conj(); a.getfield(a.dtype); np.asarray(a.data); a.flat.base
as_strided(a, a.shape[::-1], a.strides[::-1]); sliding_window_view(a[:, 0], 1, writeable=True)
np.require(a); np.asfortranarray(a.T); np.asarray_chkfinite(a); np.ma.getdata(np.ma.array(a))
a.reshape(1, -1, order="A"); a.ravel("K")[None]; np.nan_to_num(a, copy=False); np.real_if_close(a)
np.meshgrid(a[0], [1], copy=False)[0]; np.nditer(a, op_flags=["readwrite"]).operands[0]
"""
FOLLOWED, MAY_BE_REFUSED = (
    [each for line in text.strip().split("\n") for each in line.split("; ")]
    for text in (FOLLOWED, MAY_BE_REFUSED)
)
# `b` is any array so far.
WRITES = [
    "a[...] = x[0, 0] * x[1, 1]",
    "a[0] = b.sum()",
    "a[-1, -1] = 7",
    "a += 1",
    "a *= x[2, 0]",
    "a -= b.mean()",
    "np.tanh(a, out=a)",
    "np.fill_diagonal(a, x[1, 2])",
    "a *= 1; np.add.at(a, ([0, 0], [0, 0]), x[0, :2])",  # alone, it would write to a read-only view
    "made.append(a * b.sum())",
]
STARTS = ["np.zeros_like(x)", "np.ones(x.shape, x.dtype).T", "x * x"]


def source_of(start, steps):
    """A step is a line, and the places of its `a` and `b` among the arrays so far."""
    lines = [f"a, b = made[{a} % len(made)], made[{b} % len(made)]; {line}" for line, a, b in steps]
    return "\n    ".join(["def f(x):", f"made = [{start}]", *lines, "return made"])


def with_one_view(view):
    """Write to the array or to its view, with the view made before or after a first write."""
    look = (f"made.append({view})", 0, 0)
    for start in STARTS[::2]:
        for write in ("a[0] = x[1, 1]", "a[0] = 7"):
            for target in (0, 1):
                yield source_of(start, [look, (write, target, 0), ("a *= 2", 0, 0)])


def at_random(rng, views):
    lines = [
        f"made.append({rng.choice(views)})" if rng.random() < 0.5 else rng.choice(WRITES)
        for _ in range(rng.integers(3, 9))
    ]
    return source_of(rng.choice(STARTS), [(line, *rng.integers(99, size=2)) for line in lines])


def outcome(source):
    """Whether it is "right" or "refused", or "invalid" if plain NumPy cannot run it."""
    scope = {"np": np, "as_strided": as_strided, "sliding_window_view": sliding_window_view}
    exec(source, scope)
    x = np.random.default_rng(0).normal(size=(3, 4))
    try:
        scope["f"](x.copy())
    except (ValueError, IndexError, AttributeError):  # such as a write to a read-only view
        return "invalid"
    try:
        check_gradient(scope["f"], x)
    except NotDifferentiable:
        return "refused"
    except Exception as error:
        error.add_note(source)
        raise
    return "right"
