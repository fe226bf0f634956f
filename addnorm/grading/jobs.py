"""What runs in a supervisor's child: all that parses or runs a learner's code.

Each job yields reports. A later one may never come, since the code can hang or crash at any step.
"""

import builtins
import contextlib
import importlib
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from itertools import accumulate
from typing import Any

from addnorm.grading import notebooks
from addnorm.grading.outline import Outline
from addnorm.grading.page_python import newer_syntax, readable_here
from addnorm.grading.supplied import likeness, marked_as_supplied
from lessons_py.course.debugging import without_debugging
from lessons_py.course.registry import exercise_ids
from lessons_py.course.source import LABEL, compiled, register_source
from lessons_py.course.statements import Statement, statements_of
from lessons_py.display.errors import Failure, explain
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.grader import Verdict
from lessons_py.grading.outcome import expected_of
from lessons_py.grading.submission import Submission

Reports = Iterator[dict[str, Any]]


def load_exercises() -> None:
    """Once, before any fork, so that no child has to."""
    importlib.import_module("lessons_py.diagnosis.study")
    Submission("")
    for name in exercise_ids():
        with contextlib.suppress(Exception):  # the job that needs this one will say what is wrong
            exercise = load_exercise(name)
            for case in exercise.cases:
                expected_of(exercise, case)
            likeness(name, statements_of(f"def {name}(): pass"))


def read_script(source: str) -> Reports:
    """First its outline. Then, once all of it has run, what it defines and what it raised."""
    source = readable_here(source)
    if error := _syntax_error(source):
        yield {"error": newer_syntax(source, error) or _described(explain(error, LABEL))}
        return
    yield _outline([source])
    _as_a_script()
    submission = Submission(source)
    failure = submission.failure
    if failure and (submission.is_excused or failure.summary in ("SystemExit", "SystemExit: 0")):
        failure = None
    yield {"defined": submission.exercises(), "failure": failure and _described(failure)}


def read_notebook(cells: list[str]) -> Reports:
    """Its outline alone. Other cells may need data or libraries, so only the answers' lines run."""
    texts, unreadable, too_new, first_line = [], {}, None, 1
    for cell in cells:
        cell = notebooks.as_python(readable_here(cell))
        in_place = "\n" * (first_line - 1) + cell  # so that an error has its line in the notebook
        error = _syntax_error(in_place)
        for name in re.findall(r"^def (\w+)", cell, re.MULTILINE):  # the last definition counts
            own = [(first_line, first_line + cell.count("\n"))]
            unreadable[name] = error and {"source": in_place, "own": own}
        if error and not too_new:
            too_new = newer_syntax(in_place, error)
        texts.append(notebooks.blank(cell) if error else cell)
        first_line += cell.count("\n") + 1
    outline = _outline(texts)
    outline["answers"] |= {name: answer for name, answer in unreadable.items() if answer}
    yield outline | {"too_new": too_new}


def _outline(cells: list[str]) -> dict[str, Any]:
    """For each exercise, the lines that it needs: alone, and with the other answers that it calls."""
    source = "\n".join(cells)
    plain = without_debugging(source)
    outline = Outline(plain, list(accumulate(cell.count("\n") + 1 for cell in cells)))
    marked, answers = marked_as_supplied(source), {}
    for name in outline.answers:
        own = outline.needed_by(name, with_other_answers=False)
        answers[name] = {
            "own": list(map(_span, own)),
            "whole": list(map(_span, outline.needed_by(name, with_other_answers=True))),
            "calls": sorted(
                {n for each in own for n in each.reads} & outline.answers.keys() - {name}
            ),
            "supplied": likeness(name, own) if name in marked else None,
        }
    return {"source": plain, "answers": answers}


def _span(statement: Statement) -> tuple[int, int]:
    last = statement.node.end_lineno or 0
    return last - statement.text.count("\n"), last


def _as_a_script() -> None:
    """What `python answers.py` would give it."""
    sys.argv[:] = ["answers.py"]
    vars(builtins)["__file__"] = os.path.abspath("answers.py")


def check(exercise: str, source: str, others: dict[str, str], is_script: bool) -> Reports:
    """The verdict, and then the same with its diagnosis. `others` has the learner's other answers."""
    source = readable_here(source)
    if (error := _syntax_error(source)) and (cause := newer_syntax(source, error)):
        yield {"not_graded": cause}
        return
    others = {name: readable_here(cell) for name, cell in others.items()}
    is_solution = (
        not error and likeness(exercise, statements_of(without_debugging(source))) == "same"
    )
    if is_script:
        _as_a_script()
    is_untouched = _watch_grader()

    def report(verdict: Verdict) -> dict[str, Any]:
        if not is_untouched():
            verdict = Verdict(exercise, False, "It replaces a part of the grader or of NumPy")
        return {"verdict": asdict(verdict), "is_solution": is_solution}

    try:
        submission = Submission(source, others)
        if submission.defines(exercise) and exercise not in submission.exercises():
            yield {"not_graded": "It is the course's own function, imported from the course."}
            return
        verdict = submission.check(exercise)
    except Exception as raised:
        yield {"not_graded": f"The grader raised {raised!r}. Try the answer in the page."}
        return
    for name, cell in () if verdict.passed else others.items():
        if (error := _syntax_error(cell, name)) and (cause := newer_syntax(cell, error)):
            yield {"not_graded": f"It calls the learner's {name}. {cause}"}
            return
    yield report(verdict)
    with contextlib.suppress(Exception):
        if study := submission.study(exercise):
            yield report(study.diagnosis(verdict))


def _watch_grader() -> Callable[[], bool]:
    """A test of whether the functions that decide a verdict are still those of this moment."""
    deciding = [name for name in sys.modules if name.startswith("lessons_py.grading.")]
    owners: list[Any] = [sys.modules[name] for name in (*deciding, "numpy")]
    owners += [v for each in owners[:-1] for v in vars(each).values() if isinstance(v, type)]
    held = [(vars(each), k, v) for each in owners for k, v in vars(each).items() if callable(v)]
    return lambda: all(names.get(key) is value for names, key, value in held)


def _syntax_error(source: str, label: str = LABEL) -> SyntaxError | None:
    try:
        compiled(source, register_source(source, label))
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or endless brackets
        return SyntaxError(str(error) or "it is nested too deeply")
    return None


def _described(failure: Failure) -> str:
    return "\n".join(filter(None, [failure.report, failure.hint]))


JOBS: dict[str, Callable[..., Reports]] = {
    each.__name__: each for each in (read_script, read_notebook, check)
}
