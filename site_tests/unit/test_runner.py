"""The runner on the desktop: hints, caps, and leaving no trace."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.runner.output import MAX_CHARACTERS, MAX_PICTURES, Output
from site_tests.support.expectations import events_of, text_of


def error_of(code):
    return next(event for event in events_of(code) if event["type"] == "error")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("import matplotlib.pyplot as plt", "scatter(x, y)"),
        ("from matplotlib import pyplot", "hist(values)"),
        ("from pylab import *", "image(pixels)"),
        ("import seaborn as sns", "heatmap(x)"),
        ("import jax.numpy as jnp", "value_and_grad"),
        ("import torch_helpers", "NumPy, einops and the standard library"),
    ],
)
def test_an_import_of_an_absent_library_says_what_to_use(code, said):
    assert said in error_of(code)["hint"]


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        (">>> x = 1", "prompt"),
        ("```python\nx = 1", "```"),
        ("!pip install torch", "Shell"),
        ("%matplotlib inline", "Draw with lines(x, y)"),
        ("%pip install -q einops", "needs no installing"),
        ("rearrange(x)", "from einops import rearrange"),
        ("plt.imshow(np.eye(2))", "For imshow, write heatmap(x)"),
        ("fig, ax = plt.subplots()", "For subplots, write nothing"),
        ("plt.xlabel('step')", 'give the plot xlabel="…"'),
        ("matplotlib.pyplot.plot([1])", "For plot, write lines(x, y)"),
        ("torch.zeros(2)", "value_and_grad"),
        ("from lessons_py.precision import in_float32", "from lessons_py alone"),
        ("from lessons_py.training import dates", "from lessons_py alone"),
        ("x = ‘a’", "curly"),
        ("x = 2 − 1", "dash"),
        ("x =\xa01", "invisible"),
        ("if 1:\n\tx = 1\n        y = 2", "Tabs"),
        ("x = 1\n  y = 2", "same column"),
        ("def f()\n    pass", "colon"),
        ("print((1)", "brackets"),
        ("sqrt(2)", "np.sqrt"),
        ("np.ones(2).sum(dim=0)", "axis"),
        ("np.ones(2) ^ 2", "**"),
        ("init_norm(2).gamma", 'p["gamma"]'),
        ("np.ones((2, 3)) @ np.ones((2, 3))", "last axis"),
        ("if np.ones(2): pass", "is not None"),
        ("x = np.eye(2); attention(x, x, x).reshape(4)", "returns a pair"),
        ("B, T, D = np.eye(2).shape", "*batch"),
        ("feed_forward(np.eye(4), init_encoder_block(np.random.default_rng(), 4))", "each part"),
        ("layer_norm(np.eye(2), init_norm(2))", "help(layer_norm)"),
        ("np.ones((2, 3, 4)).reshape(3, 2, 2)", "batch axes"),
    ],
)
def test_a_common_slip_gets_a_plain_hint(code, hint):
    error = error_of(code)
    assert hint in error["hint"]
    assert error["line"] is not None


def test_an_error_inside_a_course_function_points_at_the_learners_call():
    error = error_of("x = 1\nsoftmax('a')")
    assert (error["traceback"], error["line"]) == ("Line 2\n    softmax('a')", 2)


@pytest.mark.parametrize(
    ("change", "probe"),
    [
        ("np.set_printoptions(precision=1)", "np.array([0.123])"),
        ("np.seterr(all='raise')", "np.geterr()"),
        ("import sys; sys.setrecursionlimit(200)", "import sys; sys.getrecursionlimit()"),
        ("del np.sqrt; np.extra = 1", "hasattr(np, 'sqrt'), hasattr(np, 'extra')"),
        ("import builtins; builtins.extra = 1", "import builtins; hasattr(builtins, 'extra')"),
        ("import sys; sys.modules['math'] = None", "import math; math.pi"),
    ],
)
def test_a_run_leaves_no_trace(change, probe):
    before = events_of(probe)
    events_of(change)
    assert events_of(probe) == before


def test_a_module_is_put_back_even_if_the_run_that_changed_it_first_imported_it():
    events_of("import colorsys; colorsys.ONE_THIRD = 0")
    assert text_of(events_of("import colorsys; colorsys.ONE_THIRD > 0")) == "True\n"


def test_pictures_are_capped_but_a_live_plot_is_one_picture():
    kinds = [event["type"] for event in events_of("for _ in range(99): bars([1])")]
    assert kinds == ["plot"] * MAX_PICTURES + ["notice"]
    code = "from lessons_py.display.plots import flush\nfor _ in range(99): lines([1], live=True); flush()"
    assert [event["type"] for event in events_of(code)] == ["plot"] * 99


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("heatmap(np.ones((2, 3, 4)))", "(2, 3, 4)"),
        ("heatmap(np.ones((999, 999)))", "at most 262,144"),
        ("bars([1, 2], labels=['a'])", "needs 2 names"),
        ("lines([])", "something in it"),
    ],
)
def test_a_plot_refuses_what_it_cannot_draw(code, said):
    assert said in error_of(code)["summary"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.text(max_size=9), st.integers(1, 5000)), max_size=8))
def test_output_is_the_start_of_what_was_written_up_to_the_cap(writes):
    events = []
    output = Output(events.append)
    for text, times in writes:
        for _ in range(times):
            output.write(text)
    output.flush()
    whole = "".join(text * times for text, times in writes)
    assert text_of(events) == whole[:MAX_CHARACTERS]
    assert sum(event["type"] == "notice" for event in events) == (len(whole) > MAX_CHARACTERS)
