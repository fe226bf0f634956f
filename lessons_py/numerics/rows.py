"""Quicker ways for what softmax, a norm, a mask and sampling do to rows. Results are NumPy's own.

Where NumPy leaves the order of ties open, a long row gets the stable one.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy import ndarray

from lessons_py.numerics.overrides import Function

FLOAT32, FLOAT64, BOOL = np.dtype(np.float32), np.dtype(np.float64), np.dtype(bool)
LONG_ROW = 1000  # a shorter one is sorted sooner by comparing
USUAL_SORTS: list[dict[str, Any]] = [
    {"axis": axis, "kind": kind, "order": None, "stable": stable}
    for axis in (-1, 0)
    for kind, stable in [(None, None), (None, True), ("stable", None), ("mergesort", None)]
]


def attempts(ufuncs: Mapping[str, Callable[..., ndarray]]) -> dict[Any, Function]:
    """For overrides.add. `ufuncs` are those that the kernel has added."""
    choose = ufuncs["where_float32"]

    def where(*args: Any) -> ndarray | None:
        if len(args) != 3 or type(args[0]) is not ndarray or args[0].dtype is not BOOL:
            return None
        mask, a, b = args
        if not (_goes_with(b) if _is_float32(a) else _is_float32(b) and _goes_with(a)):
            return None
        try:
            return choose(mask, a, b)
        except ValueError:
            return None

    def argsort(*args: Any, **options: Any) -> ndarray | None:
        if len(args) != 1 or type(x := args[0]) is not ndarray or x.ndim != 1 or len(x) < LONG_ROW:
            return None
        if x.dtype not in (FLOAT32, FLOAT64) or USUAL_SORTS[0] | options not in USUAL_SORTS:
            return None
        room = np.empty(3 * len(x), np.int32)
        return ufuncs[f"argsort_float{8 * x.itemsize}"](np.ascontiguousarray(x), room)

    def sort(*args: Any, **options: Any) -> ndarray | None:
        order = argsort(*args, **options)
        return None if order is None else args[0].take(order)

    by_method = {np.sum: "sum", np.mean: "mean", np.max: "max", np.amax: "max"}
    reductions = {function: _by_method(name) for function, name in by_method.items()}
    return {np.where: where, "argsort": argsort, np.sort: sort, **reductions}


def _by_method(name: str) -> Function:
    """np.sum(x, axis=-1) as x.sum(axis=-1), for which web/kernel/calls has a shortcut."""
    method = getattr(ndarray, name)

    def reduce(a: Any, axis: Any = None, *more: Any, keepdims: Any = False, **options: Any) -> Any:
        is_usual = type(a) is ndarray and type(axis) is int and type(keepdims) is bool
        if not is_usual or more or options or axis != -1 or not a.size or a.dtype.kind != "f":
            return None
        return method(a, -1, keepdims=keepdims) if a.ndim else None

    return reduce


def _is_float32(x: Any) -> bool:
    return type(x) is ndarray and x.dtype is FLOAT32 and x.ndim > 0


def _goes_with(x: Any) -> bool:
    """Beside a float32 array, it gives a float32 result."""
    return type(x) is float or _is_float32(x) or (type(x) is int and abs(x) < 2**24)
