"""The page has Python 3.14 and NumPy 2.6, and a teacher may have 3.11 and 2.2.

A right answer must not fail for that. Newer f-strings are restated. For anything else that is
missing here, this says why the answer cannot be graded, and what to do.
"""

import re
import sys
import tomllib
from pathlib import Path

import numpy as np

from addnorm.grading.fstrings import for_older_python

PAGE_PYTHON, PAGE_NUMPY = (3, 14), (2, 6)
NEWER_NAMES = tomllib.loads(Path(__file__).with_name("newer_names.toml").read_text("utf-8"))

NEWER_SYNTAX = [  # the version that brought it, what it is, and a line that has it
    ((3, 12), "type parameters", r"\b(def|class)\s+\w+\s*\["),
    ((3, 12), "a type statement", r"^\s*type\s+\w+.*="),
    ((3, 13), "a default for a type parameter", r"\b(def|class|type)\s+\w+\s*\[.*="),
    ((3, 14), "several exceptions without brackets", r"^\s*except\*?\s+[\w.]+\s*,(?!.*\bas\b)"),
    ((3, 14), "a template string", r"""(?i)(?<![\w"'\\])(r?t|tr)["']"""),
]
MISSING_NAME = [
    r"AttributeError: [\w ]*'(?P<owner>[\w.]+)'(?: object)? has no attribute '(?P<name>\w+)'",
    r"ImportError: cannot import name '(?P<name>\w+)' from '(?P<owner>[\w.]+)'",
    r"ModuleNotFoundError: No module named (?P<owner>)'(?P<name>[\w.]+)'",
]
MISSING_KEYWORD = r"TypeError: .*(unexpected keyword|invalid keyword|takes no keyword).*"
NEWER_KEYWORDS = r"(sort|partition)\(\).*'descending'|unique\(\).*'sorted'|map\(\)"


def is_older() -> bool:
    numpy = tuple(map(int, np.__version__.split(".")[:2]))
    return sys.version_info < PAGE_PYTHON or numpy < PAGE_NUMPY


def readable_here(source: str) -> str:
    return for_older_python(source) if sys.version_info < (3, 12) else source


def newer_syntax(source: str, error: SyntaxError) -> str | None:
    """The cause and the remedy, if the page's Python would have read the line at fault."""
    line = "".join(source.split("\n")[(error.lineno or 1) - 1 :][:1])
    for version, feature, pattern in NEWER_SYNTAX:
        if sys.version_info < version and re.search(pattern, line):
            return _too_old(f"Line {error.lineno} has {feature}")
    return None


def newer_library(message: str, passed_in_page: bool) -> str | None:
    """The cause and the remedy, if a failure's message shows that only this machine lacks a name.

    A keyword that is not listed counts only in code that is said to have passed in the page.
    """
    for pattern in MISSING_NAME:
        found = re.search(pattern, message)
        if found and found["name"] in NEWER_NAMES.get(found["owner"] or "modules", "").split():
            return _too_old(f"It uses {found['owner']}.{found['name']}".replace(" .", " "))
    found = re.search(MISSING_KEYWORD, message)
    if found and is_older() and (passed_in_page or re.search(NEWER_KEYWORDS, found[0])):
        return _too_old(f"It raises “{found[0]}” here, and may use a newer option")
    return None


def missing_here(message: str) -> str | None:
    """For a file from a learner's own computer, which may have any library, data or keyboard."""
    if found := re.search(MISSING_NAME[-1], message):
        return (
            f"It imports {found['name'].removeprefix('lessons_py.')}, which is not installed here. Install that beside "
            "addnorm, or remove the import, and grade again."
        )
    if found := re.search(r"(?m)^(FileNotFoundError|EOFError): .*", message):
        return (
            f"It needs a file or typed input ({found[0]}). Move those lines under "
            '`if __name__ == "__main__":`, and grade again.'
        )
    return None


def _too_old(cause: str) -> str:
    here = f"Python {sys.version_info[0]}.{sys.version_info[1]} with NumPy {np.__version__}"
    page = "Python {}.{} with NumPy {}.{}".format(*PAGE_PYTHON, *PAGE_NUMPY)
    return (
        f"{cause}, which the page has and this {here} lacks. Install addnorm in {page} or later, "
        "and grade again."
    )
