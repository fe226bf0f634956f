"""Grade one learner's work. Whatever kind of file holds an answer, it is graded as a cell."""

import re
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from addnorm.grading.results import CannotGrade, Result, listed, printable
from addnorm.grading.sandbox import Runner, Sandbox
from addnorm.grading.work import Work
from lessons_py.course.registry import exercise_ids
from lessons_py.display.library_hints import library_hint
from lessons_py.grading.grader import Verdict

MAX_SHOWN_LINES, MAX_SHOWN_WIDTH, MAX_MESSAGE = 300, 300, 10_000
NEARLY_SUPPLIED = (
    "It is the function that the course supplied, with names changed or lines added. If it is the "
    "learner's own, change the line above it to `# Mine: {}`, and grade again."
)
LACKS_A_HELPER = (
    "It passed with the learner's own {}, which this file lacks. Ask them to hand in again, or for "
    "their whole progress file."
)
DISAGREES = (
    "Its results are wrong.\nIts own process says otherwise, so it has changed the grader, or gives "
    "other results at another time. The verdict was decided outside that process."
)
REACHES_THE_GRADER = re.compile(
    r"\b(lessons_py|addnorm|sys|gc|inspect|importlib|pyodide\w*|__\w+)\b"
)
OUT_OF_TIME = "The time for grading ran out, since other answers took too long."


@dataclass
class Checked:
    results: list[Result] = field(default_factory=list)  # one for each exercise that was attempted
    supplied: list[str] = field(default_factory=list)  # the course's functions, in a download
    rewritten: list[str] = field(default_factory=list)  # those that the learner has made their own
    failure: str | None = None  # what went wrong in a Python file, outside its answers
    copied: list[str] = field(default_factory=list)  # passes with the course's solution, pasted
    notes: dict[str, str] = field(default_factory=dict)  # by exercise


@dataclass
class Found:
    """An answer, as inside/outline.py describes it."""

    versions: list[dict[str, Any]]  # each has a `cell`, and may have a `note`
    helpers: dict[str, str]  # the learner's other answers that it may call
    supplied: str | None = None  # how like the course's it is, if a download marks it as that


def check_work(work: Work, exercises: Collection[str], sandbox: Sandbox) -> Checked:
    """Raises CannotGrade if the file as a whole cannot be."""
    with closing(sandbox.for_a_learner()) as runner:
        answers = _find_answers(work, sorted(exercises), sandbox.judge)
        checked = _Checker(work, sandbox, runner).check(answers)
    checked.notes |= _answers_in_prose(work, {*exercises} - answers.keys())
    return checked


def _find_answers(work: Work, wanted: list[str], judge: Runner) -> dict[str, Found]:
    if work.kind == "progress":
        cells = work.answers
        return {n: Found([{"cell": cells[n]}], _named_by(n, cells)) for n in wanted if n in cells}
    code = [cell for cell in work.cells if cell.is_code]
    reports, stopped = judge.run(
        "outline",
        cells=[cell.text for cell in code],
        is_script=work.kind == "python",
        unrun=[place for place, cell in enumerate(code) if not cell.was_run],
        wanted=wanted,
    )
    if stopped:
        raise CannotGrade(f"reading it {stopped}")
    if "error" in reports[0]:
        raise CannotGrade(f"the file does not run.\n{reports[0]['error']}")
    return {name: Found(**each) for name, each in reports[0]["answers"].items()}


def _named_by(name: str, cells: dict[str, str]) -> dict[str, str]:
    reached = [name]
    for each in reached:  # it grows as the loop goes
        reached += [other for other in cells if other in cells[each] and other not in reached]
    return {other: cells[other] for other in reached[1:]}


def _answers_in_prose(work: Work, unanswered: set[str]) -> dict[str, str]:
    places = {
        name: number
        for number, cell in enumerate(work.cells, 1)
        for name in re.findall(r"def (\w+)\(", "" if cell.is_code else cell.text)
    }
    return {
        name: f"{name} is in cell {places[name]}, which is Markdown or raw text, and so was not graded. "
        "Make it a code cell, and grade again."
        for name in sorted(unanswered & places.keys())
    }


class _Checker:
    def __init__(self, work: Work, sandbox: Sandbox, runner: Runner) -> None:
        self._work, self._sandbox, self._runner = work, sandbox, runner
        self._checked = Checked()

    def check(self, answers: dict[str, Found]) -> Checked:
        checked = self._checked
        checked.supplied = [name for name, each in answers.items() if each.supplied == "same"]
        checked.rewritten = [name for name, each in answers.items() if each.supplied == "other"]
        own = {name: each for name, each in answers.items() if name not in checked.supplied}
        # Every verdict comes first, since an explanation brings the solutions into the process.
        decided = {name: self._decide(name, answer) for name, answer in own.items()}
        for name, answer in own.items():
            result = decided[name] or self._explain(name, answer)
            result.code = result.code or self._numbered(answer.versions[0]["cell"])
            checked.results.append(result)
        if self._work.kind == "python" and not self._sandbox.is_out_of_time:
            checked.failure = self._run_script()
            if checked.failure and not answers:
                raise CannotGrade(checked.failure)
        return checked

    def _decide(self, name: str, answer: Found) -> Result | None:
        """None if it fails, and has still to be explained."""
        if answer.supplied == "near":
            return Result(name, None, NEARLY_SUPPLIED.format(name))
        if self._sandbox.is_out_of_time:
            return Result(name, None, OUT_OF_TIME)
        failures = []
        for version in answer.versions:
            result = self._try(name, version["cell"], answer.helpers)
            if result and result.passed:
                self._note(name, version.get("note"))
                result.code = self._numbered(version["cell"])
                return result
            failures.append(result)
        self._note(name, answer.versions[0].get("note"))
        return failures[0]

    def _note(self, name: str, note: str | None) -> None:
        self._checked.notes |= {name: note} if note else {}

    def _try(self, name: str, cell: str, helpers: dict[str, str]) -> Result | None:
        is_claimed = name in self._work.claims.passed
        reports, stopped = self._runner.run(
            "record", exercise=name, source=cell, helpers=helpers, is_claimed=is_claimed
        )
        if stopped or len(reports) != 1:
            self._runner.close()
            return Result(name, False, f"It {stopped or 'writes reports of its own'}.")
        said = str(reports[0].get("absent")).split() if is_claimed else []
        absent = [each for each in exercise_ids() if each in said]
        judged, stopped = self._sandbox.judge.run(
            "judge", exercise=name, source=cell, results=reports[0].get("results")
        )
        if stopped:
            return Result(name, None, f"Judging it {stopped}. Try the answer in the page.")
        if not judged:
            self._distrust(cell)
            return Result(name, None, LACKS_A_HELPER.format(listed(absent))) if absent else None
        if absent:
            lacking = f"the learner's own {listed(absent)}, which this file lacks"
            self._note(name, f"{name} calls {lacking}, so the course's stood in.")
        self._checked.copied += [name] * judged[0]["is_copied"]
        message = Verdict(**judged[0]["verdict"]).message
        return Result(name, True, message, is_solution=judged[0]["is_solution"])

    def _distrust(self, failing: str) -> None:
        """A job puts back the modules' globals, but not what is inside their classes and objects.
        So the process is replaced after a failing answer that has the means to change those."""
        if REACHES_THE_GRADER.search(failing):
            self._runner.close()

    def _explain(self, name: str, answer: Found) -> Result:
        """In Check's words. They come from the learner's process, so they change no verdict."""
        if self._sandbox.is_out_of_time:
            return Result(name, False, "Its results are wrong.")
        others = re.compile(rf"/exercises/(?!{name}/)\w+/(accepted|mistakes)")
        solutions = self._sandbox.solutions
        reports, stopped = self._runner.run(
            "explain",
            exercise=name,
            source=answer.versions[0]["cell"],
            helpers=answer.helpers,
            files={path: text for path, text in solutions.items() if not others.search(path)},
        )
        self._distrust(answer.versions[0]["cell"])
        if not reports:
            return Result(name, False, f"Its results are wrong.\nThen its cell {stopped}.")
        try:
            verdict = Verdict(**reports[-1])
            message = printable(verdict.message[:MAX_MESSAGE])
            mistakes = [printable(each[:100]) for each in verdict.mistakes[:2]]
            result = Result(name, False, message, mistakes, int(verdict.suspect_line or 0) or None)
        except (LookupError, TypeError, ValueError, OverflowError):
            verdict = Verdict(name, True, "")
        if verdict.passed:
            self._runner.close()  # so that the next explanation is the grader's own
            return Result(name, False, DISAGREES)
        cause = self._work.kind != "progress" and _only_at_home(result.message)
        return Result(name, None, cause) if cause else result

    def _run_script(self) -> str | None:
        reports, stopped = self._runner.run("run_script", source=self._work.cells[0].text)
        if stopped:
            return f"the code outside the functions {stopped}"
        failure = reports and str(reports[0].get("failure"))[:MAX_MESSAGE]
        return f"the file does not run to its end.\n{failure}" if failure else None

    def _numbered(self, cell: str) -> list[tuple[int, str]]:
        """The lines of a file that the answer does not need are blank in its cell, and left out."""
        lines = enumerate(cell.split("\n"), 1)
        kept = [(n, line) for n, line in lines if line or self._work.kind == "progress"]
        shown = [(n, printable(line[:MAX_SHOWN_WIDTH])) for n, line in kept[: MAX_SHOWN_LINES + 1]]
        if len(shown) > MAX_SHOWN_LINES:
            shown[-1] = (shown[-1][0], "# The rest is not shown.")
        return shown


def _only_at_home(message: str) -> str | None:
    """A learner's own computer may have any library, data or keyboard."""
    if found := re.search(r"ModuleNotFoundError: .*?'([\w.]+)'", message):
        advice = library_hint(found[0]) or "Put what it needs from there into the file."
        return f"It imports {found[1]}, which the page's Python does not have. {advice} Then grade again."
    if found := re.search(r"(?m)^(FileNotFoundError: .*|OSError: input\(\))", message):
        return (
            f"It needs a file or typed input ({found[0].removeprefix('OSError: ')}), and the sandbox "
            "has neither. Put the values into the code, and grade again."
        )
    return None
