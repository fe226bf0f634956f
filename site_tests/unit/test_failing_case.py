"""After a failed Check, the learner can see the failing case and work with it."""

import base64
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.course.registry import exercise_ids
from lessons_py.grading.axes import Axes, are_unlike
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.resizing import at_other_sizes, fresh_cases
from lessons_py.runner.execute import execute
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, text_of

HEADS = """def split(a, heads):
    return a.reshape(*a.shape[:-1], heads, -1).swapaxes(-2, -3)

def multi_head_attention(x, source, p, num_heads, mask=None):
    q = split(x @ p["w_q"] + p["b_q"], num_heads)
    k = split(source @ p["w_k"] + p["b_k"], num_heads)
    v = split(source @ p["w_v"] + p["b_v"], num_heads)
    print("keys", k.shape)
    scores = q @ k.swapaxes(-1, -2) / q.shape[-1] ** 0.5
    fixed = np.ones((4, 3))
    if mask is not None:
        scores = np.where(mask, scores, -np.inf)
    heads = softmax(scores) @ v
    merged = heads.swapaxes(-2, -3).reshape(x.shape)
    return merged @ p["w_o"] + p["b_o"]
"""


def checked(source, exercise="multi_head_attention"):
    return {event["type"]: event for event in events_of(source, "check", exercise)}


def axes_by_line(event):
    return {
        line["line"]: [" ".join(array["axes"]) for array in line["arrays"]]
        for line in event["lines"]
    }


def test_the_verdict_comes_first_and_a_pass_has_nothing_after_it():
    wrong = edited(HEADS, "** 0.5", "** 0.4")
    assert list(checked(wrong)) == ["verdict", "shapes", "case", "diagnosis"]
    assert list(checked(HEADS)) == ["verdict"]


def test_shapes_have_axis_names_only_where_they_are_certain():
    events = checked(
        edited(HEADS, "heads.swapaxes(-2, -3)", "heads.swapaxes(-2, heads.ndim // 4 * 3 - 3)")
    )
    axes = axes_by_line(events["shapes"])
    assert (axes[2], axes[9], axes[15]) == (["B H T d", "B H S d"], ["B H T S"], ["B T D"])
    assert {4, 3} <= set(events["shapes"]["sizes"].values())
    assert axes[10] == ["4 3"]


def test_shapes_and_prints_go_up_to_the_line_that_raised():
    events = checked(edited(HEADS, "k.swapaxes(-1, -2)", "k"))
    assert max(axes_by_line(events["shapes"])) == 7
    assert events["case"]["prints"] == "keys (2, 5, 3)\n"
    assert events["diagnosis"]["suspect_line"] == 9
    assert (
        "  q  (2, 4, 3)\n            ^\n  k  (2, 5, 3)\n         ^\n"
        in events["verdict"]["evidence"]
    )


def test_a_print_that_raises_is_reported_and_a_flood_is_cut():
    wrong = edited(HEADS, "** 0.5", "** 0.4")
    assert "AttributeError" in checked(edited(wrong, "k.shape)", "k.shap)"))["case"]["prints"]
    assert len(checked(edited(wrong, '"keys"', '"keys" * 99999'))["case"]["prints"]) < 5100


def test_a_run_reports_shapes_only_when_asked_and_keeps_each_value_as_it_was():
    code = "a = np.zeros(3)\na += 2\nb, c = a[None], 5\nb @ b"
    assert "shapes" not in [event["type"] for event in events_of(code)]
    events = []
    execute({"action": "run", "cell": "any", "code": code, "shapes": True}, events.append)
    shapes, error = events
    assert axes_by_line(shapes) == {1: ["3"], 2: ["3"], 3: ["1 3"]}
    values = [
        np.frombuffer(base64.b64decode(line["arrays"][0]["values"])) for line in shapes["lines"]
    ]
    assert [each[0] for each in values] == [0, 2, 2]
    assert (error["line"], "matrix product" in error["mismatch"]) == (4, True)


def test_shapes_do_not_get_in_the_way_of_a_gradient():
    code = "def loss(x):\n    y = x * x\n    return y.sum()\nprint(value_and_grad(loss)(np.ones(3))[1])"
    events = []
    execute({"action": "run", "cell": "any", "code": code, "shapes": True}, events.append)
    assert text_of(events) == "[2. 2. 2.]\n"
    assert axes_by_line(events[-1]) == {1: ["3"], 2: ["3"], 3: [""]}


shapes = st.lists(st.sampled_from([1, 2, 3, 12]), min_size=1, max_size=4).map(tuple)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    shapes,
    shapes,
    st.sampled_from(["a + b", "a @ b", "np.where(a > 0, b, 0)", "np.concatenate([a, b])"]),
)
def test_any_shape_error_marks_two_sizes_that_differ(first, second, operation):
    events = events_of(f"a, b = np.ones({first}), np.ones({second})\nc = {operation}")
    for error in (event for event in events if event["type"] == "error"):
        _, *rows, _ = error["mismatch"].split("\n")
        assert len(rows[0]) == len(rows[2])
        marked = [
            [row[: mark.end()].split()[-1].lstrip("(") for mark in re.finditer(r"\^", marks)]
            for row, marks in (rows[:2], rows[2:])
        ]
        assert any(marked)
        assert marked[0] != marked[1]


@pytest.mark.parametrize("exercise", exercise_ids())
def test_every_case_can_be_resized(exercise):
    loaded = load_exercise(exercise)
    if not loaded.axes.declared:
        assert fresh_cases(loaded) == []
        return
    for case in loaded.cases:
        assert are_unlike(loaded.axes.sizes(at_other_sizes(loaded, case).args)), case.about


def test_axes_that_do_not_fit_a_case_are_refused_with_the_cause():
    with pytest.raises(ValueError, match='AXES gives "T D" for an array with 3 axes'):
        Axes(["x"], {"x": "T D"}).sizes((np.ones((2, 3, 4)),))


@pytest.mark.parametrize("exercise", exercise_ids())
def test_the_case_as_code_reproduces_the_failure_and_then_the_mend(exercise):
    source = list(wrong_answers(exercise).values())[-1]
    events = checked(source, exercise)
    compare = (
        "\nfrom lessons_py.grading.comparison import same_value, Tolerance"
        "\nprint('SAME', same_value(result, expected, Tolerance(1e-6, True)))"
    )
    code = events["case"]["code"] + compare
    if "raises" not in events["verdict"]["evidence"] and "input" not in events["verdict"]["title"]:
        assert "SAME True" not in text_of(events_of(code))
    mended = edited(
        code, "\n# The inputs", f"\n{exercise} = bind(yours=False).{exercise}\n# The inputs"
    )
    assert "SAME True" in text_of(events_of(mended))


def test_the_case_has_a_batch_and_a_mask_only_if_the_failure_needs_them():
    def sizes(source):
        return checked(source)["shapes"]["sizes"]

    assert sizes(edited(HEADS, "** 0.5", "** 0.4")) == {"T": 4, "S": 5, "D": 6, "H": 2, "d": 3}
    assert "B" in sizes(edited(HEADS, "heads.swapaxes(-2, -3)", "heads.swapaxes(0, 1)"))
    assert "mask =" in checked(edited(HEADS, "-np.inf", "0"))["verdict"]["evidence"]


def test_a_check_that_changed_numpy_does_not_spoil_the_next():
    right = right_answers("gelu")["reference"]
    for cache_is_filled_with in (f"np.pi = 3\n{right}", right):
        events_of("np.e = 2")  # so that nothing is left from another test
        events_of(cache_is_filled_with, "check", "gelu")
        assert checked(right, "gelu")["verdict"]["passed"]
