"""A cell imports the learner's own .py files."""

import sys

import pytest

from lessons_py.course.export import as_one_file
from site_tests.support.answers import WITH_EINOPS, right_answers
from site_tests.support.expectations import events_of, one_page_visit, text_of


@pytest.fixture
def run(tmp_path):
    """run(code, helpers="…") writes helpers.py first, and returns the events."""

    def run(code, request=None, **modules):
        for name, source in modules.items():
            data = source if isinstance(source, bytes) else source.encode()
            (tmp_path / f"{name}.py").write_bytes(data)
        return events_of(code, files=tmp_path, **request or {})

    return run


def only(kind, events):
    [found] = [event for event in events if event["type"] == kind]
    return found


def test_each_run_imports_the_file_as_it_is_and_leaves_nothing(run):
    use = "import helpers\nhelpers.seen.append(1)\nprint(helpers.seen, np.pi > 3)"
    assert text_of(run(f"files.save('helpers.py', 'seen = []')\n{use}")) == "[1] True\n"
    assert text_of(run(use, helpers="seen = [0]\nnp.pi = 0")) == "[0, 1] False\n"
    assert text_of(run(use, helpers="seen = [2]")) == "[2, 1] True\n"
    assert "helpers" not in sys.modules
    assert (
        "If helpers.py is a file"
        in only("error", run(f"files.delete('helpers.py')\n{use}"))["hint"]
    )


def test_a_module_has_a_cells_names_and_exports_only_its_own(run):
    helpers = "from other import two\ndef show():\n    print(softmax(np.ones(two)))\n    bars([1])"
    code = "image = attention = 7\nfrom helpers import *\nshow()\nprint(image, attention)"
    answers = {"softmax": right_answers("softmax")["reference"]}
    events = run(code, {"answers": answers}, helpers=helpers, other="two = 2")
    assert text_of(events) == "[0.5 0.5]\n7 7\n"
    assert only("plot", events) and only("used", events)["functions"] == {"softmax": True}


@pytest.mark.parametrize("inside", ["pass", "import numpy as np"])
def test_a_gradient_passes_through_a_module(run, inside):
    helpers = (
        f"def f(x):\n    {inside}\n    y = np.zeros(2)\n    y[0] = x[0] ** 2\n    return y.sum()"
    )
    code = "import helpers\nprint(value_and_grad(helpers.f)(np.array([3.0]))[1])"
    assert text_of(run(code, helpers=helpers)) == "[6.]\n"


@pytest.mark.parametrize("saved", [b"%s\n%s\n", b"\xef\xbb\xbf%s\r\n%s\r\n", b"%s\r%s"])
def test_a_traceback_names_the_file_and_line_however_it_was_saved(run, saved):
    helpers = saved % (b"def f():", "    return 'é' + 1".encode())
    error = only("error", run("import helpers\nhelpers.f()", helpers=helpers))
    assert error["traceback"].endswith("Line 2 of your helpers.py, in f\n    return 'é' + 1")
    assert (error["line"], error["answers"]) == (2, [])


def test_a_file_that_is_not_python_in_utf8_is_named(run):
    error = only("error", run("import helpers", helpers="x = 1\ndef f()"))
    assert "Line 2 of your helpers.py" in error["traceback"] and "colon" in error["hint"]
    error = only("error", run("import helpers", helpers="x = 1".encode("utf-16")))
    assert "helpers.py is not plain text in UTF-8" in error["summary"]


@pytest.mark.parametrize("name", ["numpy", "random", "colorsys", "einops"])
def test_a_file_with_a_librarys_name_is_never_run_and_the_learner_is_told(run, name):
    events = run(f"import math, {name}\nprint(softmax(np.ones(1)))", **{name: "1 / 0"})
    assert text_of(events) == "[1.]\n"
    assert f"Your file {name}.py cannot be imported" in only("notice", events)["text"]
    assert [event["type"] for event in run("x = np.random.default_rng()")] == []


@pytest.mark.parametrize(
    "code",
    [
        "import helpers\nprint(remember(lambda: print('made') or helpers.N))",
        "def make():\n    import helpers\n    return print('made') or helpers.N\nprint(remember(make))",
    ],
)
def test_remember_notices_a_changed_module_and_no_other_file(code):
    run = one_page_visit()
    run("files.save('helpers.py', 'from other import N'); files.save('other.py', 'N = 1')", {})
    assert run(code, {})[0] == "made\n1\n"
    run("files.save('notes.py', '')", {})
    assert run(code, {})[0] == "1\n"
    run("files.save('other.py', 'N = 2')", {})
    assert run(code, {})[0] == "made\n2\n"


def test_the_downloaded_transformer_imports(run):
    code = "import my_transformer\nmy_transformer._demo()"
    assert "give logits of shape (1, 3, 20)" in text_of(
        run(code, my_transformer=as_one_file(WITH_EINOPS))
    )


@pytest.mark.parametrize(
    "answer",
    [
        "from helpers import f\ndef softmax(x):\n    return f(x)",
        "def softmax(x):\n    import helpers\n    return helpers.f(x)",
    ],
)
def test_check_says_why_an_answer_cannot_import_a_file(run, answer):
    events = run(answer, {"action": "check", "cell": "softmax"}, helpers="f = softmax")
    last = [event for event in events if "passed" in event][-1]
    assert not last["passed"]
    assert "It reads none of your files, because" in last["why"]


def test_an_import_with_the_files_ending_is_told_to_drop_it(run):
    assert "ending: import helpers" in str(only("error", run("import helpers.py", helpers="")))
