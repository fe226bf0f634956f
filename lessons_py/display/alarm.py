"""Ticks that come while Python is busy with other work. web/python/alarm.ts sends them.

Watching for them slows Python, so the alarm is on only while someone listens. The desktop has none.
"""

import signal
from collections.abc import Callable

Listener = Callable[[], None]


class Alarm:
    def __init__(self) -> None:
        self.listeners: set[Listener] = set()
        self._set: Callable[[int], None] | None = None
        self._is_on = False

    def use(self, set_alarm: Callable[[int], None]) -> None:
        """set_alarm(n) must have Python sent the signal n again and again, until set_alarm(0)."""
        self._set = set_alarm

    def switch(self, listener: Listener, on: bool) -> None:
        (self.listeners.add if on else self.listeners.discard)(listener)
        if self._set and self._is_on != bool(self.listeners):
            self._is_on = bool(self.listeners)
            signal.signal(signal.SIGUSR1, self._tick)
            self._set(int(signal.SIGUSR1) if self._is_on else 0)

    def _tick(self, _signal: int, _frame: object) -> None:
        for listener in list(self.listeners):
            listener()


alarm = Alarm()
