"""The hook through which a run's course functions report their calls to a recording."""

from typing import TYPE_CHECKING, Any

from lessons_py.course.registry import Function

if TYPE_CHECKING:  # the tracer is imported only by a run that draws
    from lessons_py.tracing.recording import Recording


class Tap:
    """A block's helpers are bound before anyone asks for a diagram. So each run installs a tap
    from the start, and it does nothing until the tracer gives it a recording.
    """

    def __init__(self) -> None:
        self.recording: Recording | None = None

    def hook(self, name: str, function: Function) -> Function:
        def tapped(*args: Any, **kwargs: Any) -> Any:
            if self.recording is None:
                return function(*args, **kwargs)
            return self.recording.call(name, function, args, kwargs)

        return tapped
