"""Sums, extremes and statistics along axes."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from .chain_rule import chained
from .derivatives import as_numbers
from .errors import refuse
from .variable import RULES, Rule, is_tracked, kept, plain, record, rule, unbroadcast


def _axes(a: Any, axis: Any) -> tuple[int, ...]:
    if type(axis) is int and -a.ndim <= axis < a.ndim:
        return (axis % a.ndim,)
    return tuple(range(a.ndim)) if axis is None else normalize_axis_tuple(axis, a.ndim)


def _kept_shape(a: Any, axes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(1 if axis in axes else size for axis, size in enumerate(a.shape))


@rule(np.sum)
def _sum(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    keepdims: bool = False,
    initial: Any = None,
    where: Any = True,
) -> Any:
    if where is not True:
        a = np.where(where, a, 0)
    shape, small = a.shape, _kept_shape(a, _axes(a, axis))
    if axis == -1 and dtype is None and len(shape) > 1 and a.dtype.kind == "f" and shape[-1] > 1:
        value = unbroadcast(small, plain(a))  # quicker, for rows as short as a model's
        value = value if keepdims else value.reshape(shape[:-1])
    else:
        value = plain(a).sum(axis, dtype, keepdims=keepdims)
    result = record(value, (a, lambda g: np.broadcast_to(g.reshape(small), shape)))
    return result if initial is None else result + initial


def _count(a: Any, axis: Any, keepdims: bool, where: Any) -> Any:
    if where is True:
        return math.prod(a.shape[each] for each in _axes(a, axis))
    return np.broadcast_to(where, a.shape).sum(axis, a.dtype, keepdims=keepdims)


@rule(np.mean)
def _mean(
    a: Any, axis: Any = None, dtype: Any = None, *, keepdims: bool = False, where: Any = True
) -> Any:
    return _sum(a, axis, dtype, keepdims=keepdims, where=where) / _count(a, axis, keepdims, where)


@rule(np.var)
def _var(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    ddof: float = 0,
    keepdims: bool = False,
    where: Any = True,
    mean: Any = None,
    correction: float = 0,
) -> Any:
    centred = a - (_mean(a, axis, dtype, keepdims=True, where=where) if mean is None else mean)
    squares = _sum(centred * centred, axis, dtype, keepdims=keepdims, where=where)
    return squares / (_count(a, axis, keepdims, where) - ddof - correction)


@rule(np.average)
def _average(a: Any, axis: Any = None, weights: Any = None, *, keepdims: bool = False) -> Any:
    if weights is None:
        return _mean(a, axis, keepdims=keepdims)
    if np.shape(weights) != a.shape:  # then they lie along the one axis
        weights = np.reshape(weights, [-1 if i == axis % a.ndim else 1 for i in range(a.ndim)])
    return np.sum(a * weights, axis, keepdims=keepdims) / np.sum(weights, axis, keepdims=keepdims)


def _extreme(ufunc: Any, loser: float) -> Rule:
    def extreme(
        a: Any, axis: Any = None, *, keepdims: bool = False, initial: Any = None, where: Any = True
    ) -> Any:
        if where is not True:
            a = np.where(where, a, loser)
        x, axes = plain(a), _axes(a, axis)
        y, small = ufunc.reduce(x, axis, keepdims=keepdims), _kept_shape(a, axes)

        def vjp(g: Any) -> Any:
            won = x == y.reshape(small)
            winners = as_numbers(won | np.isnan(x) if np.isnan(y).any() else won).astype(x.dtype)
            share = g.reshape(small) / unbroadcast(small, winners)  # a tie is shared
            return chained(np.multiply, winners, share)

        result = record(y, (a, vjp))
        return result if initial is None else ufunc(result, initial)

    return extreme


_max = rule(np.max, np.amax)(_extreme(np.maximum, -np.inf))
_min = rule(np.min, np.amin)(_extreme(np.minimum, np.inf))


@rule(np.prod)
def _prod(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    axes = _axes(a, axis)
    moved = np.moveaxis(a, axes, range(len(axes)))
    rows = moved.reshape(math.prod(moved.shape[: len(axes)]), *moved.shape[len(axes) :])
    result = math.prod(rows)  # factor by factor, so that a 0 is no special case
    return np.reshape(result, _kept_shape(a, axes)) if keepdims else result


@rule(np.bincount)
def _bincount(x: Any, weights: Any = None, minlength: int = 0) -> Any:
    bins = kept(x)
    return record(np.bincount(bins, plain(weights), minlength), (weights, lambda g: g[bins]))


@rule(np.diff)
def _diff(a: Any, n: int = 1, axis: int = -1) -> Any:
    for _ in range(n):
        a = np.delete(a, 0, axis) - np.delete(a, -1, axis)
    return a


@rule(np.linalg.norm)
def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    if not is_tracked(x):
        return np.linalg.norm(plain(x), ord, axis, keepdims)
    if ord not in (None, "fro") and len(_axes(x, axis)) > 1:
        refuse("this norm of a matrix", "Write it with np.abs, sum and max.")
    return _vector_norm(x, axis=axis, keepdims=keepdims, ord=2 if ord in (None, "fro") else ord)


@rule(np.linalg.vector_norm)
def _vector_norm(x: Any, *, axis: Any = None, keepdims: bool = False, ord: float = 2) -> Any:
    if ord == 0:
        return np.linalg.vector_norm(plain(x), axis=axis, keepdims=keepdims, ord=0)
    if np.isinf(ord):
        return (_max if ord > 0 else _min)(abs(x), axis, keepdims=keepdims)
    values, small = kept(x), _kept_shape(x, _axes(x, axis))
    norm = np.linalg.vector_norm(values, axis=axis, keepdims=keepdims, ord=ord)

    def vjp(g: Any) -> Any:
        derivative = np.sign(values) * (abs(values) / norm.reshape(small)) ** (ord - 1)
        derivative = np.where(values == 0, 0, derivative)  # 0 at the corner, as in PyTorch
        return chained(np.multiply, g.reshape(small), derivative)

    return record(norm, (x, vjp))


@rule(np.std)
def _std(a: Any, *args: Any, **kwargs: Any) -> Any:
    """Like a norm, it has a corner at 0, where PyTorch takes the derivative to be 0."""
    variance = np.var(a, *args, **kwargs)
    root = np.sqrt(plain(variance))

    def vjp(g: Any) -> Any:
        return chained(np.multiply, g, np.where(root == 0, 0, 0.5 / root))

    return record(root, (variance, vjp))


def _log_sum_exp(a: Any, axis: Any = None, *, keepdims: bool = False) -> Any:
    top = plain(a).max(axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    with np.errstate(divide="ignore"):  # a row of -inf gives -inf
        result = np.log(_sum(np.exp(a - top), axis, keepdims=keepdims))
    return result + top.reshape(result.shape)


@rule(np.apply_along_axis)
def _apply_along_axis(func1d: Rule, axis: int, arr: Any, *args: Any, **kwargs: Any) -> Any:
    axis %= arr.ndim
    rows = np.moveaxis(arr, axis, -1)
    parts = np.stack([func1d(rows[at], *args, **kwargs) for at in np.ndindex(rows.shape[:-1])])
    result = parts.reshape(rows.shape[:-1] + parts.shape[1:])
    added = range(arr.ndim - 1, result.ndim)
    return np.moveaxis(result, added, range(axis, axis + len(added)))


def _skipping_nan(reduce: Rule) -> Rule:
    return lambda a, *args, **kwargs: reduce(a, *args, where=~np.isnan(a), **kwargs)


def _as_method(reduce: Rule) -> Rule:
    """A ufunc's reduce starts from axis 0, and is passed dtype=None."""

    def method(array: Any, axis: Any = 0, dtype: Any = None, **kwargs: Any) -> Any:
        return reduce(array if dtype is None else array.astype(dtype), axis, **kwargs)

    return method


RULES[np.ptp] = lambda a, *args, **kwargs: np.max(a, *args, **kwargs) - np.min(a, *args, **kwargs)
RULES[np.trace] = lambda a, offset=0, axis1=0, axis2=1: a.diagonal(offset, axis1, axis2).sum(-1)
RULES[np.nansum] = _skipping_nan(_sum)
RULES[np.nanmean] = _skipping_nan(_mean)
RULES[np.nanmax] = _skipping_nan(_max)
RULES[np.nanmin] = _skipping_nan(_min)
RULES[np.add, "reduce"] = _as_method(_sum)
RULES[np.multiply, "reduce"] = _as_method(_prod)
RULES[np.maximum, "reduce"] = _as_method(_max)
RULES[np.minimum, "reduce"] = _as_method(_min)
RULES[np.logaddexp, "reduce"] = _as_method(_log_sum_exp)
