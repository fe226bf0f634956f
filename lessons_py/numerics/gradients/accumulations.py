"""Running sums, products and extremes along an axis."""

from functools import partial
from typing import Any

import numpy as np

from .chain_rule import chained
from .variable import RULES, plain, record


def _reverse_scan(g: Any, onward: Any) -> Any:
    """The whole gradient of each y[i], where onward[i] is the derivative of y[i + 1] by y[i]."""
    total = np.array(g)
    for i in reversed(range(len(onward))):
        total[i] += chained(np.multiply, total[i + 1], onward[i])
    return total


def _of_sum(g: Any, _x: Any, _y: Any) -> Any:
    return g[::-1].cumsum(0)[::-1]


def _of_product(g: Any, x: Any, y: Any) -> Any:
    """It never divides, so a factor of 0 is no special case."""
    before = np.concatenate([np.ones_like(y[:1]), y[:-1]])
    return chained(np.multiply, _reverse_scan(g, x[1:]), before)


def _of_extreme(g: Any, x: Any, y: Any) -> Any:
    """Each y[i] is shared evenly by the numbers that tie for it, as in x[: i + 1].max()."""
    winners, is_new = (x == y) | np.isnan(y), np.ones(y.shape, bool)
    is_new[1:] = y[1:] != y[:-1]
    so_far = winners.cumsum(0)
    beaten = np.maximum.accumulate(np.where(is_new, so_far - 1, 0))
    return np.where(winners, _reverse_scan(g / (so_far - beaten), ~is_new[1:]), 0)


# Each gets the result's gradient g, the operand x and the result y, with the axis first.
BACKWARD = {
    np.add: _of_sum,
    np.multiply: _of_product,
    np.maximum: _of_extreme,
    np.minimum: _of_extreme,
}


def _accumulate(ufunc: Any, a: Any, axis: int | None = None, dtype: Any = None) -> Any:
    if axis is None:
        a, axis = a.ravel(), 0
    x = plain(a)
    y = ufunc.accumulate(x, axis, dtype)

    def vjp(g: Any) -> Any:
        gradient = BACKWARD[ufunc](*[each.swapaxes(axis, 0) for each in (g, x, y)])
        return gradient.swapaxes(0, axis)

    return record(y, (a, vjp))


RULES[np.cumsum] = partial(_accumulate, np.add)
RULES[np.cumprod] = partial(_accumulate, np.multiply)
for _ufunc in BACKWARD:
    RULES[_ufunc, "accumulate"] = partial(_accumulate, _ufunc, axis=0)
