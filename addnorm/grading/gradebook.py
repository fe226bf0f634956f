"""The rows as a CSV file for a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from typing import TextIO

from addnorm.grading.results import one_line
from addnorm.grading.rows import Row

ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles names
# Where a value could start a formula: at its start, or after a semicolon, at which a spreadsheet
# in much of Europe splits the line. The last four signs are the full-width forms.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def write_gradebook(file: TextIO, rows: Sequence[Row], exercises: Sequence[str]) -> None:
    table = csv.writer(file)
    claimed = ["claimed_questions_right", "claimed_solutions_opened"]
    table.writerow(["file", "name", "total", "status", *exercises, *claimed, "sent_by", "notes"])
    for row in rows:
        opened = None if row.solutions_opened is None else len(row.solutions_opened)
        marks = [None if row.marks.get(n) is None else int(row.marks[n] is True) for n in exercises]
        sent_by = one_line(row.sender.name, 100) if row.sender.account else ""
        texts = [as_text(each) for each in (row.file, row.name, sent_by, " ".join(row.notes))]
        table.writerow(
            [*texts[:2], row.total, row.status, *marks, row.questions_right, opened, *texts[2:]]
        )


def as_text(value: str) -> str:
    return FORMULA.sub(r"\1'", value)
