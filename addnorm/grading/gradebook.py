"""The gradebook of a class that has no roster: a row for each file, as CSV."""

import csv
from collections.abc import Sequence
from typing import TextIO

from addnorm.grading.results import as_text, one_line
from addnorm.grading.rows import Row

ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles names


def write_gradebook(file: TextIO, rows: Sequence[Row], exercises: Sequence[str]) -> None:
    table = csv.writer(file)
    claimed = ["claimed_questions_right", "claimed_solutions_opened"]
    last = ["sent_by", "notes", "platform_id", "given_id", "assignment", "counted"]
    table.writerow(["file", "name", "total", "status", *exercises, *claimed, *last])
    for row in rows:
        opened = None if row.solutions_opened is None else len(row.solutions_opened)
        marks = [None if row.marks.get(n) is None else int(row.marks[n] is True) for n in exercises]
        values = [
            *(row.file, row.name, row.total, row.status, *marks, row.questions_right, opened),
            one_line(row.sender.name, 100) if row.sender.account else "",
            " ".join(row.notes),
            one_line(row.sender.account, 100),
            " ".join(row.given_ids),
            row.assignment.name if row.assignment and row.is_handed_in else "",
            "yes" if row.is_counted else "no",
        ]
        table.writerow(as_text(each) if isinstance(each, str) else each for each in values)
