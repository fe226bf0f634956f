"""The hooks that charge each moment of a run to an account, and report the answers that are slow."""

import contextlib
import dataclasses
import json
import time
from collections.abc import Callable, Iterable, Iterator, Set
from types import FrameType
from typing import Any

from lessons_py.base import events
from lessons_py.base.caches import between_runs
from lessons_py.base.source import LEARNER_FILE
from lessons_py.course.hooks import Hook
from lessons_py.course.registry import Function, references
from lessons_py.display.alarm import alarm
from lessons_py.numerics.gradients import tape
from lessons_py.numerics.gradients.aside import mark
from lessons_py.runner.request import Request
from lessons_py.timing.accounts import Account, Call, Ledger

BETWEEN_REVIEWS = 0.1
BETWEEN_REPORTS = 1.0
LONG_CALL = 0.2
# The alarm ticks only between steps of Python, so a call that is all NumPy hears few of them.
TICKS_OF_A_LOOP = 10


def _ledger_for(request: Request) -> Ledger:
    """The slices of one reply share theirs."""
    if request["action"] != "chat":
        return Ledger()
    reply = request["chat"] | {"written": None}
    return _shared_ledger(json.dumps([reply, request["answers"], request.get("set_aside")]))


@between_runs(1)
def _shared_ledger(_reply: str) -> Ledger:
    return Ledger()


class Stopwatch:
    clock = staticmethod(time.perf_counter)

    def __init__(self, request: Request) -> None:
        self._ledger = _ledger_for(request)
        self._current = self._ledger.cell
        self._since = self.clock()
        self._followed: list[Call] = []
        self._is_resting = False

    @staticmethod
    def time_reference(
        name: str, args: tuple[Any, ...], clock: Callable[[], float]
    ) -> float | None:
        from lessons_py.timing.reference import reference_seconds  # only a long run needs it

        return reference_seconds(name, args, clock)

    def around(
        self, hooks: list[Hook], yours: Set[str], swapped: Iterable[str] | None, wrap: Hook | None
    ) -> list[Hook]:
        """The hooks of a `bind`, between ours. What the cell swaps or wraps is no answer's fault."""
        cells = set(swapped or ())
        timed = yours - cells
        if wrap and not getattr(wrap, "__module__", "").startswith("lessons_py."):
            cells = set(references())
        return [
            lambda name, function: self._timed(name, function) if name in timed else function,
            *hooks,
            lambda name, function: self._as_the_cells(function) if name in cells else function,
        ]

    def _as_the_cells(self, function: Function) -> Function:
        def charged(*args: Any, **kwargs: Any) -> Any:
            caller = self._current
            self._switch(self._ledger.cell)
            try:
                return function(*args, **kwargs)
            finally:
                self._switch(caller)

        return charged

    def _timed(self, name: str, function: Function) -> Function:
        ledger, cell, switch = self._ledger, self._ledger.cell, self._switch
        parameters = references()[name].__code__.co_argcount

        def timed(*args: Any, **kwargs: Any) -> Any:
            if self._is_resting:
                return function(*args, **kwargs)
            caller = self._current
            if not kwargs and len(args) <= parameters:
                account = caller.callees.get(name) or self._open(name, Account(name))
            elif caller.name:
                tied = Account(name, (caller.name, *caller.tied_to))
                account = self._open(f"{name}, with arguments of its own", tied)
            else:  # the cell's own call would reach the answer even if that were set aside
                return function(*args, **kwargs)
            if caller is cell and cell.own < ledger.rest_until and account.own:
                self._charge(cell)
                self._is_resting = True
                try:
                    return function(*args, **kwargs)
                finally:
                    self._is_resting = False
            switch(account)
            if account.may_be_long or account.cost < account.allowance:
                with self._following(Call(account, args[:parameters], ledger.in_answers), caller):
                    return function(*args, **kwargs)
            began = ledger.in_answers
            try:
                return function(*args, **kwargs)
            finally:
                switch(caller)
                account.uncompared += ledger.in_answers - began
                if ledger.in_answers > ledger.next_review:
                    self._review()

        return timed

    def _open(self, key: str, account: Account) -> Account:
        ledger = self._ledger
        if not ledger.cell.callees:
            self._charge(ledger.cell)
            ledger.before = ledger.cell.own
        return self._current.callees.setdefault(key, account)

    def _switch(self, account: Account) -> None:
        if tape.active:  # whoever records a step also pays for its gradient, and for freeing it
            mark(self._current, account, self._charge)
        self._charge(account)

    def _charge(self, account: Account) -> None:
        """Book the time up to now. What follows is for `account`."""
        now, current = self.clock(), self._current
        believed = current.add_stretch(now - self._since)
        if current.name:
            self._ledger.in_answers += believed
        self._current, self._since = account, now

    @contextlib.contextmanager
    def _following(self, call: Call, caller: Account) -> Iterator[None]:
        """A call that is to be compared with the reference, or that may be too long to wait for."""
        account = call.account
        self._followed.append(call)
        try:
            self._compare(call)
            self._set_alarm()
            yield
        finally:
            self._switch(caller)
            self._book_followed()
            self._followed.pop()
            self._set_alarm()
            account.may_be_long = call.seconds > LONG_CALL
            account.believable = max(account.believable, call.seconds)  # for its way back
            if self._ledger.in_answers > self._ledger.next_review:
                self._review()

    def _set_alarm(self) -> None:
        alarm.switch(self._tick, any(call.account.may_be_long for call in self._followed))

    def _tick(self, frame: FrameType | None) -> None:
        if not self._current.name or not _is_inside_the_answer(frame):
            return
        self._charge(self._current)
        for call in self._followed:
            call.ticks += 1
            if call.ticks >= TICKS_OF_A_LOOP:
                self._compare(call)
        if self._ledger.in_answers > self._ledger.next_review:
            self._review()

    def _compare(self, call: Call) -> None:
        account = call.account
        if call.reference is not None or account.cost >= account.allowance:
            return
        began = self.clock()
        seconds = self.time_reference(account.name, call.args, self.clock)
        self._since = self.clock()  # no account pays for this
        account.cost += min(self._since - began, account.believable)
        if seconds is not None:
            call.compare_with(seconds)

    def _book_followed(self) -> None:
        for call in self._followed:
            call.book(self._ledger.in_answers)

    def _review(self) -> None:
        ledger = self._ledger
        ledger.next_review = ledger.in_answers + BETWEEN_REVIEWS
        self._book_followed()
        ledger.review()
        if ledger.in_answers >= ledger.next_report and (slowness := ledger.slowness()):
            ledger.next_report = ledger.in_answers + BETWEEN_REPORTS
            events.emit("slow", **dataclasses.asdict(slowness))


def _is_inside_the_answer(frame: FrameType | None) -> bool:
    """A tick can come between any two steps, and must not break into this module's own work.

    Nor does it count during an import, which is slow only once.
    """
    while frame and frame.f_globals is not globals():
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        if frame.f_code.co_filename.startswith(LEARNER_FILE):
            return True
        frame = frame.f_back
    return False
