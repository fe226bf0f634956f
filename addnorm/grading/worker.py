"""The command's side of a supervisor: send it a job, and read what came of it."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from addnorm.grading.results import CannotGrade
from addnorm.grading.supervisor import CAN_FORK, own_command

# Each core has a worker already, and a process with threads cannot be forked safely.
ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)


class Worker:
    """Runs one job at a time. Each has `seconds` for each step, and runs in `folder`, or else in an
    empty one."""

    def __init__(self, seconds: float, folder: Path | None = None, forks: bool = CAN_FORK) -> None:
        self._settings = {"seconds": seconds, "folder": folder and str(folder)}
        self._forks = forks
        self._process: Any = None

    def run(self, job: str, **arguments: Any) -> tuple[list[dict[str, Any]], str]:
        """The reports of a job in jobs.py, and what stopped it if they are too few."""
        self._process = self._process or self._start()
        try:
            request = {"job": job, "arguments": arguments, **self._settings}
            print(json.dumps(request), file=self._process.stdin, flush=True)
            answer = json.loads(self._process.stdout.readline())
            return answer["reports"], answer["stopped"]
        except (OSError, ValueError):
            self.close()
            return [], "made Python exit or crash"

    def _start(self) -> Any:
        process = subprocess.Popen(
            [*own_command(), str(os.getpid()), "fork" if self._forks else "spawn"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # it must outlive a signal to our group, to clean up
        )
        if not (process.stdout and process.stdout.readline()):
            raise CannotGrade("the process that grades did not start. Its error is above")
        return process

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with contextlib.suppress(OSError):
                process.stdin.close()
            process.stdout.close()
            process.wait()
