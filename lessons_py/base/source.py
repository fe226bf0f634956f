"""File names for a learner's code, so that a traceback can show its lines and say whose they are."""

import linecache
from collections.abc import Iterator
from types import CodeType
from typing import Any

LEARNER_FILE = "<your "  # "<your softmax>" is the passed answer to the exercise softmax
LABEL = "code"  # and "<your code>" is the cell that is being run or checked


def register_source(source: str, label: str) -> str:
    """Return the file name to compile the source under."""
    filename = f"{LEARNER_FILE}{label}>"
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)
    return filename


def compiled(source: Any, filename: str) -> CodeType:
    return compile(source, filename, "exec", dont_inherit=True)


def label_of(filename: str) -> str | None:
    """None for a file that is not a learner's."""
    return filename[len(LEARNER_FILE) : -1] if filename.startswith(LEARNER_FILE) else None


def is_own_module(filename: str) -> bool:
    """As "<your helpers.py>" is: one of the learner's files, which a cell has imported."""
    return (label_of(filename) or "").endswith(".py")


def cell_label(number: int) -> str:
    """For a cell of an experiment, above the one that is being run. They count from 1."""
    return f"cell {number}"


def cell_number(filename: str) -> int | None:
    """None for a file that is no such cell."""
    word, _, number = (label_of(filename) or "").partition(" ")
    return int(number) if word == "cell" and number.isdigit() else None


def is_answer(filename: str) -> bool:
    """Whether it is a passed answer, and not a cell or a module that the learner is working on."""
    is_other = is_own_module(filename) or cell_number(filename)
    return label_of(filename) not in (None, LABEL) and not is_other


def names_in(code: CodeType) -> Iterator[str]:
    """The globals and attributes that a function mentions, in its inner functions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
