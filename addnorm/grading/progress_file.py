"""Read a progress file that the page exported. web/progress/file.ts writes it."""

from dataclasses import dataclass, field
from typing import Any

from addnorm.grading.results import CannotGrade
from lessons_py.course.registry import exercise_ids

FORMAT = "addnorm-progress"
VERSIONS = (1, 2)


@dataclass
class Check:
    at: float  # in milliseconds since 1970
    passed: bool
    mistakes: list[str]


@dataclass
class Claims:
    """What a file says, and the grader cannot test. Anyone can edit the file."""

    passed: set[str] = field(default_factory=set)
    checks: dict[str, list[Check]] = field(default_factory=dict)
    # When each solution was first opened. None if the file does not record that.
    solutions: dict[str, float] | None = None
    right: set[str] = field(default_factory=set)  # questions
    missed: set[str] = field(default_factory=set)
    assignment: dict[str, Any] | None = None
    ids: list[str] = field(default_factory=list)  # the learner's student id or email
    saved: float = 0  # in milliseconds since 1970


def read_progress(file: Any) -> tuple[str, dict[str, str], Claims]:
    """The learner's name, their answers and their claims, from the file's JSON.

    The answer to each exercise begun is the code that passed, or else the code in its cell.
    """
    if file.get("v") not in VERSIONS:
        raise CannotGrade(
            f"it has format version {file.get('v')!r}, and this release reads up to {VERSIONS[-1]}. "
            "Install the release that the site runs"
        )
    try:
        answers = {
            name: _text(record["code"]).replace("\r\n", "\n").replace("\r", "\n")
            for kind in ("code", "imported", "pass")
            for name, record in _of_exercises(file, kind).items()
        }
        return _text(file.get("name") or ""), dict(sorted(answers.items())), _claims(file)
    except (KeyError, TypeError, AttributeError, ValueError, OverflowError):
        raise CannotGrade("some of its records are damaged. Export it again") from None


def _claims(file: Any) -> Claims:
    questions = file["records"].get("quiz", {})
    claims = Claims(
        passed={*_of_exercises(file, "pass"), *_of_exercises(file, "imported")},
        checks={
            name: [
                Check(float(each["at"]), each["passed"] is True, [*map(_text, each["mistakes"])])
                for each in record["checks"]
                if not each.get("practice")  # a puzzle's bug is not the learner's mistake
            ]
            for name, record in _of_exercises(file, "history").items()
        },
        right={name for name, record in questions.items() if record["right"] is True},
        missed={name for name, record in questions.items() if record["missed"] is True},
    )
    claims.ids = [_text(file["id"])] if file.get("id") else []
    claims.saved = float(file["saved"]) if isinstance(file.get("saved"), int | float) else 0
    if file["v"] >= 2:
        claims.solutions = {k: float(v["at"]) for k, v in _of_exercises(file, "solution").items()}
    if assignment := file.get("assignment"):
        lists = {key: [*map(_text, assignment.get(key, []))] for key in ("lessons", "exercises")}
        claims.assignment = {"title": _text(assignment.get("title", "")), **lists}
    return claims


def _of_exercises(file: Any, kind: str) -> dict[str, Any]:
    return {k: v for k, v in file["records"].get(kind, {}).items() if k in exercise_ids()}


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
