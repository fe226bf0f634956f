"""One process of the sandbox: start it, give it jobs, and watch its time and memory from outside."""

import contextlib
import json
import math
import os
import platform
import secrets
import shutil
import subprocess
import threading
import time
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import psutil

from addnorm.sandbox import NoSandbox

START_SECONDS = 300  # on a slow and busy machine
WATCH_SECONDS = 0.02
MAX_REPORT_BYTES = 30_000_000
MAX_REPORTS = 2  # each restarts the clock, and no job makes more

DENIED = ("read", "write", "net", "env", "sys", "run", "ffi", "import")
FLAGS = [
    *(f"--deny-{permission}" for permission in DENIED),
    *("--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--no-code-cache"),
]

Content = bytes | Path
Report = dict[str, Any]


def find_deno() -> Path:
    try:
        from deno import find_deno_bin

        return Path(find_deno_bin())
    except (ImportError, FileNotFoundError):
        raise NoSandbox(
            f"grading needs Deno for its sandbox, and this {platform.system()} on "
            f"{platform.machine()} has none installed. pip installs it with addnorm on Linux and "
            "macOS (x86-64 or Arm), and on Windows (x86-64). No answer is ever run without it"
        ) from None


class Process:
    """It starts in the background, and may then grow by `memory` bytes.

    An answer can run any JavaScript, so no limit can be left to the process itself.
    """

    def __init__(self, script: Path, files: Mapping[str, Content], memory: float) -> None:
        sizes = {n: c.stat().st_size if isinstance(c, Path) else len(c) for n, c in files.items()}
        # No folder can be made inside a file, so Deno has nowhere to keep anything.
        nowhere = dict.fromkeys(["DENO_DIR", "TMPDIR", "TMP", "TEMP"], str(script / "nowhere"))
        needed = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        try:
            self._deno = psutil.Popen(
                [find_deno(), "run", *FLAGS, script],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=script.parent,
                env=nowhere | needed | {"DENO_NO_UPDATE_CHECK": "1"},
            )
        except OSError as error:
            raise NoSandbox(f"Deno, which is the sandbox, does not run here: {error}") from None
        self._memory = memory
        self._size_at_start: float = math.inf  # until it has started
        self._seconds, self._deadline = 0.0, math.inf
        self._killed_for: str | None = None
        self._closed = threading.Event()
        # Its files go through its standard input, so it needs no permission, even to start.
        header = json.dumps(sizes) + "\n"
        contents = [header.encode(), *files.values()]
        self._feeding = threading.Thread(target=self._send, args=contents, daemon=True)
        self._feeding.start()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def snapshot(self) -> bytes:
        """What a process that was given no snapshot sends."""
        size = self._started()["bytes"]
        if len(snapshot := self._deno.stdout.read(size)) < size:
            raise NoSandbox("the sandbox ended as it started")
        return bytes(snapshot)

    def run(self, job: Report, seconds: float) -> tuple[list[Report], str | None]:
        """The job's reports, and what stopped it if it did not end, in words that follow "It".

        It has `seconds` for each report. A process that is not fit for another job is closed.
        """
        if self._size_at_start == math.inf:
            self._started()
            self._size_at_start = self._size()
        reports: list[Report] = []
        end = secrets.randbits(64)  # so that no answer ends its job early, and runs on in the next
        said = self._exchange(seconds, f"{end}{json.dumps(job)}\n".encode())
        while isinstance(said, dict) and len(reports) < MAX_REPORTS:
            reports.append(said)
            said = self._exchange(seconds)
        # WebAssembly's memory never shrinks, and the next job must have room.
        if said != end or self._killed_for or self._growth() > self._memory / 2:
            self.close()
        return reports, None if said == end else self._killed_for or "made Python exit or crash"

    def close(self) -> None:
        self._closed.set()
        self._kill()
        self._feeding.join()
        with contextlib.suppress(OSError), self._deno:  # which closes its pipes, and waits
            pass

    def _started(self) -> Any:
        said = self._exchange(START_SECONDS)
        if isinstance(said, str):
            self.close()
            raise NoSandbox(f"the sandbox did not start: {said}")
        return said

    def _exchange(self, seconds: float, *sent: bytes) -> Any:
        """The next line: a report, a job's end, or anything else if Python failed."""
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        try:
            if sent:
                self._send(*sent)
            return json.loads(self._deno.stdout.readline(MAX_REPORT_BYTES))
        except (ValueError, RecursionError):
            return "Deno has ended"
        finally:
            self._deadline = math.inf

    def _send(self, *contents: Content) -> None:
        with contextlib.suppress(OSError):  # it has ended, which the reading will show
            for content in contents:
                with content.open("rb") if isinstance(content, Path) else BytesIO(content) as file:
                    shutil.copyfileobj(file, self._deno.stdin)
            self._deno.stdin.flush()

    def _watch(self) -> None:
        """Past a limit the process is killed, which also ends a wait for it."""
        while not self._killed_for and not self._closed.wait(WATCH_SECONDS):
            if time.monotonic() > self._deadline:
                loop = "Look for a loop that never ends"
                self._killed_for = f"did not finish in {self._seconds:g} seconds. {loop}"
            elif self._growth() > self._memory:
                self._killed_for = f"used more than {self._memory / 1e9:g} GB of memory"
        self._kill()

    def _growth(self) -> float:
        return self._size() - self._size_at_start

    def _size(self) -> int:
        with contextlib.suppress(psutil.Error):
            return self._deno.memory_info().rss
        return 0

    def _kill(self) -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            self._deno.kill()
