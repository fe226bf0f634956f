"""A class's files, and the commands that grade them."""

import csv
import json
import subprocess
import sys
from pathlib import Path

from addnorm.catalog import catalog
from addnorm.grading.checking import check_work
from addnorm.grading.work import read_work
from lessons_py.course.registry import exercise_ids
from site_tests.support.answers import right_answers, wrong_answers

ADDNORM = Path(sys.executable).with_name("addnorm")
RIGHT = right_answers("layer_norm")["with-var"]
WRONG = wrong_answers("layer_norm")["eps-outside-root"]


def addnorm(*arguments, cwd):
    return subprocess.run([ADDNORM, *arguments], capture_output=True, encoding="utf-8", cwd=cwd)


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def handed_in(answers, name=None, assignment=None, **records):
    """A progress file of version 2, which claims that each answer passed."""
    passes = {exercise: {"code": code} for exercise, code in answers.items()}
    file = {"format": "addnorm-progress", "v": 2, "name": name, "assignment": assignment}
    return json.dumps(file | {"records": {"pass": passes, **records}})


def notebook(*cells):
    """A cell that begins with "md:" is Markdown."""
    listed = [
        {
            "cell_type": "markdown" if cell.startswith("md:") else "code",
            "source": cell.removeprefix("md:").splitlines(keepends=True),
        }
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": listed})


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def rows_of(gradebook):
    with gradebook.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def checked(sandbox, content, name="answers.py"):
    return check_work(read_work(as_bytes(content), name), exercise_ids(), sandbox)


def results_of(sandbox, content, name="answers.py"):
    return {result.exercise: result for result in checked(sandbox, content, name).results}


def marks_of(sandbox, content, name="answers.py"):
    return {name: result.passed for name, result in results_of(sandbox, content, name).items()}


QUESTION = next(iter(catalog()["lessons"]["layer-norm"]["questions"]))
GELU = right_answers("gelu")["reference"]
HISTORY = {"checks": [{"at": 1, "passed": False, "mistakes": ["no-eps"]}]}
MISSED = {"answer": [], "right": False, "missed": True}


def a_class():
    """What a class might hand in. Beside each file are its marks for gelu and layer_norm."""
    both = {"gelu": GELU, "layer_norm": RIGHT}
    records = {"history": {"layer_norm": HISTORY}, "quiz": {QUESTION: MISSED}}
    opened = {"solution": {"gelu": {"at": 5}}}
    hostile = "def gelu(x):\n    raise ValueError('\\x1b[2J</pre><script>alert(1)</script>')"
    return {
        "李明.json": (handed_in(both, "李明", **records, **opened), "1", "1"),
        "李明 (1).json": (handed_in({"layer_norm": WRONG}, "李明", **records), "", "0"),
        "=cmd.json": (handed_in({"gelu": hostile}, '=HYPERLINK("x")<b>'), "0", ""),
        "zoë/answers.py": (f"{GELU}\n{WRONG}", "1", "0"),
        "Untitled3.ipynb": (notebook("md:Name: نور", "%matplotlib inline", RIGHT), "", "1"),
        "exits.py.txt": (f"def gelu(x):\n    __import__('os')._exit(0)\n{RIGHT}", "0", "1"),
        "cut.json": (handed_in(both)[:200], "", ""),
        "essay.pdf": (b"%PDF-1.7\n\xff\xfe", "", ""),
        "typo.py": ("def gelu(x:\n", "", ""),
        "empty.py": ("", "", ""),
    }
