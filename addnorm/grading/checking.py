"""Grade one learner's work. Each answer runs in a process of its own, so it fails alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from addnorm.grading.page_python import missing_here, newer_library
from addnorm.grading.results import CannotGrade, Result, printable
from addnorm.grading.work import Work
from addnorm.grading.worker import Worker
from lessons_py.grading.grader import Verdict

MAX_SHOWN_LINES, MAX_SHOWN_WIDTH, MAX_MESSAGE = 300, 300, 10_000


@dataclass
class Checked:
    results: list[Result] = field(default_factory=list)  # one for each exercise that was attempted
    supplied: list[str] = field(default_factory=list)  # the course's functions, in a download
    edited: list[str] = field(default_factory=list)  # those of them that the learner has changed


def check_work(work: Work, exercises: Collection[str], worker: Worker) -> Checked:
    """Raises CannotGrade if the file as a whole cannot be."""
    if work.kind == "progress":
        return Checked([_check_cell(work, n, worker) for n in work.answers if n in exercises])
    try:
        return (_check_script if work.kind == "python" else _check_notebook)(
            work, exercises, worker
        )
    except (LookupError, TypeError):  # only code that tampers with its process makes such a report
        raise CannotGrade("the code outside the functions broke the grader") from None


def _check_cell(work: Work, name: str, worker: Worker) -> Result:
    cell = work.answers[name]
    others = {other: code for other, code in work.answers.items() if other in cell}
    result = _check(worker, name, cell, others, passed_in_page=name in work.claims.passed)
    result.code = _numbered(cell, [(1, cell.count("\n") + 1)])
    return result


def _check_script(work: Work, exercises: Collection[str], worker: Worker) -> Checked:
    reports, stopped = worker.run("read_script", source=work.source)
    if reports and "error" in reports[0]:
        raise CannotGrade(f"the file does not run.\n{reports[0]['error']}")
    if len(reports) < 2:
        raise CannotGrade(f"the code outside the functions {stopped}")
    outline, run = reports[:2]
    failure = None if run["is_excused"] else run["failure"]
    if failure and (cause := newer_library(failure, False) or missing_here(failure)):
        raise CannotGrade(cause)
    if failure and not run["defined"]:
        raise CannotGrade(f"the file does not run.\n{failure}")
    # After an error, the functions below it are in the text, but were never defined.
    found = {*run["defined"], *(outline["answers"] if run["failure"] else ())}
    checked = _check_outline(work, outline, sorted(found & {*exercises}), worker)
    for result in checked.results:
        if failure and result.passed:
            title = "The function is right, but the code around it does not run."
            result.passed, result.message = False, printable(f"{title}\n{failure}")
    return checked


def _check_notebook(work: Work, exercises: Collection[str], worker: Worker) -> Checked:
    reports, stopped = worker.run("read_notebook", cells=work.cells)
    if not reports:
        raise CannotGrade(f"reading its cells {stopped}")
    outline = reports[0]
    for name, cell in outline["unreadable"].items():
        lines = [cell.count("\n") - cell.lstrip("\n").count("\n") + 1, cell.count("\n") + 1]
        outline["answers"][name] = {"source": cell, "own": [lines]}
    return _check_outline(work, outline, sorted(outline["answers"].keys() & {*exercises}), worker)


def _check_outline(work: Work, outline: Any, names: Sequence[str], worker: Worker) -> Checked:
    checked = Checked()
    for name in names:
        answer = outline["answers"].get(name, {})  # none if the function comes from exec
        if name in outline["marked"]:
            if answer.get("is_solution"):
                checked.supplied.append(name)
                continue
            checked.edited.append(name)
        source = answer.get("source", outline["source"])
        if "needs" in answer:  # other lines are left blank, so that each keeps its number
            kept = {n for first, last in answer["needs"] for n in range(first, last + 1)}
            lines = enumerate(source.split("\n"), 1)
            source = "\n".join(line if number in kept else "" for number, line in lines)
        is_mine = f"# Mine: {name}\n" in work.source  # a download has only what passed
        helpers = answer.get("helpers", [])
        result = _check(worker, name, source, {}, is_mine, helpers)
        if work.kind == "python" and result.passed is False and missing_here(result.message):
            # Another line may provide it, as sys.path.append does for an import.
            result = _check(worker, name, outline["source"], {}, is_mine, helpers)
        if result.passed is False and (cause := missing_here(result.message)):
            result = _not_graded(name, cause)
        result.code = _numbered(work.source, answer.get("own", []))
        checked.results.append(result)
    return checked


def _check(
    worker: Worker,
    name: str,
    source: str,
    others: dict[str, str],
    passed_in_page: bool,
    helpers: Sequence[str] = (),
) -> Result:
    reports, stopped = worker.run(
        "check", exercise=name, source=source, others=others, helpers=helpers
    )
    try:
        report = reports[-1]
        if "not_graded" in report:
            return _not_graded(name, report["not_graded"])
        verdict = Verdict(**report["verdict"])
        result = Result(
            name,
            verdict.passed is True,
            printable(verdict.message[:MAX_MESSAGE]),
            [printable(each) for each in verdict.mistakes],
            int(verdict.suspect_line or 0) or None,
            is_solution=report["is_solution"] is True,
        )
    except (LookupError, TypeError, ValueError):  # no report, or one that the answer has spoiled
        return Result(name, False, f"It {stopped}.")
    cause = None if result.passed else newer_library(result.message, passed_in_page)
    return _not_graded(name, cause) if cause else result


def _not_graded(name: str, cause: str) -> Result:
    return Result(name, None, printable(cause[:MAX_MESSAGE]))


def _numbered(source: str, spans: Sequence[Sequence[int]]) -> list[tuple[int, str]]:
    lines = source.split("\n")
    numbers = sorted({n for first, last in spans for n in range(first, min(last, len(lines)) + 1)})
    shown = [(n, printable(lines[n - 1][:MAX_SHOWN_WIDTH])) for n in numbers[: MAX_SHOWN_LINES + 1]]
    if len(shown) > MAX_SHOWN_LINES:
        shown[-1] = (shown[-1][0], "# The rest is not shown.")
    return shown
