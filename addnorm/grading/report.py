"""The class's report: one HTML file, with no script and nothing to fetch."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import IO, Any, TextIO

import jinja2
from markupsafe import Markup

from addnorm.catalog import catalog
from addnorm.grading.assignment import Assignment
from addnorm.grading.marks import Submission
from addnorm.grading.progress_file import Claims
from addnorm.grading.rows import Graded, Row
from addnorm.grading.term import Term
from addnorm.grading.troubles import Trouble

SIGNATURE = '<meta name="generator" content="addnorm grade">'
MOST_MISTAKES, MOST_QUESTIONS = 15, 10

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
)


class Report:
    """Each learner's part is written to `spool` at once, so memory does not grow with the class."""

    def __init__(self, site: str, spool: IO[bytes]) -> None:
        self._site, self._spool = site.rstrip("/"), spool
        self._places: dict[tuple[int, Assignment | None], tuple[int, int]] = {}
        # How many files have missed and have answered each question of each assignment.
        self._missed: dict[Assignment, Counter[str]] = defaultdict(Counter)
        self._answered: dict[Assignment, Counter[str]] = defaultdict(Counter)

    def add(self, graded: Graded) -> None:
        row, claims = graded.row, graded.claims
        if not (assignment := row.assignment):
            return
        questions = {*assignment.questions}
        self._missed[assignment].update(questions & claims.missed)
        self._answered[assignment].update(questions & (claims.right | claims.missed))
        results = {each.exercise: each for each in graded.results}
        part = TEMPLATES.get_template("learner.html").render(
            answers=[
                (name, results.get(name), _claims_about(claims, name, row.troubles.get(name)))
                for name in assignment.exercises
                if name in results or name in row.troubles
            ]
        )
        content = part.encode()
        self._places[row.number, assignment] = self._spool.tell(), len(content)
        self._spool.write(content)

    def write(self, file: TextIO, term: Term) -> None:
        first, *others = term.assignments
        page = TEMPLATES.get_template("report.html").generate(
            signature=Markup(SIGNATURE),
            title="Class report" if others or not first.title else first.title,
            today=date.today().isoformat(),
            term=term,
            files={row.number: row for row in term.rows}.values(),
            parts=[self._about(each, term) for each in term.assignments],
            anchor=lambda row: _anchor(row, term),
            work_of=self._work_of,
        )
        file.writelines(page)

    def _about(self, assignment: Assignment, term: Term) -> dict[str, Any]:
        rows = [row for row in term.rows if row.assignment is assignment]
        submissions = term.submissions[assignment]
        attempted = {name for row in rows for name in [*row.marks, *row.troubles]}
        return {
            "assignment": assignment,
            "rows": rows,
            "names": Counter(row.learner for row in rows),
            "exercises": [
                n for n in assignment.exercises if assignment.is_chosen or n in attempted
            ],
            "passes": Counter(n for each in submissions for n, mark in each.marks.items() if mark),
            "stuck": _stuck(assignment, submissions),
            "missing": term.missing(assignment),
            "mistakes": list(self._mistakes(submissions)),
            "questions": list(self._questions(assignment)),
        }

    def _work_of(self, row: Row) -> Markup:
        start, size = self._places[row.number, row.assignment]
        self._spool.seek(start)
        return Markup(self._spool.read(size).decode())

    def _mistakes(self, submissions: Sequence[Submission]) -> Iterator[dict[str, Any]]:
        """A learner is counted once, however many of their files have a mistake."""
        who: dict[tuple[str, str], dict[int, Row]] = defaultdict(dict)
        regraded, claimed = (defaultdict[tuple[str, str], set[int]](set) for _ in range(2))
        for number, submission in enumerate(submissions):
            for row in submission.rows:
                for exercise, trouble in row.troubles.items():
                    for words in trouble.handed_in:
                        regraded[exercise, words].add(number)
                    for words in trouble.on_the_way:
                        claimed[exercise, words].add(number)
                    for words in trouble.handed_in + trouble.on_the_way:
                        who[exercise, words].setdefault(number, row)
        lessons = catalog()["lessons"].values()
        titles = {name: each["title"] for each in lessons for name in each["exercises"]}
        for key in sorted(who, key=lambda k: (-len(who[k]), -len(regraded[k]), k))[:MOST_MISTAKES]:
            exercise, words = key
            address = catalog()["addresses"].get(exercise)
            yield {
                "exercise": exercise,
                "title": words,
                "who": list(who[key].values()),
                "regraded": len(regraded[key]),
                "claimed": len(claimed[key]),
                "lesson": titles.get(exercise, exercise),
                "link": address and f"{self._site}/{address}",
            }

    def _questions(self, assignment: Assignment) -> Iterator[dict[str, Any]]:
        lessons = catalog()["lessons"]
        slugs = {name: slug for slug, each in lessons.items() for name in each["questions"]}
        missed = self._missed[assignment]
        for name in sorted(missed, key=lambda n: (-missed[n], n))[:MOST_QUESTIONS]:
            lesson = lessons[slugs[name]]
            yield {
                "parts": _in_plain_words(lesson["questions"][name]),
                "missed": missed[name],
                "answered": self._answered[assignment][name],
                "lesson": lesson["title"],
                "link": f"{self._site}/lessons/{slugs[name]}/#quiz-{name}",
            }


def _anchor(row: Row, term: Term) -> str:
    place = term.assignments.index(row.assignment) if row.assignment else 0
    return f"file-{row.number}" + (f"-{place}" if place else "")


def _stuck(
    assignment: Assignment, submissions: Sequence[Submission]
) -> list[tuple[Row, dict[str, Trouble]]]:
    """Each learner's exercises that were tried and not passed. The most in need come first."""
    found = []
    for submission in submissions:
        passed = {name for row in submission.rows for name, mark in row.marks.items() if mark}
        worst = {
            name: max(stuck, key=lambda each: each.failed_checks)
            for name in assignment.exercises
            if name not in passed and (stuck := _stuck_on(name, submission.rows))
        }
        if worst:
            found.append((submission.rows[0], worst))
    return sorted(found, key=lambda f: (-len(f[1]), -sum(t.failed_checks for t in f[1].values())))


def _stuck_on(exercise: str, rows: Sequence[Row]) -> list[Trouble]:
    return [each for row in rows if (each := row.troubles.get(exercise)) and each.is_stuck]


def _in_plain_words(question: str) -> list[str]:
    r"""Its prose and its code in turn. In the prose, `$\sqrt{d}$` becomes √d and `_this_` this."""
    parts = re.split("`+", question)
    for index, prose in list(enumerate(parts))[::2]:
        prose = prose.replace(r"\sqrt", "√")
        prose = re.sub(r"\\(?:var)?([a-zA-Z]+)", lambda name: html.unescape(f"&{name[1]};"), prose)
        parts[index] = re.sub(r"[${}]|\*\*|\b_|_\b", "", prose)
    return parts


def _claims_about(claims: Claims, exercise: str, trouble: Trouble | None) -> list[str]:
    said = ["It passed in the page."] if exercise in claims.passed else []
    checks = claims.checks.get(exercise, [])
    if checks:
        failed = sum(not check.passed for check in checks)
        said.append(f"Checks: {len(checks)}, of which {failed} failed.")
    if trouble and trouble.on_the_way:
        said.append(f"Check named: {' '.join(trouble.on_the_way)}")
    if claims.solutions is not None:
        opened = claims.solutions.get(exercise)
        if opened is None:
            said.append("The solution was not opened.")
        elif any(check.passed and check.at <= opened for check in checks):
            said.append("The solution was opened after a pass.")
        else:
            said.append("The solution was opened, with no pass on record before that.")
    return said
