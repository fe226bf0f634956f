"""What runs in a supervisor's child: all that parses or runs a learner's code.

Each job yields reports. A later one may never come, since the code can hang or crash at any step.
"""

import contextlib
import importlib
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from addnorm.grading import notebooks
from addnorm.grading.page_python import newer_syntax, readable_here
from addnorm.grading.supplied import is_solution, marked_as_supplied
from lessons_py.course.debugging import without_debugging
from lessons_py.course.registry import exercise_ids, references
from lessons_py.course.source import LABEL, register_source
from lessons_py.course.statements import Statement, needed_by_each, statements_of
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
            is_solution(name, statements_of(f"def {name}(): pass"))


def read_script(source: str) -> Reports:
    """First its outline. Then, once all of it has run, what it defines and what it raised."""
    source = readable_here(source)
    if error := _syntax_error(source):
        yield {"error": newer_syntax(source, error) or _described(explain(error, LABEL))}
        return
    yield _outline(source)
    submission = Submission(source)
    failure = submission.failure
    yield {
        "defined": submission.exercises(),
        "failure": _described(failure) if failure else None,
        "is_excused": submission.is_excused,
    }


def read_notebook(cells: list[str]) -> Reports:
    """Its outline alone. Other cells may need data or libraries, so only the answers' lines run."""
    texts, unreadable, first_line = [], {}, 1
    for cell in map(readable_here, cells):
        cell = notebooks.without_magics(cell) if _syntax_error(cell) else cell
        in_place = "\n" * (first_line - 1) + cell
        first_line += cell.count("\n") + 1
        broken = bool(_syntax_error(cell))
        for name in re.findall(r"^def (\w+)", cell, re.MULTILINE):
            unreadable[name] = in_place if broken else None  # the last definition counts
        texts.append(notebooks.commented(cell) if broken else cell)
    # Each cell may begin with such a line, but a module only at its top. Grading has its effect.
    source = re.sub(r"(?m)^(?=from __future__ import )", "# ", "\n".join(texts))
    yield _outline(source) | {"unreadable": {k: v for k, v in unreadable.items() if v}}


def _outline(source: str) -> dict[str, Any]:
    """For each exercise in the source, the lines that it needs. They are all that Check runs."""
    plain = without_debugging(source)
    needed = needed_by_each(exercise_ids(), plain)
    answers = {
        name: {
            "needs": [_span(each) for each in statements],
            "own": [_span(s) for s in statements if not (s.binds - {name}) & references().keys()],
            "helpers": sorted({n for s in statements for n in s.binds & needed.keys()} - {name}),
            "is_solution": is_solution(name, statements),
        }
        for name, statements in needed.items()
        if any(name in each.binds for each in statements)
    }
    return {"source": plain, "answers": answers, "marked": sorted(marked_as_supplied(source))}


def _span(statement: Statement) -> tuple[int, int]:
    last = statement.node.end_lineno or 0
    return last - statement.text.count("\n"), last


def check(exercise: str, source: str, others: dict[str, str], helpers: list[str]) -> Reports:
    """Verdicts, each of which replaces the one before.

    `others` has the learner's other cells, and `helpers` the other exercises in this source.
    """
    source = readable_here(source)
    if (error := _syntax_error(source)) and (cause := newer_syntax(source, error)):
        yield {"not_graded": cause}
        return
    others = {name: readable_here(cell) for name, cell in others.items() if name in source}
    extra = {"is_solution": not error and _has_solution(exercise, source)}
    is_untouched = _watch_grader()

    def report(verdict: Verdict) -> dict[str, Any]:
        if not is_untouched():
            verdict = Verdict(exercise, False, "It replaces a part of the grader or of NumPy")
        return {"verdict": asdict(verdict), **extra}

    try:
        submission = Submission(source, others)
        if submission.defines(exercise) and exercise not in submission.exercises():
            yield {"not_graded": "It is the course's own function, imported from the course."}
            return
        # As in the page, the reference stands in for each helper, so one mistake does not cascade.
        verdict = submission.check(exercise, helpers)
    except Exception as raised:
        yield {"not_graded": f"The grader raised {raised!r}. Try the answer in the page."}
        return
    yield report(verdict)
    if verdict.passed:
        return
    with contextlib.suppress(Exception):
        if study := submission.study(exercise):
            yield report(study.diagnosis(verdict))
    # It may be right with its own helpers, where those return something else than the course's.
    if helpers and (verdict := submission.check(exercise)).passed:
        yield report(verdict)


def _has_solution(exercise: str, source: str) -> bool:
    return is_solution(exercise, statements_of(without_debugging(source)))


def _watch_grader() -> Callable[[], bool]:
    """A test of whether the functions that decide a verdict are still those of this moment."""
    deciding = [name for name in sys.modules if name.startswith("lessons_py.grading.")]
    owners: list[Any] = [sys.modules[name] for name in (*deciding, "numpy")]
    owners += [v for each in owners[:-1] for v in vars(each).values() if isinstance(v, type)]
    held = [(vars(each), k, v) for each in owners for k, v in vars(each).items() if callable(v)]
    return lambda: all(names.get(key) is value for names, key, value in held)


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        compile(source, register_source(source, LABEL), "exec", dont_inherit=True)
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
