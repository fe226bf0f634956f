"""Put the SIMD loops of web/kernel in the place of NumPy's own, so that plain `a @ b` is fast.

NumPy's wheel for the browser has no BLAS and no SIMD. Its C API lets one loop of a ufunc be
replaced; NumPy still does the broadcasting, the casting and the checks of `out=`. The same API makes
new ufuncs from the loops that NumPy lacks. For the usual calls, a shortcut does NumPy's part too.
"""

import contextlib
import ctypes
import functools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy._core import _multiarray_umath  # type: ignore[attr-defined]

from lessons_py.numerics import appending, overrides, rows
from lessons_py.numerics.products import dispatch

# Places in NumPy's ufunc API, which never move.
REPLACE_LOOP = 30  # PyUFunc_ReplaceLoopBySignature
MAKE_UFUNC = 31  # PyUFunc_FromFuncAndDataAndSignature
NO_IDENTITY = -1  # PyUFunc_None
NEW_ARRAY = 93  # PyArray_New, in the array API
# Places in CPython's structs, in words.
VECTORCALL_OFFSET = 7  # of a type
METHOD_DEF = 5  # of a method descriptor
C_FUNCTION = 1  # of a PyMethodDef
FASTCALL = 0x80  # METH_FASTCALL

# Each loop that makes a ufunc of its own: its axes, and the dtypes of its inputs and its output.
NEW_UFUNCS = {
    "argsort_float32": (b"(n),(w)->(n)", ["f4", "i4", "intp"]),
    "argsort_float64": (b"(n),(w)->(n)", ["f8", "i4", "intp"]),
    "where_float32": (None, ["?", "f4", "f4", "f4"]),
}
ELEMENTWISE = [
    *("add", "subtract", "multiply", "divide", "maximum", "power"),
    *("negative", "square", "sqrt", "reciprocal", "exp", "tanh"),
]
# By their names in web/kernel/calls/objects.ts.
KNOWN_OBJECTS = {
    "array_type": np.ndarray,
    "float_type": float,
    "int_type": int,
    "none_object": None,
    "true_object": True,
    "false_object": False,
    "axis_name": "axis",
    "keepdims_name": "keepdims",
    "divide_ufunc": np.divide,
    "add_ufunc": np.add,
    "maximum_ufunc": np.maximum,
}

pointer, python = ctypes.c_void_p, ctypes.py_object

Loops = Mapping[str, int]  # the address of each, by "UFUNC_DTYPE" or "KIND_shortcut"

numpys_own: dict[str, int] = {}
# Ours, where a fused loop has taken its place. They round alike in every browser and processor.
unfused: dict[str, int] = {}
# The functions that NumPy lacks, by the name of their loop. On the desktop there are none.
added: dict[str, Callable[..., np.ndarray]] = {}
_kept: list[object] = []  # memory that those point into


def install(loops: Loops, shortcuts: Loops) -> Loops:
    """Return the addresses that the kernel needs. Among them is what each of its functions has
    replaced, to which it leaves the calls that it does not cover."""
    left = {**loops, **shortcuts}
    added.update({name: _make_ufunc(name, left.pop(name)) for name in NEW_UFUNCS})
    added["product_int8"] = _make_function(left.pop("int8_function"))
    int8_loop = left.pop("product_int8")
    numpys_own.update(_replace_all(left))
    overrides.add(dispatch.ATTEMPTS | appending.ATTEMPTS | rows.attempts(added))
    overrides.use(fast=True)
    known = {name: id(value) for name, value in KNOWN_OBJECTS.items()}
    stock = {f"stock_{name}": address for name, address in numpys_own.items()}
    new_array = _table(_multiarray_umath._ARRAY_API)[NEW_ARRAY]
    return known | stock | {"new_array": new_array, "int8_loop": int8_loop}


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
    """Return the addresses that were there."""
    return {
        name: (_take_shortcut if name.endswith("_shortcut") else _replace)(name, address)
        for name, address in loops.items()
    }


def _table(capsule: object) -> Any:
    """The addresses in one of NumPy's two C APIs."""
    open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(pointer), python, pointer)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )
    return open_capsule(capsule, None)


@functools.cache
def _api(place: int, *types: Any) -> Callable[..., Any]:
    """A function of the ufunc API. `types` are those of its result and its arguments."""
    return ctypes.PYFUNCTYPE(*types)(_table(_multiarray_umath._UFUNC_API)[place])


def _make_ufunc(name: str, address: int) -> Callable[..., np.ndarray]:
    axes, dtypes = NEW_UFUNCS[name]
    loops, data = (pointer * 1)(address), (pointer * 1)()
    types, label = bytes(np.dtype(dtype).num for dtype in dtypes), name.encode()
    _kept.extend([loops, data, types, label])
    text, number = ctypes.c_char_p, ctypes.c_int
    make = _api(MAKE_UFUNC, python, pointer, pointer, text, *[number] * 4, text, text, number, text)
    return make(loops, data, types, 1, len(dtypes) - 1, 1, NO_IDENTITY, label, None, 0, axes)


def _make_function(address: int) -> Callable[..., np.ndarray]:
    """A built-in function, since a call through ctypes would take longer than a small product."""
    name = ctypes.create_string_buffer(b"product_int8")
    definition = (ctypes.c_size_t * 4)(ctypes.addressof(name), address, FASTCALL)
    _kept.extend([name, definition])
    make = ctypes.PYFUNCTYPE(python, *[pointer] * 3)(("PyCFunction_NewEx", ctypes.pythonapi))
    return make(definition, None, None)


def _replace(name: str, address: int) -> int:
    ufunc_name, dtype = name.split("_")
    ufunc = getattr(np, ufunc_name)
    types = (ctypes.c_int * ufunc.nargs)(*[np.dtype(dtype).num] * ufunc.nargs)
    previous = ctypes.c_void_p()
    replace_loop = _api(REPLACE_LOOP, ctypes.c_int, python, pointer, pointer, pointer)
    failed = replace_loop(ufunc, address, types, ctypes.byref(previous))
    if failed or previous.value is None:
        raise LookupError(f"np.{ufunc_name} has no {dtype} loop to replace")
    return previous.value


def _word(address: int, place: int) -> ctypes.c_size_t:
    return ctypes.c_size_t.from_address(address + place * ctypes.sizeof(pointer))


def _take_shortcut(name: str, address: int) -> int:
    """Write it where Python looks for the C function of some ufuncs, or of an array's method."""
    ufuncs = {
        "elementwise": [*(getattr(np, each) for each in ELEMENTWISE), added["where_float32"]],
        "matmul": [np.matmul],
    }
    if (kind := name.removesuffix("_shortcut")) in ufuncs:
        offset = _word(id(np.ufunc), VECTORCALL_OFFSET).value
        fields = [_word(id(ufunc) + offset, 0) for ufunc in ufuncs[kind]]
    else:
        fields = [_word(_word(id(vars(np.ndarray)[kind]), METHOD_DEF).value, C_FUNCTION)]
    previous = fields[0].value
    for field in fields:
        field.value = address
    return previous
