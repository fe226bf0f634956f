"""Grade many files on all cores, and give each a row for each assignment that it is for."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool

from addnorm.grading.assignment import Assignment, exercises_of
from addnorm.grading.checking import Checked, check_work
from addnorm.grading.files import File
from addnorm.grading.learners import Sender
from addnorm.grading.placing import begun_in, meant_for, recorded
from addnorm.grading.progress_file import Claims
from addnorm.grading.results import CannotGrade, Result, listed, one_line
from addnorm.grading.roster import Student
from addnorm.grading.sandbox import Sandbox
from addnorm.grading.troubles import Trouble, troubles_in
from addnorm.grading.work import Work, read_work

FOR_NONE = (
    "It counts for no assignment. If it should, put it in a folder that has the assignment's title."
)


@dataclass
class Row:
    """One file, for one assignment. It has no code, so the rows of a whole class are small."""

    number: int  # the file's
    file: str
    name: str
    sender: Sender
    assignment: Assignment | None = None  # None if there are several, and it is for none of them
    # A single assignment is graded in every file, even in one that was handed in for other work.
    is_handed_in: bool = True
    is_counted: bool = False
    student: Student | None = None
    digest: bytes = b""
    is_graded: bool = False
    # The exercises that were attempted. None is one that could not be graded.
    marks: dict[str, bool | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    troubles: dict[str, Trouble] = field(default_factory=dict)  # by exercise
    # These are only what the file claims. None if it is of a kind that does not say.
    given_name: str = ""
    given_ids: list[str] = field(default_factory=list)
    saved: float = 0
    questions_right: int | None = None
    solutions_opened: list[str] | None = None

    @property
    def learner(self) -> str:
        return str(self.student or self.name or self.file)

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
    files: Sequence[tuple[File, Sender]],
    assignments: Sequence[Assignment],
    sandbox: Sandbox,
    cores: int,
) -> Iterator[list[Graded]]:
    """Each file's rows, in the order in which they finish. The threads only wait for processes."""

    def grade(number: int) -> list[Graded]:
        file, sender = files[number]
        row = Row(number, label_of(file), one_line(sender.name, 100), sender)
        return _grade(file, row, assignments, sandbox)

    # Its threads do not keep Python from exiting, so Ctrl+C need not wait for an endless loop.
    with ThreadPool(min(cores, len(files))) as pool:
        yield from pool.imap_unordered(grade, range(len(files)))


def label_of(file: File) -> str:
    return one_line(file.label, 1000)


def _grade(
    file: File, row: Row, assignments: Sequence[Assignment], sandbox: Sandbox
) -> list[Graded]:
    only = assignments[0] if len(assignments) == 1 else None
    work, checked, meant = None, None, meant_for(file.label, None, assignments)
    try:
        work = _read(file, row)
        meant = meant_for(file.label, work, assignments)
        exercises = exercises_of(assignments if only or meant is None else meant)
        checked = check_work(work, exercises, sandbox)
    except CannotGrade as error:
        cause = one_line(str(error), 500)
        row.notes.append(f"{cause[0].upper()}{cause[1:]}".removesuffix(".") + ".")
    if meant is None and work:
        tried = (
            {*checked.notes, *(r.exercise for r in checked.results)} if checked else begun_in(work)
        )
        meant = [each for each in assignments if {*each.exercises} & {*tried, *work.claims.checks}]
    row.is_handed_in = bool(meant)
    if row.sender.partners:
        partners = one_line(listed(row.sender.partners))
        row.notes.append(f"It is a group's. Give the same mark by hand to {partners}.")
    graded = []
    targets: Sequence[Assignment | None] = meant or [only]
    for assignment in targets:
        own = replace(row, assignment=assignment, notes=[*row.notes])
        graded.append(_marked(own, work, checked) if work and checked else Graded(own))
        if not meant and not only and not (work and work.claims.assignment):
            own.notes.append(FOR_NONE)
    return graded


def _read(file: File, row: Row) -> Work:
    content = file.read()
    row.digest = hashlib.sha256(content).digest() if content.strip() else b""
    work = read_work(content, file.label)
    row.given_name, row.saved = one_line(work.name, 100), work.claims.saved
    row.given_ids = [one_line(each, 100) for each in work.claims.ids if each.strip()]
    row.name = row.given_name or row.name
    return work


def _marked(row: Row, work: Work, checked: Checked) -> Graded:
    exercises = row.assignment.exercises if row.assignment else []
    results = [each for each in checked.results if each.exercise in exercises]
    row.is_graded = True
    row.marks = {result.exercise: result.passed for result in results}
    row.troubles = troubles_in(exercises, results, work.claims)
    if checked.failure:
        cause = one_line(checked.failure, 500).removesuffix(".")
        row.notes.append(f"Each answer was graded alone, as {cause}.")
    if not results:
        row.notes.append("It has no answer of the learner's to any of these exercises.")
    for result in results:
        if result.passed is None:
            row.notes.append(f"{result.exercise} was not graded. {one_line(result.message, 500)}")
    row.notes += [checked.notes[name] for name in exercises if name in checked.notes]
    failed = [name for name, mark in row.marks.items() if mark is False]
    copied = [result.exercise for result in results if result.is_solution]
    for said, names in {
        "Supplied by the course, and not counted": checked.supplied,
        "Marked as the course's, but rewritten since, and so counted": checked.rewritten,
        # A short answer is often the solution by chance, so a few are noted only if they were pasted.
        "The code is the solution's": copied
        if len(copied) > max(2, row.total / 2)
        else checked.copied,
        "The file claims a pass, but the code fails": [
            n for n in failed if n in work.claims.passed
        ],
    }.items():
        if names := [name for name in names if name in exercises]:
            row.notes.append(f"{said}: {listed(names)}.")
    if work.kind == "progress":
        _add_claims(row, work)
    return Graded(row, results, work.claims)


def _add_claims(row: Row, work: Work) -> None:
    claims, assignment = work.claims, row.assignment
    if assignment and assignment.questions:
        row.questions_right = len(claims.right & {*assignment.questions})
    if assignment and claims.solutions is not None:
        row.solutions_opened = [name for name in assignment.exercises if name in claims.solutions]
    if (theirs := recorded(work)) and (
        not assignment or (assignment.is_chosen and {*assignment.exercises} - {*theirs.exercises})
    ):
        title = one_line(theirs.title, 100) or "with no title"
        row.notes.append(f"It was handed in for another list of work ({title}).")
