"""The one channel from running code to whoever shows it. web/python/protocol.ts lists the events."""

import contextlib
import io
from collections.abc import Callable, Iterator
from typing import Any

Event = dict[str, Any]
Listener = Callable[[Event], None]

_listeners: list[Listener] = []


def emit(kind: str, **fields: Any) -> None:
    send({"type": kind, **fields})


def send(event: Event) -> None:
    """Tell the innermost listener. With none, as in a plain desktop script, nothing happens."""
    if _listeners:
        _listeners[-1](event)


def current_listener() -> Listener:
    """For an event that must get past a listener that is added later."""
    return _listeners[-1]


def progress(done: int, total: int, label: str = "Working") -> None:
    """Show a progress bar beside the cell's buttons."""
    emit("progress", done=int(done), total=int(total), label=str(label)[:80])


@contextlib.contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


def overhearing(listener: Listener) -> contextlib.AbstractContextManager[None]:
    """Like `listening`, but each event also goes on to whoever was listening before."""
    outer = _listeners[-1:]

    def both(event: Event) -> None:
        for each in (listener, *outer):
            each(event)

    return listening(both)


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextlib.contextmanager
def muted() -> Iterator[None]:
    """Drop all prints and events."""
    with (
        listening(lambda _event: None),
        contextlib.redirect_stdout(_Discard()),
        contextlib.redirect_stderr(_Discard()),
    ):
        yield
