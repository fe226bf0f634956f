"""A mark is the learner's own, and is the one that the page would give."""

import ast
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addnorm.grading.fstrings import for_older_python
from addnorm.grading.results import CannotGrade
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


def test_a_download_with_nothing_passed_has_nothing_to_count(worker):
    found = checked(worker, as_one_file({}))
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
def test_only_the_learners_part_of_a_download_counts(worker, saved, release):
    text = RELEASED if release == "first" else as_one_file({"gelu": GELU, "softmax": SOFTMAX})
    assert marks_of(worker, saved(text)) == {"gelu": True, "softmax": True}


def test_a_supplied_function_counts_once_it_is_rewritten_but_not_for_a_print(worker):
    text = as_one_file({})
    looked_at = edited(text, "    shifted = ", "    print(x.shape)  # what is it?\n    shifted = ")
    found = checked(worker, f"{looked_at}\n{WRONG}")
    assert [(each.exercise, each.passed) for each in found.results] == [("layer_norm", False)]
    assert found.rewritten == ["layer_norm"]


@pytest.mark.slow
@pytest.mark.parametrize("part", [0, 1])
def test_any_answers_in_a_download_pass_and_the_rest_is_supplied(worker, part):
    mine = dict(list(accepted_answers(part).items())[part::2])
    assert marks_of(worker, as_one_file(mine)) == dict.fromkeys(mine, True)


@pytest.mark.slow
def test_cells_as_learners_leave_them_pass_as_one_notebook(worker):
    """Each cell gives the same names to other things."""
    cells = [cluttered(name, code) for name, code in accepted_answers(2).items()]
    cells = [cell for cell in cells if "from math import *" in cell]  # NumPy's would hide `sum`
    assert len(cells) > 20
    failed = {n: r.message for n, r in results_of(worker, notebook(*cells)).items() if not r.passed}
    assert failed == {}


def test_each_solution_is_on_record_for_the_downloads_that_hold_it():
    assert unrecorded() == [], "Run: .venv/bin/python -m addnorm.grading.supplied"


def test_the_solution_passes_in_a_file_of_ones_own_and_is_pointed_out(worker):
    results = results_of(worker, f"{SOFTMAX}\n{RIGHT}")
    assert [(r.passed, r.is_solution) for r in results.values()] == [(True, False), (True, True)]


def test_an_import_of_the_reference_is_no_answer(worker):
    source = "from lessons_py.transformer import softmax"
    assert marks_of(worker, source) == {}
    assert marks_of(worker, handed_in({"softmax": source})) == {"softmax": None}


def with_line(line):
    return re.sub(r"(def layer_norm.*\n)", lambda found: f"{found[1]}    {line}\n", RIGHT)


KINDS = [lambda code: code, lambda code: handed_in({"layer_norm": code}), notebook]


@pytest.mark.parametrize("kind", KINDS, ids=["python", "progress", "notebook"])
def test_what_the_page_passes_is_never_marked_wrong(worker, kind):
    nested = with_line("""assert f"{ {"a": 1}["a"] }{"\\n".join("bc")}" == "1b\\nc\"""")
    annotated = edited(RIGHT, "layer_norm(x,", "layer_norm(x: Tensor,")
    for code in (nested, annotated):
        assert marks_of(worker, kind(code)) == {"layer_norm": True}
    for code, since in {
        with_line("__import__('itertools').batched([1], 1)"): (3, 12),
        f"from math import fma\n{with_line('fma(1, 2, 3)')}": (3, 13),
        edited(RIGHT, "layer_norm(", "layer_norm[T]("): (3, 12),
        with_line("try: pass\n    except KeyError, ValueError: pass"): (3, 14),
        with_line("t'{x}'"): (3, 14),
        with_line("map(max, [1], [2], strict=True)"): (3, 14),
    }.items():
        try:
            (result,) = checked(worker, kind(code)).results
            passed, said = result.passed, result.message
        except CannotGrade as error:
            passed, said = None, str(error)
        if sys.version_info >= since:
            assert passed is True
        else:
            assert passed is None
            assert "Install addnorm in Python 3.14" in said


@pytest.mark.parametrize("line", ['print(f"{x")', "np.expp(x)", "import torch", "x = = 1"])
def test_what_the_page_fails_is_failed_whatever_the_file_claims(worker, line):
    assert marks_of(worker, handed_in({"layer_norm": with_line(line)})) == {"layer_norm": False}


def test_a_failure_keeps_its_line_below_a_newer_f_string(worker):
    source = f'note = f"{{\n"a" # why\n}}"\n{with_line("x.nope")}'
    line = source.split("\n").index("    x.nope") + 1
    assert f"Line {line}" in results_of(worker, source)["layer_norm"].message


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("from absent_library import ONE", "It imports absent_library, which is not installed"),
        ("ONE = float(open('one.txt').read())", "It needs a file"),
        ("ONE = float(input())", "typed input"),
    ],
)
def test_what_only_the_learners_computer_has_is_named(worker, line, said):
    results = results_of(worker, f"{line}\n{GELU} * ONE\n{RIGHT}")
    assert [each.passed for each in results.values()] == [None, True]
    assert said in results["gelu"].message


def test_an_answer_may_import_a_helper_from_a_path_that_its_file_adds(worker, tmp_path):
    (tmp_path / "mine.py").write_text("ONE = 1")
    source = f"import sys\nsys.path.append({str(tmp_path)!r})\nfrom mine import ONE\n{GELU} * ONE"
    assert marks_of(worker, source) == {"gelu": True}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("print(gelu(np.ones(3)).round(2))", "AttributeError"),
        ("import os; os._exit(0)", "exit or crash"),
        ("import argparse; argparse.ArgumentParser().parse_args(); __file__; exit(0)", None),
    ],
)
def test_a_line_outside_the_answers_is_noted_and_changes_no_mark(worker, line, said):
    found = checked(worker, f"def gelu(x): pass\n{line}\n{RIGHT}")
    assert [each.passed for each in found.results] == [False, True]
    assert said in found.failure if said else found.failure is None


def test_a_supplied_function_with_other_names_or_more_lines_is_not_counted(worker):
    renamed = re.sub(r"\bnp\b", "numpy", as_one_file({}))
    checks = edited(renamed, "    shifted = ", "    assert x.ndim\n    shifted = ")
    assert set(marks_of(worker, f"{checks}\ngelu = numpy.vectorize(gelu)").values()) == {None}


def test_newer_syntax_in_a_helper_does_not_fail_its_caller(worker):
    softmax = "def softmax[T](x, axis=-1):\n    e = np.exp(x - x.max(axis, keepdims=True))\n    return e / e.sum(axis, keepdims=True)"
    attention = re.sub(
        r"softmax\((\w+)\)", r"softmax(\1, axis=-1)", right_answers("attention")["reference"]
    )
    expected = True if sys.version_info >= (3, 12) else None
    marks = marks_of(worker, handed_in({"softmax": softmax, "attention": attention}))
    assert marks == {"attention": expected, "softmax": expected}
    helper = notebook("def same[T](x: T): return x", f"{GELU} * same(1)")
    assert marks_of(worker, helper) == {"gelu": expected}


def test_an_answer_may_rely_on_its_own_form_of_a_helper(worker):
    source = "def layer_norm(x, gamma, beta):\n    return [__import__('lessons_py.transformer').transformer.layer_norm(x, gamma, beta)]"
    user = right_answers("add_and_norm")["reference"] + "[0]"
    assert marks_of(worker, f"{source}\n{user}") == {"add_and_norm": True, "layer_norm": False}


@pytest.mark.parametrize(
    ("newer", "value"),
    [
        ('f"{p["w"]!r:>{p["n"]}}"', "  'é'"),
        ('f"{p["n"] = }, {p["w"]=}, {p["n"]=:03}"', 'p["n"] = 5, p["w"]=\'é\', p["n"]=005'),
        ('"{a}" f"{{{p["n"]}}}" \'}\'', "{a}{5}}"),
        ('(f"{p["n"]}"  # one\n "{}").upper()', "5{}"),
        ('rf"\\{p["n"]}\\N{p["n"]}"', "\\5\\N5"),
        ('f"\\N{DEGREE SIGN}{p["n"] != 4}{p["w"][0:1]}"', "°Trueé"),
        ('f"{f"{f"{p["n"]:.1f}"}"}"', "5.0"),
        ('f"{"a"!r }"', "'a'"),
        ('f"{(lambda: "}")()}{"#"}"', "}#"),
    ],
)
def test_a_restated_f_string_has_its_value(newer, value):
    older = for_older_python(newer)
    assert eval(older, {"p": {"w": "é", "n": 5}}) == value
    assert older.count("\n") == newer.count("\n")


@given(st.text("""f r"'{}[]():!=#\\\nx""", max_size=20))
@settings(max_examples=1000, derandomize=True, deadline=None)
@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning")
def test_code_that_runs_here_is_never_restated(source):
    older = for_older_python(source)
    try:
        ast.parse(source)
    except SyntaxError:
        return
    assert older == source
