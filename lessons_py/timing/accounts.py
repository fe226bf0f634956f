"""Where a run's time went, and which answers are to blame. It is given seconds, and reads no clock.

An account is one answer as reached through certain others, so the accounts form a tree:

    the cell ─ encoder_block ─ attention ─ softmax

A reference function has no account. Its time belongs to the answer, or the cell, that called it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

TIMES = 3  # how much slower a function must be, and the run with it
# A slow caller's loop gives its helper tiny arrays, on which any extra line is a large share.
TIMES_FOR_A_HELPER = 10
SECONDS_LOST = 2.0  # by the run
SECONDS_LOST_BY_ONE = 0.25
SECONDS_PROVEN = 1.0  # lost in the very calls that were compared with the reference
# A stall makes any call long. So one call proves little, unless the alarm saw Python at work in it.
PROOF_OF_A_CALL, PROOF_OF_A_TICK = 0.15, 0.05

# What comparing with the reference may cost, for each account.
WORTH_COMPARING = 0.05  # seconds of its own, before the first comparison
WORTH_OF_A_CALL = 0.1  # and as a share of one call, since a comparison repeats its callees too
FIRST_COST = 0.004
SHARE_OF_OWN = 0.01
SHARE_OF_LOST, MOST_FOR_LOST = 0.25, 0.5

REST = 2.0  # seconds for which nothing is timed, when the answers have proved quick


class Account:
    def __init__(self, name: str = "", tied_to: tuple[str, ...] = ()) -> None:
        self.name = name
        # The answers that call it in a way that the reference cannot take: softmax(x, axis=-1).
        self.tied_to = tied_to
        self.callees: dict[str, Account] = {}
        self.own = 0.0  # forward and backward, without its callees
        self.doubted = 0.0  # left out of `own`, since the tab may have been paused
        self.believable = 0.1  # the longest stretch that is not doubted

        # Whole calls with their callees, forward only.
        self.compared = self.uncompared = 0.0
        self.reference = 0.0  # on the arguments of the compared calls, forward and backward
        self.proven = 0.0  # how much longer than the reference the compared calls took
        self.cost = 0.0  # of comparing
        self.allowance = 0.0
        self.latest = 0.0  # the seconds of the latest `Call`
        self.may_be_long = True  # its next call
        self._settled = self._settled_reference = 0.0

    def add_stretch(self, seconds: float) -> float:
        """Return how much of it is believed. A pause comes once, but a slow call comes again."""
        if 2 * seconds <= self.believable:  # nearly always, and this is far quicker than the rest
            self.own += seconds
            return seconds
        believed = min(seconds, self.believable)
        self.own += believed
        self.doubted += seconds - believed
        self.believable = max(self.believable, 2 * believed)
        return believed

    def add_reference(self, seconds: float) -> None:
        if self.compared and self.reference >= FIRST_COST:  # a later ratio must not rewrite these
            self._settled_reference = self._for_uncompared()
            self._settled = self.uncompared
        self.reference += min(seconds, self.believable)

    def times(self) -> tuple[float, float]:
        """Its seconds if its callees were the reference, and if it were the reference too."""
        yours = self.own + sum(callee.times()[1] for callee in self.callees.values())
        if not self.compared:
            return yours, yours
        return yours, min(yours, self.reference + self._for_uncompared())

    def renew_allowance(self) -> None:
        """The slower it looks, the more calls are compared, so a false suspicion soon ends."""
        if self.own >= max(WORTH_COMPARING, WORTH_OF_A_CALL * self.latest):
            yours, reference = self.times()
            for_lost = min(SHARE_OF_LOST * max(yours - 2 * reference, 0), MOST_FOR_LOST)
            self.allowance = FIRST_COST + SHARE_OF_OWN * self.own + for_lost

    def below(self) -> Iterator["Account"]:
        for callee in self.callees.values():
            yield callee
            yield from callee.below()

    def _for_uncompared(self) -> float:
        ratio = self.reference / self.compared
        return self._settled_reference + (self.uncompared - self._settled) * ratio


@dataclass
class Call:
    """One that is booked while it is under way."""

    account: Account
    args: tuple[Any, ...]
    began: float  # by the ledger's `in_answers`
    seconds: float = 0.0
    reference: float | None = None
    ticks: int = 0  # of the alarm
    proven: float = 0.0

    def compare_with(self, reference: float) -> None:
        self.reference = reference
        self.account.uncompared -= self.seconds
        self.account.add_reference(reference)
        self.account.compared += self.seconds

    def book(self, now: float) -> None:
        more = now - self.began - self.seconds
        self.account.latest = self.seconds = self.seconds + more
        if self.reference is None:
            self.account.uncompared += more
            return
        self.account.compared += more
        most = PROOF_OF_A_CALL + 2 * self.reference + PROOF_OF_A_TICK * self.ticks
        proven = max(-most, min(self.seconds - self.reference, most))
        self.account.proven += proven - self.proven
        self.proven = proven


@dataclass
class Slowness:
    exercises: list[str]  # the worst first
    callers: list[str]  # other answers that must be set aside for their references to run
    times: float  # how many times as long the run takes as it would with their references


class Ledger:
    def __init__(self) -> None:
        self.cell = Account()
        self.cell.believable = float("inf")
        self.before = 0.0  # the cell's seconds up to its first call of an answer
        self.in_answers = 0.0
        self.next_review = 0.5  # by `in_answers`, so a short run compares nothing
        self.next_report = 0.0
        self.rest_until = 0.0  # by the cell's own seconds, which is where a rest is booked
        self._at_last_rest = 0.0, 0.0
        self._at_first_report: dict[frozenset[str], tuple[float, float]] = {}

    def review(self) -> None:
        """Decide what to compare from here on, and whether to time anything at all."""
        in_doubt = 0.0
        for account in self.cell.below():
            account.renew_allowance()
            yours, reference = account.times()
            in_doubt += yours - reference if account.cost else account.own
        earlier_doubt, earlier_seconds = self._at_last_rest
        if in_doubt - earlier_doubt < (self.in_answers - earlier_seconds) / 2:
            self.rest_until = self.cell.own + REST
            self._at_last_rest = in_doubt, self.in_answers

    def slowness(self) -> Slowness | None:
        suspects = dict(_suspects(self.cell, TIMES))
        lost_by: dict[str, float] = defaultdict(float)
        for account, lost in suspects.items():
            lost_by[account.name] += lost
        innocent = [account for account in self.cell.below() if account not in suspects]
        whole = self.cell.own + self.in_answers + sum(account.doubted for account in innocent)
        run = whole - self.before

        at_best = run - _saved(self.cell, set(suspects))
        names = [name for name, lost in lost_by.items() if lost >= at_best / 2]
        named = {account for account in suspects if account.name in names}
        saved = _saved(self.cell, named)
        proven = sum(account.proven for account in named)
        if saved < max(SECONDS_LOST, whole / 2) or proven < SECONDS_PROVEN:
            return None
        if (times := run / max(run - saved, 0.001)) < TIMES:
            return None
        # A run's first steps also import and compile, so the later ones give a truer figure.
        run_then, saved_then = self._at_first_report.setdefault(frozenset(names), (run, saved))
        if (since := run - run_then) >= SECONDS_LOST:
            later = since / max(since - (saved - saved_then), 0.001)
            times = min(max(later, times), 3 * times)  # they may be only a part of one long step
        callers = {caller for account in named for caller in account.tied_to} - set(names)
        return Slowness(sorted(names, key=lambda name: -lost_by[name]), sorted(callers), times)


def _suspects(caller: Account, times: float) -> Iterator[tuple[Account, float]]:
    """The accounts that are slow by their own code, each with the seconds that it has lost."""
    for account in caller.callees.values():
        yours, reference = account.times()
        if yours >= times * reference and yours - reference >= SECONDS_LOST_BY_ONE:
            yield account, yours - reference
            yield from _suspects(account, TIMES_FOR_A_HELPER)
        else:
            yield from _suspects(account, times)


def _saved(account: Account, replaced: set[Account]) -> float:
    """The seconds that the reference would save, in the place of these and all that they call."""
    if account in replaced:
        return account.own + sum(each.own for each in account.below()) - account.times()[1]
    return sum(_saved(callee, replaced) for callee in account.callees.values())
