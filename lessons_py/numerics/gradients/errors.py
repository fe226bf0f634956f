"""Refuse what cannot be differentiated, with the line that asked and advice that fits it.

A refusal depends on the code and never on the numbers in its arrays.
"""

import dis
import functools
import linecache
import sys
import traceback
from types import CodeType, FrameType, TracebackType
from typing import Any, NoReturn

from lessons_py.base.source import LEARNER_FILE

from .tape import NotDifferentiable, active

# Named here and not imported, since the project that the learner downloads has neither.
IN_FRONT_OF_NUMPY = ("lessons_py.numerics.overrides", "lessons_py.numerics.products.dispatch")
NOT_THE_CALLERS = ("numpy", *IN_FRONT_OF_NUMPY, str(__package__))
OR_STOP = "If no gradient should pass there, give it stop_gradient(x) in place of x."


def refuse(what: str, rewrite: str) -> NoReturn:
    """Raise an error that names the line which called NumPy."""
    callers: list[Any] = []
    for frame, line in traceback.walk_stack(sys._getframe()):
        module = frame.f_globals.get("__name__", "")
        if module == f"{__package__}.differentiate" and callers:
            break
        if not module.startswith(NOT_THE_CALLERS):
            callers.append((frame, line))
    error = NotDifferentiable(f"No gradient can pass through {what}{_place(callers)}. {rewrite}")
    if active and not active[0].refusal:
        active[0].refusal = error
        for frame, line in callers:
            active[0].traceback = TracebackType(active[0].traceback, frame, frame.f_lasti, line)
    raise error


def refuse_conversion(caller: FrameType, to_number: bool) -> NoReturn:
    """Something wants a Variable as a plain array or number. Only its frame tells us what."""
    module = caller.f_globals.get("__name__", "")
    if module.startswith("numpy.") and caller.f_code.co_qualname.startswith("vectorize."):
        refuse("np.vectorize", "Work on the whole array, with np.tanh, np.where and the like.")
    if module.startswith("numpy.") and caller.f_code.co_name == "as_strided":
        refuse("as_strided", "Use sliding_window_view, from the same module, or indexing.")
    if module.startswith("numpy.ma."):
        refuse("np.ma", "Choose between values with np.where(mask, a, b).")
    while caller.f_back and caller.f_globals.get("__name__", "").startswith(NOT_THE_CALLERS):
        caller = caller.f_back
    operation, name = current_operation(caller)
    if operation.startswith("STORE_"):
        refuse(
            "a write into an ordinary array",
            "Make that array with np.zeros inside the function, or np.stack a list of its parts.",
        )
    if operation == "BINARY_OP" and str(name).endswith("="):
        refuse("an ordinary array that is changed in place", "Write `a = a + b` for `a += b`.")
    if operation == "BINARY_OP":
        refuse("a list beside an ordinary array", "Make the list an array first, with np.stack.")
    if name == "dot":
        refuse("the .dot of an ordinary array", "Write `a @ b` for `a.dot(b)`.")
    if to_number:
        refuse(
            "a plain Python number",
            f"Leave it an array: write np.exp for math.exp, and so on. {OR_STOP}",
        )
    refuse(
        f"{name or 'a call'}, which turns its argument into an ordinary array",
        "Leave that call out, or build its result from arithmetic, indexing and np.stack. "
        + OR_STOP,
    )


def current_operation(frame: FrameType) -> tuple[str, str | None]:
    """The instruction that a frame is carrying out, and its operator or the name that it calls."""
    return _operation(frame.f_code, frame.f_lasti)


@functools.lru_cache(maxsize=256)
def _operation(code: CodeType, offset: int) -> tuple[str, str | None]:
    done = [each for each in dis.get_instructions(code) if each.offset <= offset]
    now = done[-1]
    if now.opname == "BINARY_OP":
        return now.opname, now.argrepr
    if "CALL" not in now.opname or not now.positions:
        return now.opname, None
    # In `a.b.dot(w)` the loads of a, b and dot all start where the call does, and dot comes last.
    start = now.positions[0], now.positions[2]
    loads = [each for each in done if each.opname.startswith("LOAD_") and each.positions]
    names = [each.argval for each in loads if each.positions[::2] == start]  # type: ignore[index]
    # From Python 3.13, a tuple of the call's keywords is loaded there too.
    return now.opname, next((name for name in reversed(names) if isinstance(name, str)), None)


def _place(callers: list[Any]) -> str:
    if not callers:
        return ""
    frame, line = callers[0]
    file = frame.f_code.co_filename
    name = file.strip("<>") if file.startswith(LEARNER_FILE) else frame.f_code.co_name
    text = linecache.getline(file, line).strip()
    return f", on line {line} of {name}" + (f": `{text}`" if text else "")
