"""Redraw a live plot a few times a second, however often a loop offers it a new state.

A state that comes too soon is held back, and a newer one replaces it. It is sent once its time has
come, at the next offer or the next tick of the alarm, or else by `flush` when the run ends.
"""

import signal
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from lessons_py.display import events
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
        self._set_alarm: Callable[[int], None] | None = None
        self._alarm_is_on = False
        self._busy = False  # a tick can come between any two steps of the code below

    def use_alarm(self, set_alarm: Callable[[int], None]) -> None:
        """set_alarm(n) must have Python sent the signal n again and again, until set_alarm(0)."""
        self._set_alarm = set_alarm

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
            self._switch_alarm(any(live.held for live in self._plots.values()))
        finally:
            self._busy = False

    def _switch_alarm(self, on: bool) -> None:
        if self._set_alarm and on != self._alarm_is_on:
            if on:
                signal.signal(signal.SIGUSR1, self._tick)
            self._set_alarm(int(signal.SIGUSR1) if on else 0)
            self._alarm_is_on = on

    def _tick(self, _signal: int, _frame: Any) -> None:
        if not self._busy:
            self._send(only_due=True)


throttle = Throttle()
