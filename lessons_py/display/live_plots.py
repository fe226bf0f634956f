"""Redraw a live plot a few times a second, however often a loop offers it a new state.

A state that comes too soon is held back, and a newer one replaces it. It is sent once its time has
come, at the next offer or the next tick of the alarm, or else by `flush` when the run ends.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from lessons_py.base import events
from lessons_py.display.alarm import alarm
from lessons_py.display.plot_arguments import ConvertedLists

SECONDS_BETWEEN_REDRAWS = 0.3
SECONDS_PER_PLOT = 0.075  # many plots in one loop take turns, so that the page keeps up
MAX_TITLES = 64  # more than a run can show

Plot = dict[str, Any]


@dataclass
class _Live:
    lists: ConvertedLists = field(default_factory=ConvertedLists)
    sent_at: float = float("-inf")
    held: Callable[[], Plot] | None = None


class Throttle:
    def __init__(self) -> None:
        self._plots: dict[str, _Live] = {}
        self._listener: events.Listener | None = None
        self._busy = False  # a tick can come between any two steps of the code below

    def lists_of(self, title: str) -> ConvertedLists:
        return self._plot(title).lists

    def offer(self, title: str, make: Callable[[], Plot]) -> None:
        """`make` is called only if this state is sent, so it must own the values that it reads."""
        self._plot(title).held = make
        self._send(only_due=True)

    def flush(self) -> None:
        self._send(only_due=False)
        self._plots, self._listener = {}, None

    def _plot(self, title: str) -> _Live:
        # A state goes to the listener that it was drawn under, so that muted code stays muted.
        listener = events._listeners[-1] if events._listeners else None
        if listener is not self._listener or len(self._plots) > MAX_TITLES:
            self.flush()
            self._listener = listener
        if title not in self._plots:
            self._plots[title] = _Live()
        return self._plots[title]

    def _send(self, only_due: bool) -> None:
        self._busy = True
        try:
            wait = max(SECONDS_BETWEEN_REDRAWS, SECONDS_PER_PLOT * len(self._plots))
            now = monotonic()
            for live in self._plots.values():
                if live.held and (not only_due or now - live.sent_at >= wait):
                    if self._listener:
                        self._listener({"type": "plot", "plot": live.held(), "live": True})
                    live.held, live.sent_at = None, now
            alarm.switch(self._tick, any(live.held for live in self._plots.values()))
        finally:
            self._busy = False

    def _tick(self) -> None:
        if not self._busy:
            self._send(only_due=True)


throttle = Throttle()
