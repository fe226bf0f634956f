"""A mark is the learner's own, and is the one that the page would give."""

import ast
import re

import pytest

from addnorm.grading.supplied import unrecorded
from addnorm.paths import ROOT
from lessons_py.course.export import as_one_file
from lessons_py.course.registry import exercise_ids
from site_tests.support.answers import accepted_answers, right_answers
from site_tests.support.clutter import cluttered
from site_tests.support.editing import edited
from site_tests.support.grading import (
    GELU,
    RIGHT,
    WRONG,
    checked,
    handed_in,
    marks_of,
    notebook,
    results_of,
)

RELEASED = (ROOT / "site_tests/fixtures/my_transformer-3458404.py.txt").read_text("utf-8")
SOFTMAX = right_answers("softmax")["reference"]


def test_a_download_with_nothing_passed_has_nothing_to_count(sandbox):
    found = checked(sandbox, as_one_file({}))
    assert (found.results, found.supplied) == ([], exercise_ids())


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: edited(text, "\n", "\r\n").encode("utf-8-sig"),
        lambda text: ast.unparse(ast.parse(text)),  # another layout, and no comments
        lambda text: text[text.index("from __future__") :],  # no docstring
        lambda text: notebook(*text.split("\n\n\n")),
    ],
    ids=["as it is", "windows", "reformatted", "headless", "notebook"],
)
@pytest.mark.parametrize("release", ["first", "this"])
def test_only_the_learners_part_of_a_download_counts(sandbox, saved, release):
    text = RELEASED if release == "first" else as_one_file({"gelu": GELU, "softmax": SOFTMAX})
    assert marks_of(sandbox, saved(text)) == {"gelu": True, "softmax": True}


def test_a_supplied_function_counts_once_it_is_rewritten_but_not_for_a_print(sandbox):
    text = as_one_file({})
    looked_at = edited(text, "    shifted = ", "    print(x.shape)  # what is it?\n    shifted = ")
    found = checked(sandbox, f"{looked_at}\n{WRONG}")
    assert [(each.exercise, each.passed) for each in found.results] == [("layer_norm", False)]
    assert found.rewritten == ["layer_norm"]


@pytest.mark.slow
@pytest.mark.parametrize("part", [0, 1])
def test_any_answers_in_a_download_pass_and_the_rest_is_supplied(sandbox, part):
    mine = dict(list(accepted_answers(part).items())[part::2])
    assert marks_of(sandbox, as_one_file(mine)) == dict.fromkeys(mine, True)


@pytest.mark.slow
def test_cells_as_learners_leave_them_pass_as_one_notebook(sandbox):
    """Each cell gives the same names to other things."""
    cells = [cluttered(name, code) for name, code in accepted_answers(2).items()]
    cells = [cell for cell in cells if "from math import *" in cell]  # NumPy's would hide `sum`
    assert len(cells) > 20
    failed = {
        n: r.message for n, r in results_of(sandbox, notebook(*cells)).items() if not r.passed
    }
    assert failed == {}


def test_each_solution_is_on_record_for_the_downloads_that_hold_it():
    assert unrecorded() == [], "Run: .venv/bin/python -m addnorm.grading.supplied"


def test_the_solution_passes_in_a_file_of_ones_own_and_is_pointed_out(sandbox):
    results = results_of(sandbox, f"{SOFTMAX}\n{RIGHT}")
    assert [(r.passed, r.is_solution) for r in results.values()] == [(True, False), (True, True)]


def test_an_import_of_the_reference_is_no_answer(sandbox):
    source = "from lessons_py.transformer import softmax"
    assert marks_of(sandbox, source) == {}
    assert marks_of(sandbox, handed_in({"softmax": source})) == {"softmax": False}


def with_line(line):
    return re.sub(r"(def layer_norm.*\n)", lambda found: f"{found[1]}    {line}\n", RIGHT)


KINDS = [lambda code: code, lambda code: handed_in({"layer_norm": code}), notebook]


@pytest.mark.parametrize("kind", KINDS, ids=["python", "progress", "notebook"])
def test_the_pages_python_and_numpy_are_the_graders(sandbox, kind):
    lines = [
        """assert f"{ {"a": 1}["a"] }{"\\n".join("bc")}" == "1b\\nc\"""",
        "__import__('itertools').batched([1], 1); __import__('math').fma(1, 2, 3); t'{x}'",
        "try: pass\n    except KeyError, ValueError: pass",
        "__import__('fractions'); np.fft.fft(np.sort([1, 2], descending=True))",  # loaded on demand
        "assert np.dtype(int) == np.int32",
    ]
    code = edited(with_line("\n    ".join(lines)), "layer_norm(x,", "layer_norm[T](x: Tensor,")
    (result,) = checked(sandbox, kind(code)).results
    assert result.passed, result.message


@pytest.mark.parametrize("line", ['print(f"{x")', "np.expp(x)", "import torch", "x = = 1"])
def test_what_the_page_fails_is_failed_whatever_the_file_claims(sandbox, line):
    assert marks_of(sandbox, handed_in({"layer_norm": with_line(line)})) == {"layer_norm": False}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("from absent_library import ONE", "It imports absent_library, which the page"),
        ("from torch.nn import ONE", "Use NumPy, as np"),
        ("from matplotlib.pyplot import ONE", "Draw with lines(x, y)"),
        ("ONE = float(open('one.txt').read())", "It needs a file"),
        ("ONE = float(input())", "typed input"),
    ],
)
def test_what_only_the_learners_computer_has_is_named(sandbox, line, said):
    results = results_of(sandbox, f"{line}\n{GELU} * ONE\n{RIGHT}")
    assert [each.passed for each in results.values()] == [None, True]
    assert said in results["gelu"].message


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("print(gelu(np.ones(3)).round(2))", "AttributeError"),
        ("import os; os._exit(0)", "exit or crash"),
        ("import argparse; argparse.ArgumentParser().parse_args(); __file__; exit(0)", None),
    ],
)
def test_a_line_outside_the_answers_is_noted_and_changes_no_mark(sandbox, line, said):
    found = checked(sandbox, f"def gelu(x): pass\n{line}\n{RIGHT}")
    assert [each.passed for each in found.results] == [False, True]
    assert said in found.failure if said else found.failure is None


def test_a_supplied_function_with_other_names_or_more_lines_is_not_counted(sandbox):
    renamed = re.sub(r"\bnp\b", "numpy", as_one_file({}))
    checks = edited(renamed, "    shifted = ", "    assert x.ndim\n    shifted = ")
    assert set(marks_of(sandbox, f"{checks}\ngelu = numpy.vectorize(gelu)").values()) == {None}


def test_an_answer_may_rely_on_its_own_form_of_a_helper(sandbox):
    helper = edited(right_answers("layer_norm")["reference"], "    return ", "    return 'mine', ")
    user = right_answers("add_and_norm")["reference"] + "[1]"
    assert marks_of(sandbox, f"{helper}\n{user}") == {"add_and_norm": True, "layer_norm": False}
