"""Put a quicker way in front of one of NumPy's functions, or of an array's methods.

Each of those functions is a dispatcher, which looks for __array_function__ and then calls an
implementation. Only the implementation is replaced. So the function is still the same object, with
its signature and its docstring, whenever and however it was imported. The field is private, so a
new NumPy may move it. Any unusual call goes to NumPy's own code, so results and errors stay its own.
"""

import ctypes
import functools
import gc
from collections.abc import Callable, Mapping
from typing import Any

from numpy import ndarray

Function = Callable[..., Any]

# The modules through which an overridden call passes. No traceback or warning shows their frames.
INSIDE = (
    __name__,
    *(
        f"{__package__}.{name}"
        for name in ("appending", "rows", "products.dispatch", "products.plan")
    ),
)

# (NumPy's own, ours), by the dispatcher or by the method's name.
both: dict[Any, tuple[Function, Function]] = {}


def add(attempts: Mapping[Any, Function]) -> None:
    """An attempt takes the arguments of NumPy's own, and returns None to leave them to it.

    A dispatcher has checked by then that they fit the function's signature.
    """
    for target, attempt in attempts.items():
        is_method = isinstance(target, str)
        own = getattr(ndarray, target) if is_method else target._implementation
        both[target] = own, _in_front_of(own, attempt)
        if is_method:
            both[target][1].__module__ = "numpy"  # where pickle finds it, as ndarray.NAME


def use(fast: bool) -> None:
    """Put our implementations in place, or NumPy's own back."""
    methods = gc.get_referents(vars(ndarray))[0]  # the dict behind the read-only view
    for target, choices in both.items():
        if isinstance(target, str):
            methods[target] = choices[fast]
        else:
            _set_implementation(target, choices[fast])
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(ndarray))


def _set_implementation(dispatcher: Any, new: Function) -> None:
    """Python can read that field and not write it, so it is found in the object by its value.

    Both implementations live as long as this module, so their reference counts need no change.
    """
    count = type(dispatcher).__basicsize__ // ctypes.sizeof(ctypes.c_void_p)
    fields = (ctypes.c_void_p * count).from_address(id(dispatcher))
    fields[list(fields).index(id(dispatcher._implementation))] = id(new)


def _in_front_of(own: Function, attempt: Function) -> Function:
    @functools.wraps(own)
    def implementation(*args: Any, **options: Any) -> Any:
        try:
            result = attempt(*args, **options)
            return own(*args, **options) if result is None else result
        except BaseException as error:
            # Hints read the frame in which an error arose, and that must be the caller's.
            entry = error.__traceback__
            while entry and entry.tb_frame.f_globals.get("__name__") in INSIDE:
                entry = entry.tb_next
            error.__traceback__ = entry
            raise

    return implementation
