"""What grading gives for one exercise, and how a learner's text is made safe to show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

MOST_LISTED = 3
# Control characters but for tab and newline, marks that reorder text, and halves of a character.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Where a value could start a formula: at its start, or after a semicolon, at which a spreadsheet
# in much of Europe splits the line. The last four signs are the full-width forms.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


class CannotGrade(Exception):
    """Why a file, or the whole command, cannot be graded."""


@dataclass
class Result:
    exercise: str
    passed: bool | None  # None if it was not graded. The message then has the cause and the remedy.
    message: str  # its first line is a title
    mistakes: list[str] = field(default_factory=list)
    suspect_line: int | None = None
    code: list[tuple[int, str]] = field(default_factory=list)  # each line, after its number
    is_solution: bool = False  # the code is the course's solution, but for comments and layout

    @property
    def title(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None


def printable(text: str) -> str:
    r"""With each character that a terminal would obey spelled out: escape becomes \x1b."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str, limit: int = 300) -> str:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    text = printable(" | ".join(filter(None, lines)))
    return text if len(text) <= limit else f"{text[:limit]}…"


def as_text(value: str) -> str:
    """So that a spreadsheet does not take it for a formula."""
    return FORMULA.sub(r"\1'", value)


def listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + f" and {more} more" if more > 1 else ", ".join(names)
