"""The hook through which a run's course functions report their calls to a recording.

A block's helpers are bound before anyone asks for a diagram, so every run has it from the start.
"""

from typing import TYPE_CHECKING, Any

from lessons_py.course.registry import Function

if TYPE_CHECKING:  # the tracer is imported only by a run that draws
    from lessons_py.tracing.recording import Recording

active: list["Recording"] = []  # the one that is under way, if any


def traceable(name: str, function: Function) -> Function:
    def traced(*args: Any, **kwargs: Any) -> Any:
        return active[0].call(name, function, args, kwargs) if active else function(*args, **kwargs)

    return traced
