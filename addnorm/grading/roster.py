"""A class list, as Canvas, Moodle or a spreadsheet saves it, and the same list with marks."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

from addnorm.grading.assignment import Assignment
from addnorm.grading.files import read_file
from addnorm.grading.names import unaccented
from addnorm.grading.results import CannotGrade, as_text, one_line

MOST_ROWS_ABOVE = 20  # titles and the like, above the headings
# Headings, in small letters and without accents, spaces or signs.
HEADINGS = {
    "name": r"(student|learner|full|display|sortable|participant)?s?(full)?name|student|learner"
    r"|lastfirst|lastnamefirstname|nom|nombre|naam|vollstandigername|姓名|氏名",
    "first": r"(student)?(first|given|fore)names?|first|vorname|prenom|voornaam|名",
    "last": r"(student)?(last|family|sur)name|last|nachname|nomdefamille|apellidos?|achternaam|姓",
    "id": r"(sis|student|learner|user|login|net|org|orgdefined|integration|university|campus|canvas"
    r"|moodle|brightspace|platform)*id(number)?|[su]id|identifier|student(number|no)|username|login"
    r"|(student)?e?mail(address|adresse)?|matrikelnummer|idnummer|学号",
}
SUMMARIES = ("total", "totals", "average", "classaverage", "median")  # rows that are nobody
NO_MARK = ("", "-")  # Moodle writes a dash


@dataclass(eq=False)
class Student:
    row: int  # counted from 1, as a spreadsheet does
    name: str  # "Last, First" if the roster has the two apart
    ids: list[str] = field(default_factory=list)
    accounts: dict[str, str] = field(default_factory=dict)  # by platform
    is_test: bool = False  # the one that Canvas makes for "View as Student"
    has_namesake: bool = False

    def __str__(self) -> str:
        return one_line(self.name or self.ids[0], 100) + f" (row {self.row})" * self.has_namesake


class Roster:
    """Raises CannotGrade, with the cause, if the file is no class list."""

    def __init__(self, content: bytes) -> None:
        self.encoding = "utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8"
        text = _decoded(content)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._delimiter, self._rows, self._top = _table(text)
        self.headings = self._rows[self._top]
        self._keys = [_key(heading) for heading in self.headings]
        self._is_canvas = {"id", "section"} <= {*self._keys} and any(
            key in self._keys for key in ("student", "sisloginid", "sisuserid")
        )
        self._is_worksheet = {"identifier", "grade"} <= {*self._keys}  # Moodle's, for offline use
        self._points: list[str] | None = None  # Canvas's row "Points Possible"
        self._kinds = [_kind(heading) for heading in self.headings]
        self.students: list[Student] = []
        for number, row in enumerate(self._rows[self._top + 1 :], self._top + 2):
            self._read_row(number, row)
        if not self.students:
            raise CannotGrade("it has headings, and nobody below them")
        names = Counter(each.name for each in self.students if each.name)
        for student in self.students:
            student.has_namesake = names[student.name] > 1

    def _read_row(self, number: int, row: list[str]) -> None:
        width = len(self.headings)
        if any(map(str.strip, row[width:])):
            raise CannotGrade(
                f"row {number} has {len(row)} values, and there are {width} headings. Put a value "
                f"that has {self._delimiter!r} in it between double quotes, or add the heading"
            )
        if not row:
            return
        row[:] = [*row, *[""] * width][:width]
        cells = [cell.strip() for cell in row]
        if "Points Possible" in cells:
            self._points = row
            return
        kinds = list(zip(self._kinds, cells, strict=True))
        name, first, last = (dict(kinds[::-1]).get(each, "") for each in ("name", "first", "last"))
        name = _whole_name(name, first, last)
        ids = [cell for kind, cell in kinds if cell and (kind == "id" or _is_email(cell))]
        is_someone = _key("".join([name, *ids])) and _key(name) not in SUMMARIES
        if is_someone and [_key(cell) for cell in cells] != self._keys:
            is_test = self._is_canvas and name in ("Student, Test", "Test Student")
            self.students.append(Student(number, name, ids, self._accounts(cells), is_test))

    def _accounts(self, cells: Sequence[str]) -> dict[str, str]:
        """The numbers that the platforms put in the names of files."""
        by_key = dict(zip(self._keys, cells, strict=True))
        canvas = "id" if self._is_canvas else "canvasid"
        accounts = {
            "Canvas": by_key.get(canvas) or by_key.get("canvasuserid", ""),
            "Moodle": re.sub(r"\D", "", by_key["identifier"]) if self._is_worksheet else "",
        }
        return {platform: account for platform, account in accounts.items() if account}

    def enter(self, marks: Mapping[Assignment, Mapping[Student, int]]) -> list[str]:
        """Gives what the teacher should know. A cell that has a value keeps it."""
        said = []
        for assignment, column in self._columns(list(marks)).items():
            said += self._fill(column, marks[assignment])
            if self._points:
                said += _other_maximum(self._points[column], assignment, "Canvas")
        if self._is_worksheet and len(marks) > 1:
            said.append(
                "Moodle reads only the column Grade of a worksheet, and that was not filled in. For "
                "several assignments, give the gradebook's export as the roster."
            )
        elif self._is_worksheet:
            ((assignment, totals),) = marks.items()
            said += self._fill(self._keys.index("grade"), totals)
            first = dict(zip(self._keys, self._rows[self.students[0].row - 1], strict=False))
            said += _other_maximum(first.get("maximumgrade", ""), assignment, "Moodle")
        return said

    def _columns(self, assignments: Sequence[Assignment]) -> dict[Assignment, int]:
        """Of assignments with one title, all but the first are also named by their lists."""
        columns: dict[Assignment, int] = {}
        for each in assignments:
            longer = f"{each.name} ({each.contents})"
            found = [self._column_of(name) for name in (longer, each.name)]
            free = [n for n in found if n is not None and n not in columns.values()]
            name = each.name if found[1] is None else longer
            columns[each] = free[0] if free else self._add_column(name, len(each.exercises))
        return columns

    def _column_of(self, name: str) -> int | None:
        """Canvas writes "Week 1 (4711)", and Moodle "Assignment: Week 1 (Real)"."""
        name = re.escape(name)
        pattern = rf"(?i)'?{name}( \(\d+\))?|(Assignment: )?{name} \(Real\)"
        headings = enumerate(zip(self.headings, self._kinds, strict=False))
        found = (
            n for n, (text, kind) in headings if not kind and re.fullmatch(pattern, one_line(text))
        )
        return next(found, None)

    def _add_column(self, name: str, points: int) -> int:
        for row in filter(None, self._rows[self._top + 1 :]):
            row.append(str(points) if row is self._points else "")
        self.headings.append(as_text(name))
        self._kinds.append("")
        return len(self.headings) - 1

    def _fill(self, column: int, totals: Mapping[Student, int]) -> list[str]:
        said = []
        for student in (each for each in self.students if each in totals):
            row, total = self._rows[student.row - 1], totals[student]
            if row[column].strip() in NO_MARK:
                row[column] = str(total)
            elif _number(row[column]) != total:
                said.append(
                    f"{student} keeps the {one_line(row[column], 20)} that the roster has under "
                    f"“{one_line(self.headings[column])}”, though the work now gets {total}. To "
                    f"take the {total}, type it in row {student.row}."
                )
        return said

    def write(self, file: TextIO) -> None:
        table = csv.writer(file, delimiter=self._delimiter, lineterminator=self._newline)
        table.writerows(self._rows)


def read_roster(path: Path) -> Roster:
    try:
        return Roster(read_file(path))
    except CannotGrade as error:
        raise CannotGrade(f"cannot use the roster {path}: {error}") from None


def _decoded(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise CannotGrade("it is a workbook or a zip. Save the sheet as “CSV UTF-8”")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise CannotGrade(f"line {line} is not UTF-8. Save it as “CSV UTF-8”") from None


def _table(text: str) -> tuple[str, list[list[str]], int]:
    """The delimiter, the rows, and the place of the row that has the most known headings."""

    def rows(delimiter: str, strict: bool = False) -> list[list[str]]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict)
        try:
            return list(reader)
        except csv.Error as error:
            raise CannotGrade(f"line {reader.line_num} is not CSV ({error})") from None

    tables = {delimiter: rows(delimiter) for delimiter in ",;\t"}
    # A single column of names such as Li, Wei is split by nothing.
    scores = {
        (delimiter, index): (sum(map(bool, map(_kind, row))), len(row), -max(map(len, table)))
        for delimiter, table in tables.items()
        for index, row in enumerate(table[:MOST_ROWS_ABOVE])
    }
    if not scores or not max(scores.values())[0]:
        raise CannotGrade(
            "no row has a heading such as Name, First name and Last name, ID or Email. Add a row "
            "of headings, with commas, semicolons or tabs between them"
        )
    delimiter, top = max(scores, key=scores.__getitem__)
    return delimiter, rows(delimiter, strict=True), top


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", unaccented(heading.casefold()))


def _kind(heading: str) -> str:
    key = _key(heading[:100])
    return next((kind for kind, pattern in HEADINGS.items() if re.fullmatch(pattern, key)), "")


def _whole_name(name: str, first: str, last: str) -> str:
    """Beside only one of the two, as in "Name" and "Vorname", `name` may be the other."""
    if not (first and last) and re.search(rf"\b{re.escape(first + last)}\b", name):
        return name
    return ", ".join(filter(None, [last or name, first or name])) if first or last else name


def _is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\s@]+@[^\s@]+", cell))


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _other_maximum(cell: str, assignment: Assignment, platform: str) -> list[str]:
    count = len(assignment.exercises)
    if _number(cell) in (None, count):
        return []
    return [
        f"{platform} has “{assignment.name}” out of {cell.strip()}, and its marks here are out of "
        f"{count}. Set it to {count}, there and in this file, before you import."
    ]
