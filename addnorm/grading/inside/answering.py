"""The jobs that run a learner's code. Nothing that they report can make an answer pass but the
values that it returned, which `judging.py` compares in another process."""

import builtins
import contextlib
import gc
import importlib
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from addnorm.grading.inside.records import encoded
from addnorm.grading.inside.stand_ins import StandIns
from lessons_py.base.source import LABEL
from lessons_py.course.answer import Answer
from lessons_py.course.binding import link
from lessons_py.course.registry import Function, exercise_ids
from lessons_py.grading.answers import evaluate
from lessons_py.grading.evaluation import Evaluation
from lessons_py.runner.submission import Submission

Reports = Iterator[dict[str, Any]]


def record(exercise: str, source: str, helpers: dict[str, str], is_claimed: bool) -> Reports:
    """What each call of the answer returned, or None if it raised or changed its input.

    `helpers` has the learner's other answers. `is_claimed` is whether it is said to have passed.
    """
    results: list[Any] = []

    def recorded(_name: str, function: Function) -> Function:
        def call(*args: Any) -> Any:
            results.append(function(*args))
            return results[-1]

        return call

    gc.collect()  # so that no copy of the reference is left from an earlier answer's helpers
    _as_a_script()
    stand_ins = StandIns(present={exercise, *helpers})
    course = link(helpers, [stand_ins.hook] * is_claimed, set_aside=exercise_ids())
    evaluation = evaluate(Answer(exercise, source, LABEL), vars(course), recorded)
    ran = isinstance(evaluation, Evaluation) and not any(
        got.error or got.changed for got in map(evaluation.got, evaluation.exercise.cases)
    )
    yield {"results": encoded(results) if ran else None, "absent": " ".join(stand_ins.absent)}


def explain(exercise: str, source: str, helpers: dict[str, str], files: dict[str, str]) -> Reports:
    """What Check says in the page, and then the same with its diagnosis, which reads `files`."""
    for path, text in files.items():
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_text(text, "utf-8")
    importlib.invalidate_caches()
    _as_a_script()
    submission = Submission(source, helpers)
    verdict = submission.check(exercise)
    yield asdict(verdict)
    with contextlib.suppress(Exception):
        if diagnoser := submission.diagnoser(exercise):
            yield asdict(diagnoser.diagnose(verdict))


def run_script(source: str) -> Reports:
    """Why a Python file does not run to its end. A library that only its owner has is no fault."""
    _as_a_script()
    failure = Submission(source).failure
    if failure and not failure.summary.startswith("ModuleNotFoundError"):
        yield {"failure": failure.report_with_hint}


def _as_a_script() -> None:
    """What `python answers.py` would give it."""
    sys.argv[:] = ["answers.py"]
    vars(builtins)["__file__"] = str(Path("answers.py").absolute())
