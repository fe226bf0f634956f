"""`addnorm grade` on 30 and on 300 full submissions, and `addnorm check` on one answer."""

import contextlib
import functools
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from lessons_py.course.export import as_one_file
from lessons_py.course.registry import exercise_ids
from site_tests.bench.sites import JustOpened
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.grading import ADDNORM, RIGHT, handed_in, rows_of, write_files


@functools.cache
def choices(exercise):
    return list(right_answers(exercise).values()), list(wrong_answers(exercise).values())


def submission(number):
    """Its file's name, its content and its true total. One answer in ten is wrong."""
    rng = random.Random(number)
    is_wrong = {name: rng.random() < 0.1 for name in exercise_ids()}
    answers = {name: rng.choice(choices(name)[wrong]) for name, wrong in is_wrong.items()}
    total = len(answers) - sum(is_wrong.values())
    if number % 10 == 0:
        passed = {name: code for name, code in answers.items() if not is_wrong[name]}
        return f"{number}.py", as_one_file(passed), total
    checks = [{"at": at, "passed": False, "mistakes": ["wrong-axis"]} for at in range(10)]
    history = dict.fromkeys(answers, {"checks": checks})  # noqa: RUF024 - it is only read
    return f"{number}.json", handed_in(answers, f"Learner {number}", history=history), total


def run(count, *options):
    """Seconds, and the peak megabytes of the command alone and with all of its processes."""
    files = [submission(number) for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder, "class"), {name: content for name, content, _ in files})
        start, alone, together = time.perf_counter(), 0, 0
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = psutil.Popen([ADDNORM, "grade", "class", *options], cwd=folder, **quiet)
        while command.poll() is None:
            with contextlib.suppress(psutil.Error):
                sizes = [each.memory_info().rss for each in (command, *command.children(True))]
                alone, together = max(alone, sizes[0]), max(together, sum(sizes))
            time.sleep(0.05)
        seconds = time.perf_counter() - start
        totals = {k: int(row["total"]) for k, row in rows_of(Path(folder, "grades.csv")).items()}
    assert totals == {f"class/{name}": total for name, _, total in files}
    return seconds, alone / 1e6, together / 1e6


def check_seconds(folder, rounds):
    """The first is with no snapshot yet."""
    write_files(Path(folder), {"a.py": RIGHT})
    environment = os.environ | {"ADDNORM_HOME": folder}
    for _ in range(rounds):
        start = time.perf_counter()
        subprocess.check_output([ADDNORM, "check", "a.py"], cwd=folder, env=environment)
        yield time.perf_counter() - start


def page_seconds(bench):
    with bench.open(JustOpened) as site:
        return site.start_seconds


def measure(bench, row):
    with tempfile.TemporaryDirectory() as folder:
        first, *later = check_seconds(folder, 6)
        page = median(page_seconds(bench) for _ in range(3))
        row("Checking one answer (stock: the page's start)", median(later), page, "s")
        row("  at the first use", first, page, "s")
    run(1)  # for the snapshot
    small = run(30)
    row("Grading 30 submissions", small[0], unit="s")
    large = run(300)
    row("Grading 300 submissions (stock: 30)", large[0], small[0], "s")
    row("  the command's peak memory", large[1], small[1], "MB")
    row("  with all its processes", large[2], small[2], "MB")
    alone = run(1, "--gradescope", "results.json", "--csv", "grades.csv")
    row("One submission for Gradescope", alone[0], unit="s", note=f"{alone[2]:.0f} MB in all")
