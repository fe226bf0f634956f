"""One answer has one verdict: in the page, a hand-in, an export, the download, a .py and a notebook."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.course.answer import Answer
from lessons_py.course.export import as_one_file
from lessons_py.course.registry import exercise_ids
from lessons_py.runner.submission import Submission
from site_tests.support.answers import WITH_EINOPS, right_answers, starter, wrong_answers
from site_tests.support.clutter import cluttered
from site_tests.support.editing import edited
from site_tests.support.grading import GELU, RIGHT, WRONG, checked, handed_in, marks_of, notebook

WITH_AXIS = """def softmax(scores, axis=-1):
    e = np.exp(scores - scores.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)"""
ATTENTION = right_answers("attention")["reference"]
ONLY_ATTENTION = {"title": "", "lessons": [], "exercises": ["attention"]}


def verdicts(sandbox, cells, as_one_script=True):
    """For each way in which these cells may be graded, whether each passes."""
    page = {name: Submission(cell, cells).check(name).passed for name, cell in cells.items()}
    passed = {name: cell for name, cell in cells.items() if page[name]}
    drafts = {name: {"code": cell} for name, cell in cells.items()}
    assignment = {"title": "", "lessons": [], "exercises": [*cells]}
    files = {
        "hand-in": handed_in(passed, assignment=assignment, code=drafts),
        "export": handed_in({}, code=drafts),
        "download": as_one_file(cells),
        "notebook": notebook(*cells.values()),
    }
    if as_one_script:
        files["script"] = "\n".join(cells.values())
    return {"page": page} | {way: marks_of(sandbox, file) for way, file in files.items()}


def assert_one_verdict(sandbox, cells, expected, **options):
    found = verdicts(sandbox, cells, **options)
    assert found == dict.fromkeys(found, expected)


def test_an_answer_with_einops_has_one_verdict(sandbox):
    assert_one_verdict(sandbox, WITH_EINOPS, {"multi_head_attention": True})


SLIPS = [
    "{name}, weights = {name}(x)",
    "{name}.calls = 0",
    "print(never_defined)",
    "import numpy as np, torch",
    "NUMBER_TWO = 2\nclass Config:\n    NUMBER_TWO = NUMBER_TWO",
]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_cluttered_answers_have_one_verdict(sandbox, seed):
    """Each cell gives the same names to other things, so a .py gets one cell at a time."""
    rng, cells, expected = random.Random(seed), {}, {}
    for name in rng.sample(
        exercise_ids()[1::2], 4
    ):  # with `from math import *`, as NumPy's hides sum
        expected[name] = rng.random() < 0.7
        options = (right_answers if expected[name] else wrong_answers)(name)
        answer = options[rng.choice([each for each in options if each != "reference"])]
        slips = [each.format(name=name) for each in rng.sample(SLIPS, 2)]
        cells[name] = "\n".join([cluttered(name, answer), *slips])
    assert_one_verdict(sandbox, cells, expected, as_one_script=False)
    assert {name: marks_of(sandbox, cell)[name] for name, cell in cells.items()} == expected


def test_answers_that_share_a_constant_or_are_made_in_other_ways_have_one_verdict(sandbox):
    template = right_answers("chat_template")["reference"]
    cells = {
        "softmax": f"AXIS = -1\ndef make(last):\n    {edited(WITH_AXIS, chr(10), chr(10) + '    ')}"
        "\n    return softmax\nsoftmax = make(AXIS)",
        "attention": f"AXIS = -1\n{edited(ATTENTION, 'softmax(scores)', 'softmax(scores, AXIS)')}"
        "\nattention, weights = attention(q, q, q)",
        "gelu": f"AXIS = -1\n{GELU} * gelu.T\ngelu.T = -AXIS",
        "layer_norm": f"AXIS = -1\nT = 1.0\nclass Config: T = T\n{RIGHT} * Config.T * -AXIS",
        "chat_template": f"import io\n{edited(template, 'def chat_template', 'def text_of')}\n"
        "def chat_template(*args):\n    buffer = io.StringIO()\n"
        "    print(text_of(*args), end='', file=buffer)\n    return buffer.getvalue()",
    }
    assert_one_verdict(sandbox, cells, dict.fromkeys(cells, True))


def test_a_line_that_gives_the_functions_name_away_is_pointed_out(sandbox):
    cell = f"{ATTENTION}\nq = np.eye(2)\nattention, weights = attention(q, q, q)"
    said = f"Line {cell.count(chr(10)) + 1} gives the name attention to something else"
    assert said in Submission(cell).check("attention").message
    assert said in checked(sandbox, cell).results[0].message


@pytest.mark.parametrize(
    "cell",
    [
        "from lessons_py.transformer import layer_norm",
        "right = layer_norm\ndef layer_norm(*args): return right(*args)",
        "def layer_norm(x, g, b): return add_and_norm(x, 0, {'gamma': g, 'beta': b})",
    ],
)
def test_the_courses_own_version_is_no_answer_in_the_page_either(cell):
    assert Submission(cell).check("layer_norm").mistakes == ["own-reference"]
    compares = (
        f"from lessons_py.transformer import layer_norm as right\n{RIGHT}\nright(np.ones(2), 1, 0)"
    )
    assert Submission(compares).check("layer_norm").message.endswith(" cases.")


@pytest.mark.parametrize(
    ("call", "mark"),
    [("scores, -1", True), ("scores=scores, axis=-1", True), ("scores, axis=0", None)],
)
def test_a_file_that_lacks_the_learners_helper_is_not_marked_wrong_for_it(sandbox, call, mark):
    cell = edited(ATTENTION, "softmax(scores)", f"softmax({call})")
    found = checked(sandbox, handed_in({"attention": cell}, assignment=ONLY_ATTENTION))
    assert found.results[0].passed is mark
    assert "own softmax, which this file lacks" in (
        found.notes["attention"] if mark else found.results[0].message
    )
    unclaimed = handed_in({}, code={"attention": {"code": cell}})
    assert marks_of(sandbox, unclaimed) == {"attention": False}  # as in the page


def test_the_solution_is_not_called_the_learners_own(sandbox):
    download = as_one_file({"gelu": GELU, "layer_norm": RIGHT})
    assert "Written by me: layer_norm.\nPassed with the course's solution: gelu.\n" in download
    as_released = edited(download, "# Solution: gelu", "# Mine: gelu")
    for file in (download, as_released, handed_in({"gelu": GELU, "layer_norm": RIGHT})):
        found = checked(sandbox, file)
        assert [each.passed for each in found.results] == [True, True]
        assert found.copied == ["gelu"]


def with_counts(cells, *counts):
    file = json.loads(notebook(*cells))
    for cell, count in zip(file["cells"], counts, strict=True):
        cell["execution_count"] = count
    return json.dumps(file)


@pytest.mark.parametrize(
    ("cells", "counts", "mark", "said"),
    [
        ([RIGHT, starter("layer_norm")], [1, None], True, "was never run"),
        ([RIGHT, starter("layer_norm")], [1, 2], True, "is a copy of the starter"),
        ([RIGHT, "def layer_norm(x:"], [1, None], True, "was never run"),
        ([RIGHT, WRONG], [1, None], True, "was never run"),
        ([RIGHT, WRONG], [1, 2], False, None),
        ([WRONG, RIGHT], [1, None], True, None),
    ],
)
def test_a_leftover_below_the_answer_does_not_count(sandbox, cells, counts, mark, said):
    found = checked(sandbox, with_counts(cells, *counts))
    assert found.results[0].passed is mark
    assert [said in note for note in found.notes.values()] == [True] * bool(said)


def test_an_answer_in_a_markdown_cell_is_pointed_to(sandbox):
    found = checked(sandbox, notebook(RIGHT, f"md:```python\n{GELU}\n```", "md:def layer_norm(x)"))
    assert [note.partition(",")[0] for note in found.notes.values()] == ["gelu is in cell 2"]


TIMED = f"{GELU} * C * len('é\\\\') / 2\n"
EXPORTS = {
    "jupyter": "#!/usr/bin/env python\n# In[1]:\n\nget_ipython().system('pip install torch')\nC = 1\n\n"
    f"# In[2]:\n\nget_ipython().run_cell_magic('time', '', {TIMED!r})\n\n# In[3]:\n\nC = 2\n{RIGHT}\n\n"
    f"# In[ ]:\n\n{WRONG}\n",
    "colab": '"""a.ipynb\n\nAutomatically generated by Colab.\n"""\n\n!pip install torch\nC = 1\n\n'
    "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
    + "".join(f"# {line}\n" for line in TIMED.split("\n"))
    + f'\n"""## Next"""\n\nC = 2\nfiles = !ls\n{RIGHT}\nwhile True: pass\n',
}


@pytest.mark.parametrize("program", EXPORTS)
def test_a_notebook_that_was_exported_as_a_script_is_graded_as_the_notebook(sandbox, program):
    found = checked(sandbox, EXPORTS[program])
    assert ([each.passed for each in found.results], found.failure) == ([True, True], None)


def test_a_library_that_is_imported_and_not_used_is_no_fault(sandbox):
    found = checked(sandbox, f"import numpy as np, torch\n{RIGHT}")
    assert (found.results[0].passed, found.failure) == (True, None)


NAME = st.sampled_from("ABC")
STATEMENT = st.builds(
    str.format,
    st.sampled_from(
        [
            "{0} = [{2}]",
            "{0} = {1} + [{2}]",
            "{0} = {0} + [{2}]",
            "{0}.append({2})",
            "{0}[0] += {2}",
            "if {2} > 4:\n    {0} = [{2}]",
            "for i in range(2):\n    {0} = [i, {2}, *{1}]",
            "def get(): return [{2}, *{0}]",
            "{0} = get()",
            "def fill(): {0}.append({2})\nfill()",
            "def put():\n    global {0}\n    {0} = [{2}]\nput()",
            "class K:\n    {0} = list({0})\n{1} = K.{0}",
            "def gelu(x, kept=tuple({0})): return kept, {1}, get()",
        ]
    ),
    NAME,
    NAME,
    st.integers(0, 9),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(STATEMENT, max_size=10))
def test_an_answer_alone_gives_what_it_gives_in_its_whole_cell(statements):
    start = "A, B, C = [1], [2], [3]\ndef get(): return [0]\ndef gelu(x): return A, get()"
    cell = "\n".join([start, *statements])
    exec(cell, whole := {})
    assert Answer("gelu", cell).define({})["gelu"](0) == whole["gelu"](0)
