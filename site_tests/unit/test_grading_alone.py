"""Whatever an answer does, it fails alone, and nothing of it outlives the command."""

import contextlib
import os
import signal
import subprocess
import time

import psutil
import pytest

from addnorm.grading.worker import Worker
from site_tests.support.answers import wrong_answers
from site_tests.support.grading import ADDNORM, RIGHT, WRONG, handed_in, marks_of, results_of

TAMPER = "import lessons_py.grading.trial as t; t.Trial.is_right = lambda *_: True"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("raise SystemExit(0)", "SystemExit"),
        ("raise KeyboardInterrupt", "exit or crash"),
        ("import ctypes; ctypes.string_at(0)", "exit or crash"),
        ("import os; os.kill(0, 9)", "exit or crash"),  # its whole group
        ("import os, time; os.kill(os.getppid(), 9); time.sleep(60)", "exit or crash"),
        ("held = [np.ones(10**7) for _ in range(300)]; __import__('time').sleep(60)", "1 GB"),
        ("import sys; [f.write('x' * 1000000) for f in (sys.__stdout__, sys.stdout) * 20]", "None"),
        (
            "import os; [os.write(int(n), b'5\\n') for n in os.listdir('/dev/fd')[3:-1]]; os._exit(0)",
            "crash",
        ),
        ("raise ValueError('x' * 1000000)", "ValueError"),
        (TAMPER, "replaces a part of the grader"),
    ],
    ids=lambda value: value[:24],
)
@pytest.mark.parametrize("kind", ["python", pytest.param("progress", marks=pytest.mark.slow)])
def test_an_answer_fails_alone(worker, body, said, kind):
    softmax = next(iter(wrong_answers("softmax").values()))
    answers = {"gelu": f"def gelu(x):\n    {body}", "layer_norm": RIGHT, "softmax": softmax}
    content = handed_in(answers) if kind == "progress" else "\n".join(answers.values())
    results = results_of(worker, content)
    assert [each.passed for each in results.values()] == [False, True, False]
    assert said in results["gelu"].message
    assert len(results["gelu"].message) < 20_000


def test_tampering_outside_the_functions_or_in_a_helper_changes_no_other_result(worker):
    assert marks_of(worker, f"{TAMPER}\n{WRONG}") == {"layer_norm": False}
    assert marks_of(worker, f"np.abs = None\n{RIGHT}") == {"layer_norm": True}
    helper = f"def layer_norm(x, *_):\n    {TAMPER}\n    return x"
    user = "def add_and_norm(x, y, p):\n    return layer_norm(x {} y, p['gamma'], p['beta'])"
    assert marks_of(worker, f"{helper}\n{user.format('+')}")["add_and_norm"] is True
    assert marks_of(worker, f"{helper}\n{user.format('-')}")["add_and_norm"] is False


def test_an_answer_writes_into_a_folder_that_is_then_removed(worker, tmp_path):
    note = tmp_path / "where"
    source = (
        f"import os\nopen('numpy.py', 'w')\nopen({str(note)!r}, 'w').write(os.getcwd())\n{RIGHT}"
    )
    assert marks_of(worker, source) == {"layer_norm": True}
    assert not os.path.exists(note.read_text())


@pytest.mark.slow
def test_without_fork_each_answer_gets_a_new_python():
    """The way of Windows and macOS."""
    worker = Worker(seconds=3, forks=False)
    answers = {"gelu": "def gelu(x):\n    while True: pass", "layer_norm": RIGHT, "softmax": TAMPER}
    results = results_of(worker, handed_in(answers))
    worker.close()
    assert [each.passed for each in results.values()] == [False, True, False]
    assert "never ends" in results["gelu"].message


ESCAPES = """def gelu(x):
    import os
    if not os.fork():  # a grandchild with a session of its own, whose parent then ends
        os.setsid()
        if os.fork():
            os._exit(0)
        open({!r}, "w").write(str(os.getpid()))
    sum(range(10**15))  # one call, in which no thread or signal handler can run
"""


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("command", "end", "sent"),
    [
        ("check", os.kill, signal.SIGKILL),
        ("grade", os.killpg, signal.SIGINT),
        pytest.param("grade", os.killpg, signal.SIGKILL, marks=pytest.mark.slow),
        pytest.param("check", os.kill, signal.SIGTERM, marks=pytest.mark.slow),
        pytest.param("check", os.killpg, signal.SIGINT, marks=pytest.mark.slow),
    ],
)
def test_no_process_outlives_the_command(tmp_path, command, end, sent):
    note = tmp_path / "pid"
    (tmp_path / "loop.py").write_text(ESCAPES.format(str(note)))
    with subprocess.Popen(
        [ADDNORM, command, "loop.py", "--timeout", "600"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job ignores it
    ) as running:
        eventually(lambda: note.exists() and note.read_text())
        started = psutil.Process(running.pid).children(recursive=True)
        try:
            assert int(note.read_text()) in [each.pid for each in started]
            end(running.pid, sent)
            eventually(lambda: not any(map(is_running, started)))
            assert b"Traceback" not in running.stderr.read()
        finally:
            for each in filter(is_running, started):
                each.kill()
            running.kill()
    assert not (tmp_path / "grades.csv").exists()
