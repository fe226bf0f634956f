"""Grade many files on all cores, and give each a row."""

import hashlib
import queue
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool

from addnorm.grading.assignment import Assignment, assignment_of
from addnorm.grading.checking import check_work
from addnorm.grading.files import File
from addnorm.grading.learners import Sender, name_key, senders
from addnorm.grading.progress_file import Claims
from addnorm.grading.results import CannotGrade, Result, listed, one_line
from addnorm.grading.sandbox import Sandbox as Worker
from addnorm.grading.work import Work, read_work


@dataclass
class Row:
    """One file. It has no code and no history, so the rows of a whole class are small."""

    number: int
    file: str
    name: str
    sender: Sender
    digest: bytes = b""
    is_graded: bool = False
    # The exercises that were attempted. None is one that could not be graded.
    marks: dict[str, bool | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # These are only what the file claims. None if it is of a kind that does not say.
    questions_right: int | None = None
    solutions_opened: list[str] | None = None

    @property
    def total(self) -> int:
        return sum(mark is True for mark in self.marks.values())

    @property
    def status(self) -> str:
        if not self.is_graded:
            return "not graded"
        return "partly graded" if None in self.marks.values() else "graded"


@dataclass
class Graded:
    row: Row
    results: list[Result] = field(default_factory=list)
    claims: Claims = field(default_factory=Claims)


def grade_files(
    files: Sequence[File], assignment: Assignment, seconds: float, cores: int
) -> Iterator[Graded]:
    """In the order in which they finish. The threads only wait for their workers."""
    rows = [
        Row(number, one_line(file.label, 1000), one_line(sender.name, 100), sender)
        for number, (file, sender) in enumerate(
            zip(files, senders(file.inner for file in files), strict=True)
        )
    ]
    workers = [Worker(seconds)] * min(cores, len(files))
    idle: queue.Queue[Worker] = queue.Queue()
    for worker in workers:
        idle.put(worker)

    def grade(row: Row) -> Graded:
        worker = idle.get()
        try:
            return _grade(files[row.number], row, assignment, worker)
        except CannotGrade as error:
            cause = one_line(str(error), 500)
            row.notes.append(f"{cause[0].upper()}{cause[1:]}".removesuffix(".") + ".")
            return Graded(row)
        finally:
            idle.put(worker)

    # Its threads do not keep Python from exiting, so Ctrl+C need not wait for an endless loop.
    with ThreadPool(len(workers)) as pool:
        yield from pool.imap_unordered(grade, rows)
    for worker in workers:
        worker.close()


def _grade(file: File, row: Row, assignment: Assignment, worker: Worker) -> Graded:
    content = file.read()
    row.digest = hashlib.sha256(content).digest() if content.strip() else b""
    work = read_work(content, file.label)
    row.name = one_line(work.name, 100) or row.name
    checked = check_work(work, assignment.exercises, worker)
    row.is_graded = True
    row.marks = {result.exercise: result.passed for result in checked.results}
    if checked.failure:
        row.notes.append(f"Each answer was graded alone, as {one_line(checked.failure, 500)}")
    if not checked.results:
        row.notes.append("It has no answer of the learner's to any of these exercises.")
    for result in checked.results:
        if result.passed is None:
            row.notes.append(f"{result.exercise} was not graded. {one_line(result.message, 500)}")
    failed = [name for name, mark in row.marks.items() if mark is False]
    copied = [result.exercise for result in checked.results if result.is_solution]
    for said, names in {
        "Supplied by the course, and not counted": checked.supplied,
        "Marked as the course's, but rewritten since, and so counted": checked.rewritten,
        # A short answer is often the solution by chance, so a few are not worth a note.
        "The code is the solution's": copied if len(copied) > max(2, row.total / 2) else [],
        "The file claims a pass, but the code fails": [
            n for n in failed if n in work.claims.passed
        ],
    }.items():
        if names:
            row.notes.append(f"{said}: {listed(names)}.")
    row.notes += checked.notes
    if work.kind == "progress":
        _add_claims(row, work, assignment)
    return Graded(row, checked.results, work.claims)


def _add_claims(row: Row, work: Work, assignment: Assignment) -> None:
    claims = work.claims
    if assignment.questions:
        row.questions_right = len(claims.right & {*assignment.questions})
    if claims.solutions is not None:
        row.solutions_opened = [name for name in assignment.exercises if name in claims.solutions]
    if claims.assignment and assignment.is_chosen:
        try:
            theirs = assignment_of(**claims.assignment).exercises
        except CannotGrade:
            theirs = []
        if not {*assignment.exercises} <= {*theirs}:
            title = one_line(claims.assignment["title"], 100) or "with no title"
            row.notes.append(f"It was handed in for another list of work ({title}).")


def note_duplicates(rows: Sequence[Row]) -> None:
    """Say in each row which other files seem to be from its learner. Which counts is the teacher's
    choice."""
    groups: dict[tuple[str, object], list[Row]] = defaultdict(list)
    for row in rows:
        for reason, key in _likenesses(row):
            groups[reason, key].append(row)
    for row in rows:
        told = {row.number}
        for reason, key in _likenesses(row):
            others = [other for other in groups[reason, key] if other.number not in told]
            told |= {other.number for other in others}
            if others:
                row.notes.append(f"{reason} {listed([other.file for other in others])}.")


def _likenesses(row: Row) -> list[tuple[str, object]]:
    keys = {
        "Duplicate: from the same account as": row.sender.account,
        "Duplicate: has the same name as": name_key(row.name),
        "Duplicate: identical to": row.digest,
    }
    return [(reason, key) for reason, key in keys.items() if key]
