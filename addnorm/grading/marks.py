"""Put each learner's files for an assignment together, and say which of them count."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from addnorm.grading.assignment import Assignment
from addnorm.grading.names import could_be_one_person, id_key, name_key
from addnorm.grading.results import listed, one_line
from addnorm.grading.rows import Row


@dataclass
class Submission:
    """All that one learner handed in for one assignment."""

    rows: list[Row]  # the best first
    marks: dict[str, bool | None] = field(default_factory=dict)

    @property
    def passes(self) -> int:
        return sum(mark is True for mark in self.marks.values())

    @property
    def total(self) -> int | None:
        """None if something that could not be graded may be worth more."""
        is_unread = not self.passes and not all(row.is_graded for row in self.rows)
        return None if is_unread or None in self.marks.values() else self.passes


def submissions_for(
    assignment: Assignment, rows: Sequence[Row], has_roster: bool
) -> list[Submission]:
    rows = [row for row in rows if row.assignment is assignment and row.is_handed_in]
    owners = [row.student or row.number for row in rows] if has_roster else _owners(rows)
    groups = defaultdict(list)
    for owner, row in zip(owners, rows, strict=True):
        groups[owner].append(row)
    return [_counted(group) for group in groups.values()]


def _owners(rows: Sequence[Row]) -> list[Hashable]:
    """A file with only a name joins those with an id and that name, if they are one person's."""
    signs = [
        [
            sign
            for sign in [
                ("account", row.sender.account),
                ("id", id_key(next(iter(row.given_ids), ""))),
                ("name", name_key(row.name)),
            ]
            if sign[1]
        ]
        or [("file", str(row.number))]
        for row in rows
    ]
    surer = defaultdict(set)
    for surest, *rest in signs:
        for sign in rest:
            surer[sign].add(surest)
    return [min(surer[surest]) if len(surer[surest]) == 1 else surest for surest, *_ in signs]


def _counted(rows: Sequence[Row]) -> Submission:
    """The file with the most passes counts. Another adds only exercises that it has no verdict on,
    since a learner may hand in a file for each."""
    ranked = sorted(rows, key=lambda row: (row.total, row.is_graded, row.saved, row.number))[::-1]
    submission = Submission(ranked)
    marks, added = submission.marks, {}
    for row in ranked:
        new = {n: m for n, m in row.marks.items() if n not in marks or (m and marks[n] is None)}
        marks |= new
        added[row.number] = list(new)
        row.is_counted = bool(new) or (row is ranked[0] and row.is_graded)
    best, *others = ranked
    if others and best.is_graded:
        best.notes.append(f"Of this learner's {len(rows)} files, this one counts.")
        for row in others:
            if row.is_counted:
                row.notes.append(f"It also counts, for {listed(added[row.number])}.")
            else:
                row.notes.append(f"It does not count: {best.file} does{_why(best, row)}.")
    return submission


def _why(best: Row, other: Row) -> str:
    if best.total > other.total:
        return ", which has more passes"
    if not other.is_graded:
        return ""
    return f", which has as many passes{' and was saved later' * (best.saved > other.saved > 0)}"


def note_duplicates(rows: Sequence[Row]) -> None:
    """Say in each row which other files for its assignment have its sender, name or content."""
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
    if row.student:  # the roster tells namesakes apart, and the notes say which file counts
        keys = {"Duplicate: identical to": row.digest}
    return [(reason, (row.assignment, key)) for reason, key in keys.items() if key]


def note_other_sender(row: Row) -> None:
    if row.sender.is_named and not could_be_one_person(row.given_name, row.sender.name):
        sender = one_line(row.sender.name, 100)
        row.notes.append(f"The name in it is {row.given_name}, but it was sent by {sender}.")
