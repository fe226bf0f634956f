"""The verdict on an answer, which the answer alone decides, as `course/slicing.py` cuts it out.

So it has the same verdict among other lines, in a file, a notebook or the download.
"""

from collections.abc import Mapping
from typing import Any

from lessons_py.base.source import LABEL
from lessons_py.course.answer import Answer
from lessons_py.course.hooks import Hook
from lessons_py.display.errors import Failure, explain
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.grader import Verdict, grade
from lessons_py.grading.reference_guard import OwnReference, withheld


def evaluate(
    answer: Answer, course: Mapping[str, Any], wrap: Hook | None = None
) -> Evaluation | Verdict:
    """Define the answer and call it on every case. A verdict says why that could not be done."""
    name = answer.name
    with withheld(name):
        try:
            function = answer.define(course)[name]
        except OwnReference:
            return _uses_the_reference(name)
        except (Exception, SystemExit) as error:
            return _does_not_run(name, explain(error, LABEL))
        if not callable(function) or (function is course[name] and not answer.statements()):
            return _no_function(name)
        evaluation = Evaluation(load_exercise(name), wrap(name, function) if wrap else function)
        errors = [evaluation.got(case).error for case in evaluation.exercise.cases]
    return _uses_the_reference(name) if OwnReference in map(type, errors) else evaluation


def verdict_on(answer: Answer, evaluation: Evaluation) -> Verdict:
    verdict = grade(evaluation, LABEL, answer.statements())
    verdict.notes += [
        f"Line {line} gives the name {answer.name} to something else, so below it the function is "
        "gone. Check left that line out. Choose another name there."
        for line in answer.overwriting_lines()[:1]
    ]
    return verdict


def _no_function(name: str) -> Verdict:
    return Verdict(
        name,
        passed=False,
        title=f"There is no function named {name}",
        why=f"Keep the line that begins `def {name}(`, with that exact name.",
    )


def _does_not_run(name: str, failure: Failure) -> Verdict:
    return Verdict(
        name,
        passed=False,
        title="The code does not run",
        why=failure.hint or "",
        evidence=failure.report,
        line=failure.line,
    )


def _uses_the_reference(name: str) -> Verdict:
    return Verdict(
        name,
        passed=False,
        title=f"It calls the course's own {name}",
        mistake="own-reference",
        mistakes=["own-reference"],
        why="That is the function to write here, so it cannot be imported, or reached through a "
        f"later part that calls it. To compare yours with the course's {name}, do so on a line "
        "below your function.",
    )
