"""Standard streams that turn prints into events, batched and capped."""

import io
import sys
import time

from lessons_py.base.events import Event, Listener
from lessons_py.base.source import is_answer, label_of

MAX_CHARACTERS = 100_000
MAX_PICTURES = 24
# Python holds the thread, so no timer can flush a buffer. Each write therefore goes out at once
# until a run has printed this often; after that, writes are gathered for INTERVAL seconds.
EAGER_WRITES = 2000
INTERVAL = 0.05


class Output:
    """Passes a run's events on in order, within the caps."""

    def __init__(self, send: Listener) -> None:
        self._send = send
        self._pending: list[str] = []
        self._room = MAX_CHARACTERS
        self._writes = 0
        self._sent_at = 0.0
        self._progressed_at = -INTERVAL
        self._pictures = 0
        self._live_titles: set[str] = set()

    def write(self, text: str) -> None:
        if self._room < 0 or not text:
            return
        self._pending.append(text[: self._room])
        self._room -= len(text)
        self._writes += 1
        if self._room < 0:
            self._notice(f"Output is cut here, at {MAX_CHARACTERS:,} characters.")
        elif self._writes <= EAGER_WRITES or time.monotonic() - self._sent_at > INTERVAL:
            self.flush()

    def flush(self) -> None:
        if self._pending:
            text, self._pending = "".join(self._pending), []
            self._send({"type": "text", "text": text})
            self._sent_at = time.monotonic()

    def event(self, event: Event) -> None:
        if event.get("live") and event["plot"]["title"] in self._live_titles:
            # A redraw has its place already. An alarm may send it in the middle of a write, so it
            # must leave the pending text alone.
            self._send(event)
            return
        if event["type"] in ("plot", "diagram") and not self._has_room_for(event):
            return
        if event["type"] == "progress":
            if time.monotonic() - self._progressed_at < INTERVAL:
                return
            self._progressed_at = time.monotonic()
        self.flush()
        self._send(event)

    def _has_room_for(self, picture: Event) -> bool:
        self._pictures += 1
        if self._pictures == MAX_PICTURES + 1:
            self._notice(f"Only the first {MAX_PICTURES} pictures of a run are drawn.")
        if self._pictures > MAX_PICTURES:
            return False
        if picture.get("live"):
            self._live_titles.add(picture["plot"]["title"])
        return True

    def _notice(self, text: str) -> None:
        self.event({"type": "notice", "text": text})


class Writer(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, output: Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if self.closed:
            raise ValueError("I/O operation on closed file.")
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if not _comes_from_an_answer():
            self._output.write(text)
        return len(text)


def _comes_from_an_answer() -> bool:
    """An answer's `print` lines are comments by now, but it may also use pprint or warnings."""
    frame = sys._getframe(1)
    while frame.f_back and not label_of(frame.f_code.co_filename):
        frame = frame.f_back
    return is_answer(frame.f_code.co_filename)


class NoKeyboard(io.TextIOBase):
    def readline(self, _size: int | None = -1, /) -> str:  # type: ignore[override]
        raise OSError(
            "input() cannot read the keyboard in this page. "
            'Put the value in the code instead, such as name = "some text".'
        )

    read = readline
