"""Random programs made of the supported operations, against finite differences."""

import math

import numpy as np
import pytest

from site_tests.in_page.slopes import check_gradient

# Each makes a (3, 4) array from any two earlier ones. The ufuncs get arguments in their domains.
UNARY = "sin cos tan arcsin arccos arctan sinh cosh tanh arcsinh arctanh exp exp2 expm1 log1p square abs fabs negative deg2rad rad2deg conjugate"
POSITIVE = "log log2 log10 sqrt cbrt reciprocal arccosh"
BINARY = "add subtract multiply maximum minimum fmax fmin logaddexp logaddexp2 hypot arctan2"
STEPS = [
    *(f"y = np.{name}(0.9 * np.tanh(a))" for name in UNARY.split()),
    *(f"y = np.{name}(2 + a * a)" for name in POSITIVE.split()),
    *(f"y = np.{name}(a, b[0] + 0.1)" for name in BINARY.split()),
    *[
        "y = a / (1 + b * b)",
        "y = (1 + a * a) ** np.tanh(b)",
        "y = a % (2 + b * b)",
        "y = np.where(a > b + 0.1, a, b * b)",
        "y = np.clip(a, -0.5, 0.7) + b",
        "y = a @ b.T @ a",
        "y = np.dot(a.T, b)[1:]",
        'y = np.einsum("ij,kj,kl->il", a, b, a)',
        "y = np.tensordot(a, b, (0, 0))[:3] + np.outer(a[:, 0], b[0])",
        "y = a - b.mean(-1, keepdims=True)",
        "y = a / np.sqrt(b.var(0) + 1)",
        "y = a * b.std() + b.max(0) - a.min()",
        "y = a * np.linalg.norm(b, axis=1)[:, None] + np.linalg.norm(a[0], 3)",
        "y = a.cumsum(1) + b.prod(0)",
        "y = a.cumprod(1) + np.maximum.accumulate(b)",
        "y = a * np.bincount([3, 0, 0], b[:, 1]) + np.select([a > 0.1, b > 0.1], [b, a * a], 2)",
        "y = np.lib.stride_tricks.sliding_window_view(np.pad(a[0], 1), 4) * np.tanh(list(b))",
        "y = np.exp(a - np.logaddexp.reduce(a, -1, keepdims=True))",
        "y = a[[2, 0, 0]] + b[::-1, ::-1]",
        "y = a.T.reshape(3, 4) * b.ravel()[5]",
        "y = np.concatenate([a[:, :1], b], 1)[:, :4]",
        "y = np.stack([a, b, a]).sum(0)",
        "y = np.roll(a, 1, 0) + np.tril(b)",
        "y = np.pad(a, 1)[:3, :4] + np.repeat(b[:, :2], 2, 1)",
        "y = np.take_along_axis(a, np.array([[0, 0, 3, 1]] * 3), 1)",
        "y = np.array([a[0], b[1], np.ones(4)])",
        "y = np.asarray(a) * float(b.sum()) + math.tanh(a[0, 0])",
        "y = a.copy(); y[1] = b[0]; y[:, 2] *= a[:, 0]",
        "y = a * 1; row = y[0]; y += b; row *= 2",
        "y = np.zeros((3, 4)); y[1:] = 2; y[0] = a[1]; y += b",
        "k = np.ones(4); y = a * k; k[1:] = 3; y = y + b * k",
        "k = np.zeros((3, 4)); row = k[2]; y = a * (k + 1); row += 1; k[0] = b[0]; y = y * k + row",
        "y = a * 1; np.add.at(y, [0, 0], b[:2])",
    ],
]


def program(rng):
    """Each step reads any earlier results, so a value may be used many times or never."""
    lines = ["def f(made):", "    made = list(made)"]
    for count in range(2, 2 + rng.integers(2, 9)):
        a, b = count - 1, rng.integers(count)
        lines.append(f"    a, b = made[{a}], made[{b}]; {rng.choice(STEPS)}")
        lines.append("    made.append(y / (1 + 0.1 * y * y))")  # so that nothing grows huge
    return "\n".join([*lines, "    return made[-1], made[len(made) // 2]"])


def check(source, rng):
    exec(source, scope := {"np": np, "math": math})
    try:
        check_gradient(scope["f"], list(rng.normal(size=(2, 3, 4))))
    except AssertionError as error:
        error.add_note(source)
        raise


@pytest.mark.parametrize("step", STEPS)
def test_each_step_alone(step):
    check(f"def f(made):\n    a, b = made; {step}\n    return y", np.random.default_rng(0))


@pytest.mark.parametrize("seed", range(10))
def test_random_compositions(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        check(program(rng), rng)
