"""A process that runs each job in a child of its own, and ends that child whatever it does.

It reads a job as a line of JSON, and answers with a line: what the child reported, and why it was
stopped, if it was. No learner's code runs here. So if the command is killed, even by SIGKILL, this
process is still able to notice, and to take the child and the child's own children with it.
"""

import contextlib
import ctypes
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from typing import IO, Any

import psutil

MAX_MEMORY = 1_000_000_000  # of a child and its descendants together
MAX_WRITTEN = 64_000_000  # to one file
MAX_REPORTS = 6  # each report restarts the clock, and no job makes more
START_SECONDS = 120  # for Python and NumPy to start on a busy machine
WATCH_SECONDS = 0.05

# A fork takes milliseconds, and a new Python half a second. But Windows has no fork, and on macOS
# it is not safe once the system's libraries are loaded.
CAN_FORK = sys.platform == "linux"
PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36  # from <linux/prctl.h>

Job = dict[str, Any]


def serve(command: psutil.Process, forks: bool) -> None:
    if CAN_FORK:  # a descendant whose parent has died is then ours, and can be found
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    if forks:
        from addnorm.grading.jobs import load_exercises

        load_exercises()
    print("ready", flush=True)
    for line in sys.stdin:
        print(json.dumps(_supervise(json.loads(line), command, forks)), flush=True)


def _supervise(job: Job, command: psutil.Process, forks: bool) -> dict[str, Any]:
    with (
        tempfile.TemporaryFile() as reports,
        tempfile.TemporaryDirectory(prefix="addnorm-", ignore_cleanup_errors=True) as empty,
    ):
        job["folder"] = job["folder"] or empty
        try:
            child = psutil.Process((_fork if forks else _spawn)(job, reports))
            stopped = _watch(child, reports, job["seconds"], command)
        finally:
            _end_descendants()
        reports.seek(0)
        lines = [reports.readline(MAX_WRITTEN) for _ in range(MAX_REPORTS)]
    found = []
    # JSON, and not pickle, through which a learner's code could run in this process.
    with contextlib.suppress(ValueError, RecursionError):  # up to the end, or to a spoiled line
        for line in lines[1:]:
            found.append(json.loads(line))
    return {"reports": found, "stopped": stopped}


def _fork(job: Job, reports: IO[bytes]) -> int:
    if pid := os.fork():
        return pid
    try:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        _run(job, reports.fileno())
    finally:
        os._exit(0)


def _spawn(job: Job, reports: IO[bytes]) -> int:
    with tempfile.TemporaryFile() as given:
        given.write(json.dumps(job).encode())
        given.seek(0)
        return subprocess.Popen([*own_command(), "--job"], stdin=given, stdout=reports).pid


def own_command() -> list[str]:
    """With -P, a learner's numpy.py in the current folder is not taken for NumPy."""
    return [sys.executable, "-P", "-m", "addnorm.grading.supervisor"]


def _run(job: Job, descriptor: int) -> None:
    """In the child."""
    from addnorm.grading.jobs import JOBS

    reports, nowhere = os.dup(descriptor), os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    if sys.platform != "win32":
        import resource

        os.setsid()  # so that a signal to its own group reaches nobody else
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN, MAX_WRITTEN))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.chdir(job["folder"])
    os.write(reports, b"started\n")
    for report in JOBS[job["job"]](**job["arguments"]):
        os.write(reports, json.dumps(report).encode() + b"\n")


def _watch(
    child: psutil.Process, reports: IO[bytes], seconds: float, command: psutil.Process
) -> str:
    """Wait for the child to end. Return what to say of it, should its report be missing."""
    sizes, deadline = {0}, time.monotonic() + START_SECONDS
    while True:
        with contextlib.suppress(psutil.TimeoutExpired):
            child.wait(WATCH_SECONDS)
            return "made Python exit or crash"
        if not _is_alive(command):
            sys.exit()
        size = os.fstat(reports.fileno()).st_size
        if size not in sizes and len(sizes) <= MAX_REPORTS:
            sizes.add(size)
            deadline = time.monotonic() + seconds
        if time.monotonic() > deadline:
            return f"did not finish in {seconds:g} seconds. Look for a loop that never ends"
        if sum(map(_memory_of, _descendants())) > MAX_MEMORY:
            return f"used more than {MAX_MEMORY / 1e9:g} GB of memory"


def _is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def _memory_of(process: psutil.Process) -> int:
    with contextlib.suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def _descendants() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def _end_descendants() -> None:
    while found := _descendants():  # one of them may start another in the meantime
        for process in found:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(found, timeout=1)


if __name__ == "__main__":
    if sys.argv[1] == "--job":
        _run(json.load(sys.stdin), sys.stdout.fileno())
    else:
        with contextlib.suppress(BrokenPipeError, psutil.NoSuchProcess):  # the command has gone
            serve(psutil.Process(int(sys.argv[1])), forks=sys.argv[2] == "fork")
    os._exit(0)  # and not after a thread that a learner's code has started
