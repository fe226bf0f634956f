"""Ufuncs, which include the operators, and the functions that choose between numbers."""

from typing import Any

import numpy as np

from . import tape
from .complex_numbers import ARITHMETIC, arithmetic
from .derivatives import FLAT, MASKING, SIGNS, VJPS, as_numbers
from .errors import refuse
from .lists import may_have_lists, stacked
from .variable import (
    RULES,
    Rule,
    Variable,
    any_tracked,
    call_rule,
    is_tracked,
    kept,
    plain,
    record,
    rule,
    unbroadcast,
    without_rule,
)

ELEMENTWISE = {*VJPS, *SIGNS, *FLAT}
PLACES = {"y": 0, "x": 1, "a": 1, "b": 2}  # of what a VJP may name, in (result, *operands)


@rule(np.ufunc)
def _ufunc_call(ufunc: Any, method: str, *args: Any, **kwargs: Any) -> Any:
    if may_have_lists(*args):
        args = tuple(map(stacked, args))
    if method == "__call__" and not kwargs and ufunc in ELEMENTWISE:  # nearly every call
        return _apply(ufunc, args, kwargs)
    name = f"np.{ufunc.__name__}" + ("" if method == "__call__" else f".{method}")
    target, chosen = kwargs.pop("out", (None,))[0], True
    if (ufunc, method) in RULES:
        result = call_rule(name, getattr(ufunc, method), RULES[ufunc, method], args, kwargs)
    elif ufunc.__name__.endswith("(vectorized)") and any_tracked(args):
        refuse("np.frompyfunc", "Work on the whole array, with np.tanh, np.where and the like.")
    elif method == "outer":
        a, b = args
        result = ufunc(np.reshape(a, np.shape(a) + (1,) * np.ndim(b)), b, **kwargs)
    elif method == "__call__" and ufunc in ELEMENTWISE:
        chosen = kwargs.pop("where", True)
        with np.errstate() if chosen is True else np.errstate(all="ignore"):
            result = _apply(ufunc, args, kwargs)
    else:
        result = without_rule(name, getattr(ufunc, method), args, kwargs)
    if chosen is not True:
        result = _where(chosen, result, 0 if target is None else target)
    if not isinstance(target, np.ndarray):  # `total += x` makes a new number, if total is a number
        return result
    RULES[np.copyto](target, result)
    return target


def _apply(ufunc: Any, args: Any, kwargs: Any) -> Any:
    if ufunc in FLAT:
        return record(ufunc(*map(plain, args), **kwargs))
    signs = SIGNS.get(ufunc)
    values = [plain(x) for x in args] if signs else [kept(x) for x in args]
    if ufunc is np.multiply:
        values = [as_numbers(x) if type(x) is np.ndarray and x.dtype == bool else x for x in values]
    y = ufunc(*values, **kwargs)
    if y.dtype.kind == "c" and ufunc in ARITHMETIC and not kwargs and any_tracked(args):
        return arithmetic(ufunc, *args)
    operands = []
    for i, x in enumerate(args):
        if is_tracked(x):
            shape = values[i].shape
            vjp = _sign_vjp(shape, signs[i]) if signs else _ufunc_vjp(shape, ufunc, i, y, values)
            operands.append((x, vjp))
    return record(y, *operands)


def _sign_vjp(shape: tuple[int, ...], sign: int) -> Rule:
    return lambda g: unbroadcast(shape, g) if sign > 0 else -unbroadcast(shape, g)


def _ufunc_vjp(shape: tuple[int, ...], ufunc: Any, operand: int, y: Any, values: list[Any]) -> Rule:
    formula, known = VJPS[ufunc][operand], (y, *values)
    needed = [known[PLACES[name]] for name in formula.__code__.co_varnames[1:]]

    def vjp(g: Any) -> Any:
        part = formula(g, *needed)
        if tape.active[0].zero_wins:
            masked = ufunc in MASKING and formula(np.ones_like(g), *needed) == 0
            part = np.where((g == 0) | masked, 0, part)
        return unbroadcast(shape, part)

    return vjp


@rule(np.where)
def _where(condition: Any, *choices: Any) -> Any:
    chosen = np.array(plain(condition), bool)
    if not choices:
        return np.where(chosen)
    a, b = choices
    shapes = np.shape(a), np.shape(b)
    return record(
        np.where(chosen, plain(a), plain(b)),
        (a, lambda g: unbroadcast(shapes[0], np.where(chosen, g, 0))),
        (b, lambda g: unbroadcast(shapes[1], np.where(chosen, 0, g))),
    )


@rule(np.clip)
def _clip(a: Any, a_min: Any = None, a_max: Any = None, min: Any = None, max: Any = None) -> Any:
    low = min if a_min is None else a_min
    high = max if a_max is None else a_max
    a = a if low is None else np.maximum(a, low)
    return +a if high is None else np.minimum(a, high)


@rule(np.nan_to_num)
def _nan_to_num(x: Variable, *, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    mended = np.nan_to_num(x.value, nan=nan, posinf=posinf, neginf=neginf)
    return _where(np.isfinite(x.value), x, mended)


@rule(np.round, np.around)
def _round(a: Variable, decimals: int = 0) -> Any:
    return record(np.round(a.value, decimals))


RULES[np.astype] = Variable.astype
RULES[np.copy] = lambda a, order="K", subok=False: a.copy(order)
RULES[np.real] = lambda val: val
