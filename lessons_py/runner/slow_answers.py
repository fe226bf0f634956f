"""Name the passed answers that slow a long run down, as one that loops over tokens does.

A hook adds up the seconds in each answer. Once the run is long, an answer with a large share of it
is timed against its reference, on a case of its exercise and not on the run's own arrays.
"""

import contextlib
import json
import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from time import perf_counter as clock
from typing import Any

from lessons_py.base import events
from lessons_py.base.caches import between_runs
from lessons_py.course.hooks import Hook
from lessons_py.course.parameters import defaults_of
from lessons_py.course.registry import Function
from lessons_py.display.alarm import alarm
from lessons_py.runner.request import Request

LONG_RUN = 2.0  # seconds before the first review, and between two
LARGE_SHARE = 0.15  # of the run. It is the forward pass alone, so a gradient's time dilutes it.
SLOW = 10  # times as long as the reference
# A browser's clock is dear to read, and a chat model makes some 330 calls for each token. So after
# a call of under SHORT_CALL seconds, only the last of the next STRIDE is timed, and counts for all.
SHORT_CALL, STRIDE = 0.002, 13


class SlowAnswers:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self._began = self._latest = clock()
        self._next_review = self._began + LONG_RUN
        self._entered: dict[str, float] = {}  # when each call under way began, the innermost last
        self._seconds: dict[str, float] = defaultdict(float)  # in each answer, with its helpers
        # The answers that call each with arguments that its reference lacks: softmax(x, axis=-1).
        self._callers: dict[str, set[str]] = defaultdict(set)

    def resumed(self) -> "SlowAnswers":
        """For the next slice of a chat's reply. The wait between two slices does not count."""
        wait = clock() - self._latest
        self._began += wait
        self._latest += wait
        self._next_review += wait
        return self

    def hook(self, yours: Collection[str]) -> Hook:
        return lambda name, function: self._timed(name, function) if name in yours else function

    def _timed(self, name: str, function: Function) -> Function:
        entered, seconds, parameters = self._entered, self._seconds, len(defaults_of(name))
        stride = left = 1

        def timed(*args: Any, **kwargs: Any) -> Any:
            nonlocal stride, left
            if kwargs or len(args) > parameters:
                if not entered:  # the cell's own call, which no button could speed up
                    return function(*args, **kwargs)
                caller = next(reversed(entered))
                self._callers[name] |= {caller, *self._callers[caller]}
            if name in entered:
                return function(*args, **kwargs)
            # One call may take minutes. The alarm slows Python, so only the first call has it.
            if is_first := name not in seconds:
                alarm.switch(tick := lambda: self._review(), True)  # one listener for each call
            left -= 1
            entered[name] = self._latest if left else clock()
            try:
                return function(*args, **kwargs)
            finally:
                began = entered.pop(name)
                if not left:
                    self._latest = now = clock()
                    seconds[name] += stride * (now - began)
                    stride = left = STRIDE if now - began < SHORT_CALL else 1
                    if is_first:
                        alarm.switch(tick, False)
                    if now > self._next_review:
                        self._review()

        return timed

    def _review(self) -> None:
        if (now := clock()) <= self._next_review:
            return
        self._next_review = math.inf  # the alarm may tick meanwhile
        slow = {}
        for name in self._answers:
            seconds = self._seconds.get(name, 0) + now - self._entered.get(name, now)
            if seconds > LARGE_SHARE * (now - self._began):
                with contextlib.suppress(Exception, SystemExit):  # the run itself may never meet it
                    from lessons_py.grading.speed import slowdown  # only a long run needs it

                    if (times := slowdown(name, *self._answers.items())) >= SLOW:
                        slow[name] = times
        self._next_review = clock() + LONG_RUN
        # Such a caller was timed with its slow helper, so it may be quick itself.
        callers = {caller for name in slow for caller in self._callers[name]}
        if names := sorted(slow.keys() - callers, key=slow.__getitem__, reverse=True):
            events.emit("slow", exercises=names, callers=sorted(callers), times=slow[names[0]])


def slow_answers_of(request: Request, answers: Mapping[str, str]) -> SlowAnswers:
    """No slice of a chat's reply is long, so they share theirs."""
    if request["action"] != "chat":
        return SlowAnswers(answers)
    reply = json.dumps([request["chat"] | {"written": None}, request.get("set_aside")])
    return _of_reply(reply, *answers.items()).resumed()


@between_runs(1)
def _of_reply(_reply: str, *answers: tuple[str, str]) -> SlowAnswers:
    return SlowAnswers(dict(answers))
