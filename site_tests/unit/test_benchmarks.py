"""No test runs the benchmarks, so see at least that what they import has not moved."""

import ast

import pytest

from addnorm.paths import ROOT

FILES = [*ROOT.glob("site_tests/bench/*.py"), *ROOT.glob("site_tests/in_page/*workloads.py")]


@pytest.mark.parametrize("file", sorted(FILES), ids=lambda file: file.name)
def test_every_import_works_even_inside_a_function(file):
    nodes = ast.walk(ast.parse(file.read_text("utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    exec(compile(ast.Module(imports, []), file, "exec"), {})
