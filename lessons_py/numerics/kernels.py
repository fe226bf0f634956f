"""Put the SIMD loops of web/kernel in the place of NumPy's own, so that plain `a @ b` is fast.

NumPy's wheel for the browser has no BLAS and no SIMD. Its C API lets one loop of a ufunc be
replaced; NumPy still does the broadcasting, the casting and the checks of `out=`. The same API makes
a new ufunc from the loop for 8-bit weights.
"""

import contextlib
import ctypes
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy._core import _multiarray_umath  # type: ignore[attr-defined]

from lessons_py.numerics.products import dispatch

# Places in NumPy's ufunc API, which never move.
REPLACE_LOOP = 30  # PyUFunc_ReplaceLoopBySignature
MAKE_UFUNC = 31  # PyUFunc_FromFuncAndDataAndSignature
NO_IDENTITY = -1  # PyUFunc_None

# Each loop that makes a ufunc of its own: its axes, and the dtypes of its inputs and its output.
NEW_UFUNCS = {"product_int8": (b"(m,k),(n,k),(n,g)->(m,n)", ["f4", "i1", "f4", "f4"])}

pointer, python = ctypes.c_void_p, ctypes.py_object

Loops = Mapping[str, int]  # the address of each, by "UFUNC_DTYPE"

numpys_own: dict[str, int] = {}
# Ours, where a fused loop has taken its place. They round alike in every browser and processor.
unfused: dict[str, int] = {}
# The ufuncs that NumPy lacks, by the name of their loop. On the desktop there are none.
added: dict[str, Callable[..., np.ndarray]] = {}
_kept: list[object] = []  # memory that those ufuncs point into


def install(loops: Loops) -> Loops:
    """Return NumPy's own loops, to which ours leave the calls that they do not cover."""
    for name, address in loops.items():
        if name in NEW_UFUNCS:
            added[name] = _make_ufunc(name, address)
        else:
            numpys_own[name] = _replace(name, address)
    dispatch.use(fast=True)
    return numpys_own


def install_fused(loops: Loops) -> None:
    unfused.update(_replace_all(loops))


@contextlib.contextmanager
def using(loops: Loops) -> Iterator[None]:
    """Put these loops in place for a while."""
    before = _replace_all(loops)
    try:
        yield
    finally:
        _replace_all(before)


def _replace_all(loops: Loops) -> Loops:
    return {name: _replace(name, address) for name, address in loops.items()}


@functools.cache
def _api(place: int, *types: Any) -> Callable[..., Any]:
    """A function of the C API. `types` are those of its result and its arguments."""
    open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(pointer), python, pointer)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    api = open_capsule(_multiarray_umath._UFUNC_API, None)
    return ctypes.PYFUNCTYPE(*types)(api[place])


def _make_ufunc(name: str, address: int) -> Callable[..., np.ndarray]:
    """A call of a ufunc costs a microsecond or two, and a call through ctypes far more."""
    axes, dtypes = NEW_UFUNCS[name]
    loops, data = (pointer * 1)(address), (pointer * 1)()
    types, label = bytes(np.dtype(dtype).num for dtype in dtypes), name.encode()
    _kept.extend([loops, data, types, label])
    text, number = ctypes.c_char_p, ctypes.c_int
    make = _api(MAKE_UFUNC, python, pointer, pointer, text, *[number] * 4, text, text, number, text)
    return make(loops, data, types, 1, len(dtypes) - 1, 1, NO_IDENTITY, label, None, 0, axes)


def _replace(name: str, address: int) -> int:
    """Return the address of the loop that was there."""
    ufunc_name, dtype = name.split("_")
    ufunc = getattr(np, ufunc_name)
    types = (ctypes.c_int * ufunc.nargs)(*[np.dtype(dtype).num] * ufunc.nargs)
    previous = ctypes.c_void_p()
    replace_loop = _api(REPLACE_LOOP, ctypes.c_int, python, pointer, pointer, pointer)
    failed = replace_loop(ufunc, address, types, ctypes.byref(previous))
    if failed or previous.value is None:
        raise LookupError(f"np.{ufunc_name} has no {dtype} loop to replace")
    return previous.value
