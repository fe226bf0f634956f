"""The vector-Jacobian product (VJP) of each element-wise ufunc."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

LN2, LN10 = math.log(2), math.log(10)

# These need no operand in the backward pass, so they keep none alive.
SIGNS = {
    np.add: (1, 1),
    np.subtract: (1, -1),
    np.positive: (1,),
    np.negative: (-1,),
    np.conjugate: (1,),
}
FLAT = {np.floor, np.ceil, np.rint, np.trunc, np.sign, np.floor_divide}
# Where one of these has a derivative of 0, its result does not depend on that operand, so even an
# infinite gradient stops there. The 0 of np.exp is an underflow, and hides a gradient that is not 0.
MASKING = {np.multiply, np.divide, np.maximum, np.minimum, np.fmax, np.fmin}

_POWER = (
    lambda g, a, b: g * b * a ** (b - 1 + (b == 0)),  # x ** 0 has derivative 0, even at x = 0
    lambda g, y, a: g * y * np.log(a + (a == 0)),
)
_CHOSEN = (  # a tie is shared
    lambda g, y, a, b: g * (a == y) / (1 + (a == b)),
    lambda g, y, a, b: g * (b == y) / (1 + (a == b)),
)


def as_numbers(mask: Any) -> Any:
    """In the page, NumPy turns uint8 into floats ten times as fast as it does bool."""
    return mask.view(np.uint8)


def _if_larger(g: Any, a: Any, b: Any) -> Any:
    """All of g where a is the larger or either is NaN, and half at a tie, as in torch.maximum."""
    larger, smaller = a > b, a < b
    if np.count_nonzero(larger) + np.count_nonzero(smaller) == larger.size:  # nearly always
        return g * as_numbers(larger)
    return np.where(smaller, 0, np.where(a == b, g / 2, g))


# For each operand: its gradient, from the result's gradient g. A VJP names what else it needs: the
# result y, and the operands x, or a and b. Only those stay in memory until the backward pass.
VJPS: dict[Any, tuple[Callable[..., Any], ...]] = {
    np.multiply: (lambda g, b: g * b, lambda g, a: g * a),
    np.divide: (lambda g, b: g / b, lambda g, y, b: g * y / -b),
    np.remainder: (lambda g: g, lambda g, a, b: -g * (a // b)),
    np.power: _POWER,
    np.float_power: _POWER,
    np.maximum: (lambda g, a, b: _if_larger(g, a, b), lambda g, a, b: _if_larger(g, b, a)),
    np.minimum: (lambda g, a, b: _if_larger(g, b, a), lambda g, a, b: _if_larger(g, a, b)),
    np.fmax: _CHOSEN,
    np.fmin: _CHOSEN,
    np.logaddexp: (lambda g, y, a: g * np.exp(a - y), lambda g, y, b: g * np.exp(b - y)),
    np.logaddexp2: (lambda g, y, a: g * np.exp2(a - y), lambda g, y, b: g * np.exp2(b - y)),
    np.hypot: (  # a norm, so its derivative at 0 is 0
        lambda g, y, a: g * a / (y + (y == 0)),
        lambda g, y, b: g * b / (y + (y == 0)),
    ),
    np.arctan2: (
        lambda g, a, b: g * b / (a * a + b * b),
        lambda g, a, b: -g * a / (a * a + b * b),
    ),
    np.absolute: (lambda g, x: g * np.sign(x),),
    np.fabs: (lambda g, x: g * np.sign(x),),
    np.square: (lambda g, x: g * 2 * x,),
    np.sqrt: (lambda g, y: g * 0.5 / y,),
    np.cbrt: (lambda g, y: g / (3 * y * y),),
    np.reciprocal: (lambda g, y: -g * y * y,),
    np.exp: (lambda g, y: g * y,),
    np.exp2: (lambda g, y: g * y * LN2,),
    np.expm1: (lambda g, y: g * (y + 1),),
    np.log: (lambda g, x: g / x,),
    np.log2: (lambda g, x: g / (x * LN2),),
    np.log10: (lambda g, x: g / (x * LN10),),
    np.log1p: (lambda g, x: g / (1 + x),),
    np.sin: (lambda g, x: g * np.cos(x),),
    np.cos: (lambda g, x: -g * np.sin(x),),
    np.tan: (lambda g, y: g * (1 + y * y),),
    np.arcsin: (lambda g, x: g / np.sqrt(1 - x * x),),
    np.arccos: (lambda g, x: -g / np.sqrt(1 - x * x),),
    np.arctan: (lambda g, x: g / (1 + x * x),),
    np.sinh: (lambda g, x: g * np.cosh(x),),
    np.cosh: (lambda g, x: g * np.sinh(x),),
    np.tanh: (lambda g, y: g * (1 - y * y),),
    np.arcsinh: (lambda g, x: g / np.sqrt(x * x + 1),),
    np.arccosh: (lambda g, x: g / np.sqrt(x * x - 1),),
    np.arctanh: (lambda g, x: g / (1 - x * x),),
    np.deg2rad: (lambda g: g * (math.pi / 180),),
    np.rad2deg: (lambda g: g * (180 / math.pi),),
}
