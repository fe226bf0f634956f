"""The processes that grade: one for each learner's file, and one judge for them all.

A learner's process runs their answers, and reports what each call returned. It has neither the
expected values nor the solutions' files. The judge has both, and never runs a learner's code.
"""

import math
import threading
import time
from collections.abc import Callable
from typing import Any

from addnorm.sandbox.image import Image
from addnorm.sandbox.process import Process, Report

MEMORY = 1_000_000_000  # for an answer, beyond what Python itself takes
JUDGE_SECONDS = 60  # at least, since its first job for an exercise also runs the reference


class Runner:
    """Runs one job at a time. It starts a process at once, and another when that one has failed."""

    def __init__(self, start: Callable[[], Process], seconds: float) -> None:
        self._start, self._seconds = start, seconds
        self._process = start()
        self._turn = threading.Lock()

    def run(self, job: str, **arguments: Any) -> tuple[list[Report], str | None]:
        """The reports of a job in inside/jobs.py, and what stopped it, if anything did."""
        with self._turn:
            if self._process.is_closed:
                self._process = self._start()
            return self._process.run({"job": job, **arguments}, self._seconds)

    def close(self) -> None:
        self._process.close()


class Sandbox:
    """Each step of an answer has `seconds`. No answer is begun once `total_seconds` have passed."""

    def __init__(
        self, seconds: float, memory: int = MEMORY, total_seconds: float = math.inf
    ) -> None:
        self._seconds, self._memory = seconds, memory
        self._deadline = time.monotonic() + total_seconds
        self._image = Image()
        self.solutions = self._image.solutions
        self.judge = Runner(lambda: self._image.start(True, memory), max(seconds, JUDGE_SECONDS))

    @property
    def is_out_of_time(self) -> bool:
        return time.monotonic() > self._deadline

    def for_a_learner(self) -> Runner:
        return Runner(lambda: self._image.start(False, self._memory), self._seconds)

    def close(self) -> None:
        self.judge.close()
