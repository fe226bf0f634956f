"""scatter, hist and image: what they accept and refuse, and variables that have their names."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lessons_py.base import events
from lessons_py.course.export import as_one_file
from lessons_py.display import plot_name_hints, plots
from lessons_py.runner.submission import Submission
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, plot_of, text_of, unpack


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("scatter([[1, 3], [2, 4]], 'T', 'a')", "scatter([1, 2], [3, 4], title='T', xlabel='a')"),
        ("scatter(zip([1, 2], [3, 4]))", "scatter(range(1, 3), (3, 4))"),
        ("scatter([1], [3], 'T')", "scatter([1], [3], title='T')"),
        ("scatter([1], [3], ['a'], 'T')", "scatter([1], [3], labels=['a'], title='T')"),
        ("scatter(np.eye(2), ['a', 'b'], 'T')", "scatter([1, 0], [0, 1], labels='ab', title='T')"),
        ("scatter({'a': (1, 3), 'b': np.ones(2)})", "scatter([1, 1], [3, 1], labels='ab')"),
        ("scatter({'a': np.eye(2), 'b': [[5, 6]]})", "scatter([1, 0, 5], [0, 1, 6], c=[*'aab'])"),
        ("scatter([1], {'a': [2], 'b': [3]})", "scatter([1, 1], [2, 3], groups=['a', 'b'])"),
        ("hist([1, 2], 'T', 'a')", "hist([1, 2], title='T', xlabel='a')"),
        ("hist([0, 2], 2, 'T')", "hist([0, 2], bins=[0, 1, 2], title='T')"),
        ("hist([1], 2, range=(0, 2))", "hist([1], range(3))"),
        ("hist(np.eye(2))", "hist([0, 0, 1, 1], [-0.5, 0.5, 1.5])"),
        ("hist([[1], [2, 3]], 'auto')", "hist({'series 0': [1], 'series 1': [2, 3]})"),
        ("image(np.eye(2)[..., None], cmap='gray')", "image([[True, False], [False, True]])"),
        ("image({'a': np.eye(2), 'b': np.eye(2)})", "image([np.eye(2)] * 2, labels='ab')"),
        ("image(np.ones((2, 5, 4, 4, 3)))", "image(np.ones((10, 4, 4, 3)), columns=5)"),
        ("image(np.ones((2, 8, 8)))", "image([np.ones((8, 8))] * 2)"),
    ],
)
def test_each_way_to_call_draws_what_was_meant(typed, meant):
    assert plot_of(typed) == plot_of(meant)


def test_numbered_groups_come_in_order_and_each_point_keeps_its_own():
    plot = plot_of("scatter([1, 2, 3], [4, 5, 6], c=np.array([10, -1, 2]))")
    assert (plot["groups"], plot["group_of"]) == (["-1", "2", "10"], [2, 0, 1])
    assert (unpack(plot["x"]).tolist(), unpack(plot["y"]).tolist()) == ([1, 2, 3], [4, 5, 6])


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("scatter([1, 2], [3])", "x has 2 values, but y has 1"),
        ("scatter(np.ones((5, 64)))", "pick two columns"),
        ("scatter([], [])", "with something in it"),
        ("scatter({})", "the shape (0,)"),
        ("scatter([1], [2], s=9)", "has no option 's'"),
        ("scatter([1], [2], c='red')", "its own colours"),
        ("scatter([1], [2], ['a', 'b'])", "labels needs 1 names"),
        ("scatter(range(17), range(17), c=range(17))", "at most 16 groups"),
        ("scatter(np.ones((10_001, 2)))", "at most 10,000"),
        ("scatter(dict.fromkeys('ab', np.ones((5001, 2))))", "at most 10,000"),
        ("hist([])", "with something in it"),
        ("hist(['a'])", "needs numbers"),
        ("hist([1], 201)", "from 1 to 200"),
        ("hist([1], bins='fd')", "from 1 to 200"),
        ("hist([1, 2], [4, 3])", "each above the last"),
        ("hist(np.broadcast_to(0, (10**5, 10**5)))", "at most 2,000,000"),
        ("image([])", "with something in it"),
        ("image(np.ones((0, 4, 3)))", "with something in it"),
        ("image(np.ones(768))", "x.reshape"),
        ("image(np.ones((3, 224, 224)))", "np.moveaxis(x, -3, -1)"),
        ("image([np.eye(2), np.eye(3)])", "of one shape"),
        ("image(np.ones((257, 2, 2)))", "from 1 to 256 images"),
        ("image(np.broadcast_to(0, (4000, 4000, 3)))", "at most 500,000 pixels"),
        ("image(np.ones((1, 4097)))", "4,096 along a side"),
        ("image(np.eye(2), vmin=0)", "limits=(black, white)"),
        ("image(np.eye(2), cmap='viridis')", "use heatmap"),
        ("image(np.eye(2), columns=0)", "whole number above 0"),
    ],
)
def test_a_refusal_says_what_to_write(code, said):
    assert said in events_of(code)[-1]["summary"]


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(arrays(float, st.integers(1, 8)), st.sampled_from(["auto", 1, 7, 200]))
def test_a_histogram_counts_every_finite_value_once(values, bins):
    with events.listening((sent := []).append):
        plots.hist(values, bins)
    plot, finite = sent[0]["plot"], np.isfinite(values).sum()
    edges = unpack(plot["edges"])
    assert np.isfinite(edges).all() and (edges[1:] > edges[:-1]).all()
    assert unpack(plot["series"][0]["values"]).sum() == finite == len(values) - plot["left_out"]


def test_a_density_is_numpys():
    values = np.random.default_rng(0).normal(size=500)
    plot = plot_of(f"hist({values.tolist()}, 12, range=(-1, 2), density=True)")
    heights, edges = np.histogram(values, 12, (-1, 2), density=True)
    np.testing.assert_allclose(unpack(plot["series"][0]["values"]), heights)
    np.testing.assert_allclose(unpack(plot["edges"]), edges)
    assert plot["left_out"] == ((values < -1) | (values > 2)).sum()


@pytest.mark.parametrize(
    ("pixels", "limits", "opaque"),
    [
        ("np.uint8([[3, 9]])", [0, 255], 255),
        ("[[3, 9, np.inf]]", [3, 9], 1),
        ("[[[0.2, 0.3, 0.4, 0.5]]]", [0, 1], 1),
        ("[[[20, 30, 40, 128]]]", [0, 255], 255),
        ("[[[-2.1, 0, 2.6]]]", [-2.1, 2.6], 1),
        ("[[0.5]]", [0, 1], 1),
        ("[[-7.5]]", [-7.5, 0], 1),
        ("[[np.nan]]", [0, 1], 1),
        ("[[3, 9]], limits=(0, 10)", [0, 10], 1),
    ],
)
def test_an_images_black_and_white_follow_from_its_values(pixels, limits, opaque):
    plot = plot_of(f"image({pixels})")
    assert (plot["limits"], plot["opaque"]) == (limits, opaque)


SOFTMAX = """{}
def softmax(x):
    {}
    e = np.exp(x - x.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True) * one"""
OWN_VARIABLES = [
    ("NAME = []\nNAME.append(1)", "one = NAME[0]"),
    ("def NAME(out):\n    out += 1", "one = np.zeros(())\n    NAME(one)"),
    ("try:\n    NAME\nexcept NameError:\n    NAME = 1", "one = NAME"),
    ("", "global NAME\n    if 'NAME' not in globals():\n        NAME = 1\n    one = NAME"),
    ("", "NAME(np.eye(2))\n    one = 1"),
]


@pytest.mark.parametrize("name", ["scatter", "hist", "image"])
@pytest.mark.parametrize("parts", OWN_VARIABLES)
def test_an_answer_with_a_plots_name_works_in_its_cell_in_later_ones_and_downloaded(name, parts):
    cell, call = edited(SOFTMAX.format(*parts), "NAME", name), "print(softmax(np.ones(2)))"
    assert text_of(events_of(f"{cell}\n{call}")) == "[0.5 0.5]\n"
    assert Submission(cell).check("softmax").passed
    later = events_of(call, answers={"softmax": cell})
    assert (text_of(later), later[-1]["functions"]) == ("[0.5 0.5]\n", {"softmax": True})
    exec(as_one_file({"softmax": cell}), file := {"__name__": "my_transformer"})
    assert file["softmax"](np.ones(2)).tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("image.shape", "Nothing has given image a value before line 1"),
        ("hist.append(1)\nhist([1])", "Nothing has given hist a value"),
        ("np.eye(2) @ image", "Nothing has given image a value"),
        ("heatmap(image)", "Nothing has given image a value"),
        ("x = lines\nlen(x)", "Nothing has given lines a value before line 1"),
        ("hist += [1]", "Each run starts afresh"),
        ("image = np.eye(2)\nimage(image)", "Your variable image hides the function"),
        ("def f(image):\n    return image @ image\nf(np.ones((2, 3)))", "In a @ b"),
    ],
)
def test_a_mix_up_of_a_plot_and_a_variable_is_explained(code, said):
    assert said in events_of(code)[-1]["hint"]
    assert set(plot_name_hints.PLOTS) == plots.HELPERS.keys()


def test_check_names_a_forgotten_variable():
    verdict = Submission(SOFTMAX.format("", "one = image[0]")).diagnose("softmax")
    assert verdict.mistakes == ["unknown-name"]
    assert "Nothing has given image a value" in verdict.why
