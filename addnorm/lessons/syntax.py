"""Split a page into plain Markdown lines and `::: kind` blocks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

WITH_BODY = ("opening", "quiz", "fold", "plan")  # these end with `:::`; others are one line long
_FENCE = re.compile(r"\s*(`{3,}|~{3,})")


class AuthoringError(Exception):
    """A fault in a lesson's source, told so that its author can mend it."""


@dataclass
class Block:
    kind: str
    words: list[str]
    body: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        if not self.words:
            raise AuthoringError(f"`::: {self.kind}` needs a name after it")
        return self.words[0]

    @property
    def first_line(self) -> str:
        return " ".join([":::", self.kind, *self.words])


def parse(lines: Iterable[str]) -> Iterator[str | Block]:
    fence, block = "", None
    for line in lines:
        marker = _FENCE.match(line)
        if marker and (not fence or line.strip().startswith(fence)):
            fence = "" if fence else marker[1]
        words = line[3:].split()
        if fence or not line.startswith(":::"):
            if block:
                block.body.append(line)
            else:
                yield line
        elif block and not words:
            yield block
            block = None
        elif block:
            raise AuthoringError(
                f"`{block.first_line}` is not closed by a line of `:::` before `{line.strip()}`, "
                "and one block cannot hold another"
            )
        elif not words:
            raise AuthoringError(
                "a line of `:::` closes nothing: only a quiz, an opening, a fold or a plan has one"
            )
        elif words[0] in WITH_BODY:
            block = Block(words[0], words[1:])
        else:
            yield Block(words[0], words[1:])
    if block:
        raise AuthoringError(f"`{block.first_line}` is not closed by a line of `:::`")
