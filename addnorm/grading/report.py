"""The class's report: one HTML file, with no script and nothing to fetch."""

import functools
import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import IO, Any, TextIO

import jinja2
from markupsafe import Markup

from addnorm.catalog import catalog
from addnorm.grading.assignment import Assignment
from addnorm.grading.progress_file import Claims
from addnorm.grading.results import one_line
from addnorm.grading.rows import Graded, Row
from lessons_py.grading.exercise import load_exercise

SIGNATURE = '<meta name="generator" content="addnorm grade">'
MOST_MISTAKES, MOST_QUESTIONS = 15, 10
MOST_MISTAKES_OF_ONE = 20  # in one exercise's history, which a learner can fill with anything

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)


class Report:
    """Each learner's part is written to `spool` at once, so memory does not grow with the class."""

    def __init__(self, assignment: Assignment, site: str, spool: IO[bytes]) -> None:
        self._assignment, self._site, self._spool = assignment, site.rstrip("/"), spool
        self._places: dict[int, tuple[int, int]] = {}
        # How many files have each (exercise, mistake): in their code, in their history, in either.
        self._regraded, self._claimed, self._either = (Counter[tuple[str, str]]() for _ in range(3))
        self._missed, self._answered = Counter[str](), Counter[str]()

    def add(self, graded: Graded) -> None:
        claims, exercises = graded.claims, self._assignment.exercises
        regraded = {(each.exercise, m) for each in graded.results for m in each.mistakes}
        claimed = {(name, m) for name in exercises for m in _named(claims, name)}
        self._regraded.update(regraded)
        self._claimed.update(claimed)
        self._either.update(regraded | claimed)
        questions = {*self._assignment.questions}
        self._missed.update(claims.missed & questions)
        self._answered.update((claims.right | claims.missed) & questions)

        results = sorted(graded.results, key=lambda each: exercises.index(each.exercise))
        part = TEMPLATES.get_template("learner.html").render(
            answers=[(each, _claims_about(claims, each.exercise)) for each in results]
        )
        content = part.encode()
        self._places[graded.row.number] = self._spool.tell(), len(content)
        self._spool.write(content)

    def write(self, file: TextIO, rows: Sequence[Row]) -> None:
        assignment = self._assignment
        attempted = {name for row in rows for name in row.marks}
        exercises = [n for n in assignment.exercises if assignment.is_chosen or n in attempted]
        page = TEMPLATES.get_template("report.html").generate(
            signature=Markup(SIGNATURE),
            title=one_line(assignment.title, 100) or "Class report",
            today=date.today().isoformat(),
            assignment=assignment,
            rows=rows,
            names=Counter(row.name for row in rows),
            exercises=exercises,
            passes=Counter(name for row in rows for name, mark in row.marks.items() if mark),
            mistakes=list(self._mistakes()),
            questions=list(self._questions()),
            part_of=self._part_of,
        )
        file.writelines(page)

    def _part_of(self, row: Row) -> Markup:
        start, size = self._places[row.number]
        self._spool.seek(start)
        return Markup(self._spool.read(size).decode())

    def _mistakes(self) -> Iterator[dict[str, Any]]:
        lessons = catalog()["lessons"].values()
        titles = {name: each["title"] for each in lessons for name in each["exercises"]}
        ranked = sorted(self._either, key=lambda k: (-self._either[k], -self._regraded[k], k))
        for exercise, mistake in ranked[:MOST_MISTAKES]:
            address = catalog()["addresses"].get(exercise)
            yield {
                "exercise": exercise,
                "title": _title_of(exercise, mistake),
                "regraded": self._regraded[exercise, mistake],
                "claimed": self._claimed[exercise, mistake],
                "lesson": titles.get(exercise, exercise),
                "link": address and f"{self._site}/{address}",
            }

    def _questions(self) -> Iterator[dict[str, Any]]:
        lessons = catalog()["lessons"]
        slugs = {name: slug for slug, each in lessons.items() for name in each["questions"]}
        for name in sorted(self._missed, key=lambda n: (-self._missed[n], n))[:MOST_QUESTIONS]:
            lesson = lessons[slugs[name]]
            yield {
                "parts": _in_plain_words(lesson["questions"][name]),
                "missed": self._missed[name],
                "answered": self._answered[name],
                "lesson": lesson["title"],
                "link": f"{self._site}/lessons/{slugs[name]}/#quiz-{name}",
            }


def _in_plain_words(question: str) -> list[str]:
    r"""Its prose and its code in turn. In the prose, `$\sqrt{d}$` becomes √d and `_this_` this."""
    parts = re.split("`+", question)
    for index, prose in list(enumerate(parts))[::2]:
        prose = prose.replace(r"\sqrt", "√")
        prose = re.sub(r"\\(?:var)?([a-zA-Z]+)", lambda name: html.unescape(f"&{name[1]};"), prose)
        parts[index] = re.sub(r"[${}]|\*\*|\b_|_\b", "", prose)
    return parts


def _named(claims: Claims, exercise: str) -> list[str]:
    named = (mistake for check in claims.checks.get(exercise, []) for mistake in check.mistakes)
    return [one_line(each, 60) for each in list(dict.fromkeys(named))[:MOST_MISTAKES_OF_ONE]]


@functools.cache
def _listed_titles(exercise: str) -> dict[str, str]:
    return {each.id: each.title for each in load_exercise(exercise).mistakes}


def _title_of(exercise: str, mistake: str) -> str:
    """A general kind, such as wrong-axis, has other words in each answer, so its id must do."""
    return _listed_titles(exercise).get(mistake) or f"{mistake.replace('-', ' ').capitalize()}."


def _claims_about(claims: Claims, exercise: str) -> list[str]:
    said = ["It passed in the page."] if exercise in claims.passed else []
    checks = claims.checks.get(exercise, [])
    if checks:
        failed = sum(not check.passed for check in checks)
        said.append(f"Checks: {len(checks)}, of which {failed} failed.")
    if named := _named(claims, exercise):
        said.append(f"Mistakes named: {', '.join(named)}.")
    if claims.solutions is not None:
        opened = claims.solutions.get(exercise)
        if opened is None:
            said.append("The solution was not opened.")
        elif any(check.passed and check.at <= opened for check in checks):
            said.append("The solution was opened after a pass.")
        else:
            said.append("The solution was opened, with no pass on record before that.")
    return said
