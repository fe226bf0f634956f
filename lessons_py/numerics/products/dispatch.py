"""Send np.dot, x.dot, np.inner, np.vdot, np.tensordot and np.einsum to `@`, whose loop is ours.

A small product takes a few microseconds, so the usual call does little more than look up its plan.
"""

import functools
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy import asarray, dot, isfinite, matmul, ndarray, result_type, vecdot

from lessons_py.numerics.overrides import INSIDE, Function
from lessons_py.numerics.products.plan import Plan, plan
from lessons_py.numerics.products.subscripts import (
    Shape,
    of_dot,
    of_einsum,
    of_inner,
    of_tensordot,
    parsed,
)

Notation = str | Callable[[Shape, Shape], str | None]  # subscripts, or what finds them
DType = np.dtype[Any]

SMALL = 100  # with fewer numbers than this in all, NumPy's own dot ends before `@` would begin
FLOATS = FLOAT32, FLOAT64 = np.dtype(np.float32), np.dtype(np.float64)
OWN_DOT_METHOD = ndarray.dot
OPTIMIZERS = ("greedy", "optimal")


def _float_type(*dtypes: DType) -> DType | None:
    """The dtype of a product, if we have a loop for it."""
    usual = all(dtype.kind in "biuf" and dtype.isnative for dtype in dtypes)
    return common if usual and (common := result_type(*dtypes)) in FLOATS else None


@functools.lru_cache(256)
def _plan(notation: Notation, a: Shape, b: Shape, *dtypes: DType) -> Plan | None:
    subscripts = notation if isinstance(notation, str) else notation(a, b)
    if subscripts is None or _float_type(*dtypes) is None:
        return None
    if a == b and a[-1:] > (1,) and (explicit := parsed(subscripts, len(a), len(b))):
        (left, right), output = explicit
        if left == right == output + left[-1] and left[-1] not in output:  # "td,td->t"
            return vecdot
    if notation is of_dot and a[-1] == 1 and len(b) == 2:
        return functools.partial(matmul, order="C")  # a column times a row, which has no sum
    return plan(subscripts, a, b)


def _product(notation: Notation, a: Any, b: Any) -> Any:
    if type(a) is type(b) is ndarray:
        steps = _plan(notation, a.shape, b.shape, a.dtype, b.dtype)
        return steps(a, b) if steps else None
    return None


def _einsum_of_two(subscripts: str, a: Any, b: Any) -> Any:
    if (result := _product(subscripts, a, b)) is None:
        return None
    # NumPy takes a broadcast factor out of the sum, which may turn a NaN into an infinity.
    return None if 0 in a.strides + b.strides and not isfinite(result).all() else result


def _einsum_of_more(subscripts: str, operands: Sequence[Any]) -> Any:
    if not all(type(x) is ndarray for x in operands):
        return None
    steps = plan(subscripts, *[x.shape for x in operands])
    if not steps or (dtype := _float_type(*[x.dtype for x in operands])) is None:
        return None
    result = steps(*[x.astype(dtype, copy=False) for x in operands])
    # It adds before it has done all its multiplying, which may turn a NaN into an infinity.
    if not isfinite(result).all():
        return None
    result += 0  # NumPy's sums start from 0, so none of them is -0
    return result


def _written(result: Any, out: Any) -> Any:
    if result is None or out is None:
        return result
    fits = type(out) is ndarray and (out.shape, out.dtype) == (result.shape, result.dtype)
    if not fits or not out.ndim or not out.flags.writeable:
        return None
    out[...] = result
    return out


@functools.cache
def _about_stacks() -> list[warnings.WarningMessage]:
    with warnings.catch_warnings(record=True, action="always") as caught:
        OWN_DOT_METHOD(np.ones((1, 1)), np.ones((1, 1, 1)))
    return caught


def _dot(a: Any, b: Any, out: Any = None) -> Any:
    if not type(a) is type(b) is ndarray:
        return None
    if b.ndim > 2 and a.ndim > 1:
        # NumPy warns of np.dot(q, k.mT), a common mistake. Only a warning on the caller's line shows.
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__name__") in INSIDE:
            frame, level = frame.f_back, level + 1
        for each in _about_stacks():
            warnings.warn(str(each.message), each.category, level)
    if a.size + b.size < SMALL:
        return None
    if out is not None:
        is_usable = type(out) is ndarray and out.flags.carray
        return _written(_product(of_dot, a, b), out) if is_usable else None
    dtype = a.dtype
    if dtype is b.dtype and (dtype is FLOAT32 or dtype is FLOAT64) and a.ndim < 3 > b.ndim:
        try:
            return vecdot(a, b) if a.ndim == b.ndim == 1 else a @ b
        except ValueError:
            return None
    return _product(of_dot, a, b)


def _dot_method(*args: Any, **options: Any) -> Any:
    """NumPy's own method hands nothing to __array_function__. An Int8Matrix asks that ours does."""
    if len(args) == 2 and not options:
        a, b = args
        is_asked = type(b) is not ndarray and hasattr(type(b), "takes_dot_method")
        return dot(a, b) if is_asked and type(a) is ndarray else _dot(a, b)
    has_out = len(args) + len(options) == 3 and options.keys() <= {"out"}
    return _dot(*args, **options) if has_out else None


def _vdot(a: Any, b: Any) -> Any:
    if not type(a) is type(b) is ndarray or a.size < SMALL:
        return None
    return _product(of_dot, a.ravel(), b.ravel())


def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    if not type(a) is type(b) is ndarray:
        return None
    subscripts = of_tensordot(a.shape, b.shape, axes)
    result = _product(subscripts, a, b) if subscripts else None
    return None if result is None else asarray(result)  # never a number


def _einsum(*args: Any, out: Any = None, optimize: Any = False, **others: Any) -> Any:
    if len(args) == 3 and type(args[0]) is str and out is None and not others:
        if optimize is False:
            return _einsum_of_two(*args)
        if optimize is True:
            result = _product(*args)
            return None if result is None else asarray(result)
    if not (einsum := of_einsum(args)):
        return None
    subscripts, operands = einsum
    if optimize is not False:
        # Given more operands, NumPy chooses their order itself, and uses `@`.
        is_usual = optimize is True or (type(optimize) is str and optimize in OPTIMIZERS)
        if not is_usual or len(operands) != 2:
            return None
    if others and not _change_nothing(others, operands):
        return None
    if len(operands) != 2:
        return _written(_einsum_of_more(subscripts, operands), out)
    result = _einsum_of_two(subscripts, *operands)
    return _written(asarray(result) if optimize and result is not None else result, out)


def _change_nothing(options: dict[str, Any], operands: Sequence[Any]) -> bool:
    """Whether the only option is a dtype, and the one that the operands have."""
    dtype = options.get("dtype")
    return len(options) == 1 and all(
        type(x) is ndarray and (dtype is x.dtype or dtype is x.dtype.type) for x in operands
    )


ATTEMPTS: dict[Any, Function] = {
    "dot": _dot_method,
    np.dot: _dot,
    np.inner: functools.partial(_product, of_inner),
    np.vdot: _vdot,
    np.tensordot: _tensordot,
    np.einsum: _einsum,
}
