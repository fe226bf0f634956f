"""Shared code names no model and no block, so that adding one means adding a folder."""

import ast
import re

import pytest

from addnorm.paths import LESSONS_PY, ROOT
from lessons_py.course.registry import references
from lessons_py.models import all_models

SHARED = ("base", "course", "display", "numerics", "grading", "runner", "tracing", "training")


def test_the_build_the_page_and_the_runner_name_no_model():
    folders = [ROOT / "addnorm", ROOT / "web", *(LESSONS_PY / name for name in SHARED)]
    files = [file for folder in folders for file in folder.rglob("*")]
    words = [word for name, m in all_models().items() for word in (name, m.title, m.variable)]
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, words))})\b", re.IGNORECASE)
    naming = [
        file.name
        for file in [*files, *LESSONS_PY.glob("models/*.py")]
        if file.suffix in (".py", ".ts", ".mjs", ".html")
        and pattern.search(file.read_text("utf-8"))
    ]
    assert naming == []


@pytest.mark.parametrize("folder", ["tracing", "grading", "grading/kinds"])
def test_the_tracer_and_the_grader_name_no_function_of_the_course(folder):
    files = sorted((LESSONS_PY / folder).glob("*.py"))
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    texts = {value for node in nodes for _, value in ast.iter_fields(node) if type(value) is str}
    assert "np" in texts
    assert texts & references().keys() == set()
