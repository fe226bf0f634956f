"""The sandbox's way in. A job yields reports, and a later one may never come."""

import gc
import importlib
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

import numpy as np

from addnorm.grading.inside import answering, judging, outline
from lessons_py.course.registry import exercise_ids
from lessons_py.grading.exercise import load_exercise
from lessons_py.runner import browser
from lessons_py.runner.isolation import isolated
from lessons_py.runner.output import NoKeyboard
from lessons_py.runner.submission import Submission

Jobs = dict[str, Callable[..., Iterator[dict[str, Any]]]]
FOR_THE_JUDGE: Jobs = {"outline": outline.outline, "judge": judging.judge}
FOR_A_LEARNER: Jobs = {
    "record": answering.record,
    "explain": answering.explain,
    "run_script": answering.run_script,
}
JOBS = FOR_THE_JUDGE | FOR_A_LEARNER


def warm_up() -> None:
    """For the snapshot. A learner's process starts from it, so it works out no expected value."""
    importlib.import_module("lessons_py.grading.diagnosis.diagnoser")
    importlib.import_module("lessons_py.grading.edits.text")  # it imports the other edits
    Submission("")
    for name in exercise_ids():
        load_exercise(name)
    gc.collect()
    gc.freeze()


def start(host: Any) -> Callable[[str], None]:
    """Return what runs a job. `host` is web/sandbox/worker.ts."""
    browser.load_the_rest_from(host)
    sys.stdin = NoKeyboard()
    np.set_printoptions(precision=4, suppress=True, linewidth=100)
    encode, decode, post = json.JSONEncoder().encode, json.JSONDecoder().decode, host.post

    def run(line: str) -> None:
        arguments = decode(line)
        job = arguments.pop("job")
        with isolated() if job in FOR_A_LEARNER else nullcontext():
            for report in JOBS[job](**arguments):
                post(encode(report))

    return run
