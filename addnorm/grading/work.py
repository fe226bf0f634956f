"""Read one file of a learner's work. Its content says what kind it is, since names get changed."""

import importlib.util
import json
import re
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Literal

from addnorm.grading.notebook_files import Cell, exported_cells, notebook_cells
from addnorm.grading.progress_file import FORMAT, Claims, read_progress
from addnorm.grading.results import CannotGrade

ACCEPTED = "Ask for a progress file, a .py file or a notebook"
# What learners hand in by mistake, by the first bytes, and what to do about it.
OTHER_KINDS = {
    rb"%PDF": f"a PDF. {ACCEPTED}",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": f"an archive or an office document. {ACCEPTED}",
    # gzip, bzip2, xz, Zstandard, 7z, RAR and tar
    rb"(?s)\x1f\x8b|BZh\d1AY|\xfd7zXZ|\(\xb5/\xfd|7z\xbc\xaf|Rar!\x1a|.{257}ustar *\0": (
        "an archive, and only zips are opened. Unpack it, and grade the folder"
    ),
    rb"\{\\rtf": f"rich text. {ACCEPTED}",
    rb"\x89PNG|\xff\xd8\xff": f"a picture. {ACCEPTED}",
    rb"(?i)\s*<(!doctype|html)": f"a web page. {ACCEPTED}",
}
# A line such as "# Name: Learner A", or NAME = "Learner A", as nbgrader's notebooks begin.
NAME_LINE = re.compile(
    r"""(?:(?:#|"{3}|(?=[NS]))[#*_ ]*(?i:name|student|student name)[*_ ]*:[*_ ]*|NAME *= *["'])"""
    r"""([^\W_][^"<#=]*?)["'*_ ]*(?:$|[<#])"""
)
# "# ID: 20231234", or "# Email: a@example.org"
ID_LINE = re.compile(
    r"""(?:#|"{3}|(?=[SIE]))[#*_ ]*(?i:(?:student )?(?:id|e-?mail)|student number)[*_ ]*:[*_ <]*"""
    r"""([^\W_][\w.+@/-]*?)["*_> ]*(?:$|[<#])"""
)

Kind = Literal["progress", "python", "notebook"]


@dataclass
class Work:
    kind: Kind
    name: str = ""  # the learner's, if the file gives it
    answers: dict[str, str] = field(default_factory=dict)  # a progress file's cells, by exercise
    cells: list[Cell] = field(default_factory=list)  # a notebook's, or a whole Python file as one
    claims: Claims = field(default_factory=Claims)


def read_work(content: bytes, file_name: str) -> Work:
    for start, kind in OTHER_KINDS.items():
        if re.match(start, content):
            raise CannotGrade(f"it is {kind}")
    try:
        text = importlib.util.decode_source(content)  # as Python itself reads a file
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise CannotGrade(f"it is not UTF-8 text ({error}). Save it as UTF-8") from None
    is_json = PurePath(file_name).suffix.lower() in (".json", ".ipynb")
    if is_json and not text.strip():
        raise CannotGrade("it is empty. Ask for it again")
    if not is_json and not text.lstrip().startswith("{"):
        cells = exported_cells(text)
        return _code("notebook" if cells else "python", cells or [Cell(text)], tops=[text])
    try:
        file = json.loads(text)
    except json.JSONDecodeError as error:
        raise CannotGrade(f"it is not JSON from line {error.lineno} on. Export it again") from None
    except (ValueError, RecursionError):
        file = None
    if isinstance(file, dict) and file.get("format") == FORMAT:
        name, answers, claims = read_progress(file)
        return Work("progress", name, answers, claims=claims)
    if isinstance(file, dict) and "nbformat" in file:
        return _notebook(file)
    raise CannotGrade("it is JSON, but not a progress file from this course, nor a notebook")


def _notebook(file: Any) -> Work:
    try:
        cells = notebook_cells(file)
    except (KeyError, TypeError):
        raise CannotGrade("its cells cannot be read. Save it again from Jupyter or Colab") from None
    code, prose = ([each.text for each in cells if each.is_code is kind] for kind in (True, False))
    tops = [*(re.sub("(?m)^", "#", text[:1000]) for text in prose[:2]), *code[:2]]  # as comments
    return _code("notebook", cells, tops)


def _code(kind: Kind, cells: list[Cell], tops: list[str]) -> Work:
    """`tops` are the texts that may begin with the learner's name and id."""
    name = next(iter(_at_the_top(NAME_LINE, tops)), "")
    return Work(kind, name, cells=cells, claims=Claims(ids=_at_the_top(ID_LINE, tops)))


def _at_the_top(pattern: re.Pattern[str], texts: list[str]) -> list[str]:
    """Only the top is searched, and a placeholder such as YOUR NAME HERE is passed over."""
    tops = (line[:200] for text in texts for line in text.split("\n", 5)[:5])
    found = (match[1] for line in tops if (match := pattern.match(line)))
    return [each for each in found if not re.search(r"(?i)\b(name|here|todo)\b", each)]
