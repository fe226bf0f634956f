"""Decide whether an answer passes, from what it returned. No learner's code runs in this process."""

import ast
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from addnorm.grading.inside.records import decoded
from addnorm.grading.supplied import function_in, likeness
from lessons_py.base.source import LABEL
from lessons_py.course.answer import Answer
from lessons_py.grading.answers import verdict_on
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import load_exercise


def judge(exercise: str, source: str, results: Any) -> Iterator[dict[str, Any]]:
    """The verdict if it passes, and else nothing.

    The results are played back in place of the function. So an exercise that judges a random
    function by its properties measures those here.
    """
    try:
        played = iter(decoded(results))
    except Exception:  # whatever is wrong with it, the answer's process wrote it
        return
    evaluation = Evaluation(load_exercise(exercise), lambda *_: next(played))
    if not evaluation.failed:
        answer = Answer(exercise, source, LABEL)
        is_solution = likeness(exercise, answer.statements()) == "same"
        function = function_in(exercise, answer.statements()) if is_solution else None
        yield {
            "verdict": asdict(verdict_on(answer, evaluation)),
            "is_solution": is_solution,
            # A short answer may be the solution by chance, but the starters have no docstring.
            "is_copied": bool(function and ast.get_docstring(function)),
        }
