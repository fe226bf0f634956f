"""Stop a learner's loop that never ends, by counting the lines that their code runs.

Counting slows the code, so each kind of exercise says whether its answers are counted.
"""

import contextlib
import sys
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

from lessons_py.base.source import LEARNER_FILE

LINES_FOR_A_CASE = 20_000  # a right answer runs a few thousand at most
LINES_FOR_A_TRY = 300_000  # for a call that the learner's own code makes, on any input


class EndlessLoop(TimeoutError):
    __module__ = "builtins"  # so that a learner sees its name alone


class Stop(BaseException):
    """Not an Exception, so that an answer's own `except Exception` does not swallow it."""


@contextlib.contextmanager
def line_limit(lines: int | None, inside: Collection[str] | None = None) -> Iterator[None]:
    """Raise EndlessLoop once one call of a learner's function has run so many of their lines.

    With `inside`, only the calls of functions with those names are limited.
    """
    if lines is None:
        yield
        return
    outermost: FrameType | None = None
    left = 0

    def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
        nonlocal outermost, left
        if not frame.f_code.co_filename.startswith(LEARNER_FILE):
            return None
        if not outermost and (inside is None or frame.f_code.co_name in inside):
            outermost, left = frame, lines
        return on_line if outermost else None

    def on_line(frame: FrameType, event: str, _value: Any) -> Any:
        nonlocal outermost, left
        if event == "return" and frame is outermost:
            outermost = None
        elif event == "line" and (left := left - 1) < 0:
            raise Stop
        return on_line

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    except Stop as stop:
        error = EndlessLoop(f"it was stopped after it had run {lines:,} lines")
        raise error.with_traceback(stop.__traceback__) from None
    finally:
        sys.settrace(before)
