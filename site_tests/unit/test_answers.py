"""What a passed answer is: which lines of its cell go with it, and how it behaves in other cells."""

import ast
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py import transformer
from lessons_py.course.answer import Answer
from lessons_py.course.binding import link
from lessons_py.course.debugging import without_debugging
from lessons_py.course.export import as_one_file
from lessons_py.runner.submission import Submission
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, text_of
from site_tests.support.grading import results_of
from site_tests.support.progress import progress

WITH_AXIS = """def softmax(scores, axis=-1):
    e = np.exp(scores - scores.max(axis, keepdims=True))
    return e / e.sum(axis, keepdims=True)"""
USES_AXIS = edited(
    right_answers("attention")["reference"], "softmax(scores)", "softmax(scores, axis=-1)"
)
X = np.arange(6.0).reshape(2, 3) ** 2


def event(kind, code, **request):
    (found,) = [each for each in events_of(code, **request) if each["type"] == kind]
    return found


def downloaded(answers):
    exec(as_one_file(answers), file := {})
    return file


@pytest.mark.parametrize(
    "setup",
    [
        "T = [7]",
        "T = [1]; unused = 1 / 0; T = [7]",
        "T = []\nT.append(7)",
        "T = [0]\nT[0] += 7",
        "T = np.zeros(1)\nnp.add(T, 7, out=T)",
        "T = np.zeros(1)\nnp.copyto(T, 7)",
        "T = np.zeros((1, 1))\nfor row in T:\n    row[0] = 7",
        "T = np.zeros(1)\nview = T[:1]\nview[0] = 7",
        "T = []\n[T.append(i) for i in [7]]",
        "T = [0]\ndef fill(n, table): table[0] = n\nfill(7, T)",
        "T = [0]\ndef fill(): T[0] = 7\ndef start(): fill()\nstart()",
        "def start():\n    global T\n    T = [7]\nstart()",
        "class Settings: pass\nS = Settings()\nS.n = 7\nT = [S.n]",
        "try:\n    from nowhere import T\nexcept ImportError:\n    T = [7]",
        "from math import *\nT = [sqrt(49)]",
        "from __future__ import annotations\ndef make() -> Unknown: return [7]\nT = make()",
        "T = [slider('é', 0, 9, 7)]",
        "T = remember(lambda: [choice('c', [7, 8])])",
        "T = [len('''a\nb\nc''') + 2]",
        "T = [0]\nSAME = T\nT[0] = 7\nT = SAME",
        "T = [1]\ndef get(): return T\nT = [7]\nfirst = get()\nT = [2]\nT = first",
        "N = 7\nclass Config:\n    N = N\nT = [Config.N]",
        "import math, nowhere\nT = [math.sqrt(49)]",
        "import io\nB = io.StringIO()\nprint(7, file=B)\nT = [int(B.getvalue())]",
        "T = [7]\nif __name__ == '__main__':\n    T = [8]",
        "from lessons_py import split_heads as cut\nT = [cut(np.ones((1, 7)), 1).size]",
        "from lessons_py.transformer import relu as r\nT = [r(7)]",
        "T = [7 + layer_norm(np.ones(2), 1, 0)[0] * feed_forward(np.eye(1), init_feed_forward(np.random.default_rng(), 1)).size]",
    ],
)
def test_what_the_function_needs_goes_with_it_and_the_rest_does_not(setup):
    cell = f"{setup}\ndef gelu(x):\n    return T[0]\ny = gelu(1) / 0\nraise SystemExit"
    assert link({"gelu": cell}).gelu(0) == 7
    rival = "T = [1]\ndef softmax(x):\n    return T[0]"
    for answers in ({"gelu": cell}, {"gelu": cell, "softmax": rival}):
        assert downloaded(answers)["gelu"](0) == 7
    assert (
        downloaded(
            {"gelu": edited(rival, "softmax", "gelu"), "softmax": edited(cell, "gelu", "softmax")}
        )["softmax"](0)
        == 7
    )


def test_an_answer_that_reaches_its_cell_by_stealth_is_told_so():
    cell = "globals()['c'] = 0.044715\n" + edited(
        right_answers("gelu")["reference"], "0.044715", "c"
    )
    assert "works only with the rest" in Submission(cell).check("gelu").title


LINES = [
    "print(x)",
    "print(x,\n{indent}      'é')  # a comment",
    "x += 1; print('é'); x += 2",
    "if x: heatmap(x); print(x)",
    "if x:\n{indent}    print(1)\n{indent}    bars(2)\n{indent}else:\n{indent}    x -= 1",
    "for _ in 'ab':\n{indent}    print('''\nx''')",
    "print(y := x); x += y",
    "x *= 2",
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=5), st.sampled_from(["\t", "  "]))
def test_removing_debugging_keeps_every_line_number_and_the_result(lines, indent):
    source = "\n".join(
        ["def f(x):", *(indent + line.format(indent=indent) for line in lines), f"{indent}return x"]
    )
    results, calls = [], []
    for text in (source, without_debugging(source)):
        exec(text, scope := dict.fromkeys(["print", "heatmap", "bars"], lambda *_: calls.append(1)))
        calls.clear()
        results.append((scope["f"](3), ast.parse(text).body[0].end_lineno))
    assert results[0] == results[1]
    assert len(calls) == lines.count("print(y := x); x += y")


def test_a_function_of_the_learners_own_is_no_debugging_line():
    cell = "def draw(a): a.append(1)\ndef gelu(x):\n    draw(x)\n    return x"
    assert link({"gelu": cell}).gelu([]) == [1]


@pytest.mark.filterwarnings("ignore:3")
def test_an_answer_prints_nothing_by_any_means_but_a_function_given_to_it_does():
    noise = "    import pprint, sys, warnings\n    pprint.pp(1); sys.stdout.write('2'); warnings.warn('3'); list(map(print, '4'))\n    ids = prompt"
    answers = {
        "greedy_decode": edited(
            right_answers("greedy_decode")["reference"], "    ids = prompt", noise
        )
    }
    code = "_ = greedy_decode(lambda ids: print('mine') or np.eye(2), np.array([0]), 2)"
    assert text_of(events_of(code, answers=answers)) == "mine\nmine\n"


@pytest.mark.parametrize(
    "lines",
    [
        "import numpy as np; scores = np.asarray(scores)",
        "import numpy; scores = numpy.array(scores, dtype=numpy.float64)",
        "from numpy import zeros; z = zeros(2); z += scores; scores = z",
        "np.testing.assert_allclose(scores.sum(), 0); np.testing.assert_array_equal(scores, scores)",
        "np.testing.assert_almost_equal(scores.sum(), 0); np.testing.assert_array_less(scores, 1)",
        "scores = np.double(scores)",
        "import math, numpy.linalg as la; scores = scores + 0 * math.exp(la.norm(scores))",
    ],
)
def test_an_answer_that_imports_converts_or_asserts_inside_its_function_trains(lines):
    answers = {"softmax": edited(WITH_AXIS, "    e =", f"    {lines}\n    e =")}
    code = "print(value_and_grad(lambda x: softmax(x)[0])(np.zeros(2))[1], softmax(np.zeros(2)))"
    assert text_of(events_of(code, answers=answers)) == "[ 0.25 -0.25] [0.5 0.5]\n"


def test_a_print_that_has_no_gradient_does_not_stop_training():
    answers = {"softmax": edited(WITH_AXIS, "    e =", "    print(np.median(scores))\n    e =")}
    code = "print(value_and_grad(lambda x: softmax(x)[0])(np.zeros(2))[1])"
    assert text_of(events_of(code, answers=answers)) == "[ 0.25 -0.25]\n"


@pytest.mark.parametrize(
    "call",
    ["softmax(X, axis=0)", "softmax(X, 0)", "softmax(x=X, axis=0)", "softmax(scores=X, axis=0)"],
)
def test_an_answers_own_parameters_can_be_used_in_later_cells_and_in_the_download(call):
    answers = {"softmax": WITH_AXIS}
    for names in (
        vars(link(answers)),
        vars(link(answers, set_aside=["softmax"])),
        downloaded(answers),
    ):
        np.testing.assert_allclose(eval(call, names | {"X": X}), transformer.softmax(X.T).T)


def test_a_renamed_parameter_and_a_skipped_default_go_together():
    cell = "def adam_step(w, g, m, v, t, lr, b1=0.9, b2=0.98, epsilon=1e-9): return b1, b2, epsilon"
    for step in (link({"adam_step": cell}).adam_step, downloaded({"adam_step": cell})["adam_step"]):
        assert step(*range(6), beta2=2, epsilon=3) == (0.9, 2, 3)


def test_check_lets_an_answer_use_a_keyword_of_an_earlier_answer(sandbox):
    check = {"action": "check", "cell": "attention"}
    assert event("verdict", USES_AXIS, **check, answers={"softmax": WITH_AXIS})["passed"]
    assert "no parameter named axis" in event("verdict", USES_AXIS, **check)["why"]

    passes = {"softmax": {"code": WITH_AXIS}, "attention": {"code": USES_AXIS}}
    verdict = results_of(sandbox, progress(**{"pass": passes}))["attention"]
    assert verdict.passed, verdict.message


def test_check_still_uses_the_reference_for_an_ordinary_call():
    wrong = {"softmax": "def softmax(x): return x"}
    assert Submission(right_answers("attention")["reference"], wrong).check("attention").passed


def test_a_line_that_tries_a_model_that_is_not_here_costs_no_pass_and_no_note(monkeypatch):
    monkeypatch.delenv("ADDNORM_MODEL_FILE")
    cell = right_answers("mean_pool")["reference"] + "\nminilm.embed(['a'])"
    verdict = Submission(cell).check("mean_pool")
    assert (verdict.passed, verdict.notes) == (True, [])
    assert event("model-needed", cell)["model"] == "minilm"
    verdict = Submission(edited(cell, "minilm", "typo")).check("mean_pool")
    line = cell.count("\n") + 1
    assert verdict.passed
    assert f"the code around it stops at line {line}, with NameError" in verdict.notes[0]


def test_an_answer_may_call_a_later_part_that_calls_it_back():
    cell = """def layer_norm(x, gamma, beta, eps=1e-5):
    return add_and_norm(x, 0, {"gamma": gamma, "beta": beta}) + 1"""
    answers = {"layer_norm": cell, "add_and_norm": right_answers("add_and_norm")["reference"]}
    for names in (vars(link(answers)), downloaded(answers)):
        np.testing.assert_allclose(names["layer_norm"](X, 2, 3), transformer.layer_norm(X, 2, 4))


def test_one_answers_import_does_not_replace_a_builtin_of_another():
    file = downloaded(
        {
            "gelu": "from numpy import max\ndef gelu(x): return max(x)",
            "softmax": "def softmax(x): return max(x, 0)",
        }
    )
    assert (file["gelu"]([1, 2]), file["softmax"](-1)) == (2, 0)


@pytest.mark.parametrize("action", ["run", "check", "export"])
def test_the_pass_of_an_exercise_that_the_course_no_longer_has_is_ignored(action):
    request = {"action": action, "cell": "softmax", "code": WITH_AXIS + "\nprint(relu(1))"}
    answers = {"withdrawn": "def withdrawn(): pass", "relu": "def relu(x): return 5"}
    assert json.dumps(events_of(**request, answers=answers)) == json.dumps(events_of(**request))


BROKEN = {
    "softmax": "# mine\ndef softmax(x):\n    return x.wrong",
    "attention": right_answers("attention")["reference"],
}


def test_an_error_in_an_answer_says_whose_it_is_and_the_reference_can_stand_in():
    code = "x = np.eye(2)\nprint(attention(x, x, x)[0].shape)"
    error = event("error", code, answers=BROKEN)
    assert [each["exercise"] for each in error["answers"]] == ["softmax", "attention"]
    assert (error["answers"][0]["line"], error["line"]) == (3, 2)
    assert "Line 3 of your softmax\n    return x.wrong" in error["traceback"]

    events = events_of(code, answers=BROKEN, set_aside=["softmax"])
    assert text_of(events) == "(2, 2)\n"
    assert events[-1]["functions"] == {"attention": True, "softmax": False}


def test_an_error_in_the_cells_own_function_blames_no_answer():
    answers = {"greedy_decode": right_answers("greedy_decode")["reference"]}
    code = "greedy_decode(lambda ids: 1 / 0, np.array([0]), 1)"
    assert event("error", code, answers=answers)["answers"] == []


def test_an_answer_that_no_longer_parses_is_blamed_and_stops_no_other_cell():
    answers = {"softmax": "def softmax(x:\n"}
    assert event("error", "softmax(1)", answers=answers)["answers"][0]["exercise"] == "softmax"
    assert text_of(events_of("print(relu(1))", answers=answers)) == "1\n"


def test_a_kept_result_is_made_again_when_the_reference_stands_in():
    request = {
        "code": "print(remember(lambda: gelu(0)))",
        "answers": {"gelu": "gelu = lambda x: 5"},
    }
    kept = event("remember", **request)
    memory = {kept["key"]: kept["value"]}
    assert text_of(events_of(**request, memory=memory, set_aside=["gelu"])) == "0.0\n"


def test_a_cell_with_windows_line_ends_gives_the_same_statements():
    cell = "C = 1\ndef gelu(x):\n    print(x)\n    return C\n"
    texts = [
        [s.text for s in Answer("gelu", each).statements()]
        for each in (cell, edited(cell, "\n", "\r\n"))
    ]
    assert texts[0] == texts[1] == ["C = 1", "def gelu(x):\n    # print(x)\n    return C"]
