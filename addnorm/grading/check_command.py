"""`addnorm check`: one file's verdicts, in the terminal."""

import argparse
import json
import sys
from contextlib import closing
from pathlib import Path

from addnorm.grading.assignment import require_known
from addnorm.grading.checking import Checked, check_work
from addnorm.grading.files import read_file
from addnorm.grading.results import CannotGrade, Result, listed, printable
from addnorm.grading.sandbox import Sandbox
from addnorm.grading.work import read_work
from lessons_py.course.registry import exercise_ids

FIELDS = ("exercise", "passed", "mistake", "mistakes", "suspect_line", "message")
WORDS = {True: "PASS", False: "FAIL", None: "NOT GRADED"}


def run(options: argparse.Namespace) -> int:
    results: list[Result] = []
    try:
        checked = check_file(options.file, options.exercise, options.timeout)
        results = checked.results
    finally:
        if options.json:
            print(json.dumps({"results": [{k: getattr(r, k) for k in FIELDS} for r in results]}))
    for result in () if options.json else results:
        message = result.message.replace("\n", "\n     ")
        print(f"{WORDS[result.passed]} {result.exercise}: {message}")
    if any(result.passed is False for result in results):
        return 1
    if ungraded := [result for result in results if result.passed is None]:
        raise CannotGrade(f"{ungraded[0].exercise} was not graded. {ungraded[0].message}")
    return 2 if checked.failure else 0


def check_file(path: Path, exercise: str | None, timeout: float) -> Checked:
    wanted = exercise_ids() if exercise is None else [exercise]
    require_known("exercise", wanted, exercise_ids())
    try:
        work = read_work(read_file(path), path.name)
        with closing(Sandbox(timeout)) as sandbox:
            checked = check_work(work, wanted, sandbox)
    except CannotGrade as error:
        raise CannotGrade(f"cannot grade {path}: {error}") from None
    if checked.supplied:
        supplied = f"supplied by the course, and not counted: {listed(checked.supplied)}"
        if not checked.results:
            raise CannotGrade(f"{path} has no answer of the learner's. These were {supplied}")
        print(f"addnorm: {supplied}", file=sys.stderr)
    copied = checked.copied and f"the code is the solution's: {listed(checked.copied)}"
    for said in filter(None, [copied, *checked.notes.values(), checked.failure]):
        print(printable(f"addnorm: {said}"), file=sys.stderr)
    if checked.results:
        return checked
    if work.kind == "progress":
        raise CannotGrade(f"{path} has no answer to {exercise or 'any exercise'}")
    if exercise:
        raise CannotGrade(f"{path} defines no function named {exercise}")
    raise CannotGrade(f"{path} defines none of the exercises: {', '.join(wanted)}")
