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
NEARLY_SUPPLIED = (
    "It is the function that the course supplied, with names changed or lines added. If it is the "
    "learner's own, change the line above it to `# Mine: {}`, and grade again."
)

Spans = Sequence[Sequence[int]]  # the first and last line of each statement


@dataclass
class Checked:
    results: list[Result] = field(default_factory=list)  # one for each exercise that was attempted
    supplied: list[str] = field(default_factory=list)  # the course's functions, in a download
    rewritten: list[str] = field(default_factory=list)  # those that the learner has made their own
    failure: str | None = None  # what went wrong in a Python file, outside its answers


def check_work(work: Work, exercises: Collection[str], worker: Worker) -> Checked:
    """Raises CannotGrade if the file as a whole cannot be."""
    if work.kind == "progress":
        return Checked([_check_cell(work, n, worker) for n in work.answers if n in exercises])
    try:
        outline, failure = (_read_script if work.kind == "python" else _read_notebook)(work, worker)
        checked = Checked(failure=failure)
        for name in sorted(outline["answers"].keys() & {*exercises}):
            supplied = outline["answers"][name].get("supplied")
            if supplied == "same":
                checked.supplied.append(name)
                continue
            if supplied == "other":
                checked.rewritten.append(name)
            checked.results.append(_check_part(work, outline, name, worker))
    except (LookupError, TypeError, AttributeError):  # only code that tampers makes such a report
        raise CannotGrade("the code outside the functions broke the grader") from None
    return checked


def _check_cell(work: Work, name: str, worker: Worker) -> Result:
    cell = work.answers[name]
    others = {
        other: code for other, code in work.answers.items() if other != name and other in cell
    }
    result = _check(worker, work, name, cell, others)
    result.code = _numbered(cell, [(1, cell.count("\n") + 1)])
    return result


def _read_script(work: Work, worker: Worker) -> tuple[Any, str | None]:
    reports, stopped = worker.run("read_script", source=work.source)
    if not reports:
        raise CannotGrade(f"reading it {stopped}")
    outline, *ran = reports
    if "error" in outline:
        raise CannotGrade(f"the file does not run.\n{outline['error']}")
    if not ran:
        failure = f"the code outside the functions {stopped}"
    else:
        failure = ran[0]["failure"] and f"the file does not run to its end.\n{ran[0]['failure']}"
        for name in ran[0]["defined"]:  # one that has no `def`, such as an import, needs it all
            outline["answers"].setdefault(name, {"source": outline["source"], "own": []})
    if failure and not outline["answers"]:
        raise CannotGrade(failure)
    return outline, failure


def _read_notebook(work: Work, worker: Worker) -> tuple[Any, None]:
    reports, stopped = worker.run("read_notebook", cells=work.cells)
    if not reports:
        raise CannotGrade(f"reading its cells {stopped}")
    return reports[0], None


def _check_part(work: Work, outline: Any, name: str, worker: Worker) -> Result:
    answer = outline["answers"][name]
    if answer.get("supplied") == "near":
        result = _not_graded(name, NEARLY_SUPPLIED.format(name))
    elif "source" in answer:
        result = _check(worker, work, name, answer["source"], {})
    else:
        result = _check_lines(work, outline, name, worker)
    if result.passed is False:
        is_unknown = "NameError" in result.message  # perhaps from a cell that could not be read
        if cause := missing_here(result.message) or (is_unknown and outline.get("too_new")):
            result = _not_graded(name, cause)
    result.code = _numbered(work.source, answer["own"])
    return result


def _check_lines(work: Work, outline: Any, name: str, worker: Worker) -> Result:
    def only(spans: Spans) -> str:
        """Other lines are left blank, so that each keeps its number."""
        kept, lines = _numbers(spans), enumerate(outline["source"].split("\n"), 1)
        return "\n".join(line if number in kept else "" for number, line in lines)

    answers = outline["answers"]
    answer = answers[name]
    # As in the page, the reference stands in for the other answers, so a mistake does not cascade.
    others = {n: answers[n].get("source") or only(answers[n]["own"]) for n in answer["calls"]}
    result = _check(worker, work, name, only(answer["own"]), others)
    if result.passed is not False:
        return result
    if work.kind == "python" and missing_here(result.message):
        more = outline["source"]  # another line may provide it, as sys.path.append does
    elif others:
        more = only(answer["whole"])  # its own helpers may return something else than the course's
    else:
        return result
    second = _check(worker, work, name, more, {})
    return second if second.passed else result


def _check(worker: Worker, work: Work, name: str, source: str, others: dict[str, str]) -> Result:
    reports, stopped = worker.run(
        "check", exercise=name, source=source, others=others, is_script=work.kind == "python"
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
    # A download has only what passed.
    passed_in_page = name in work.claims.passed or f"# Mine: {name}\n" in work.source
    cause = None if result.passed else newer_library(result.message, passed_in_page)
    return _not_graded(name, cause) if cause else result


def _not_graded(name: str, cause: str) -> Result:
    return Result(name, None, printable(cause[:MAX_MESSAGE]))


def _numbers(spans: Spans) -> set[int]:
    return {number for first, last in spans for number in range(first, last + 1)}


def _numbered(source: str, spans: Spans) -> list[tuple[int, str]]:
    lines, numbers = source.split("\n"), sorted(_numbers(spans))
    shown = [(n, printable(lines[n - 1][:MAX_SHOWN_WIDTH])) for n in numbers[: MAX_SHOWN_LINES + 1]]
    if len(shown) > MAX_SHOWN_LINES:
        shown[-1] = (shown[-1][0], "# The rest is not shown.")
    return shown
