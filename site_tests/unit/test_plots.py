"""What the plot helpers accept, what they refuse, and when a live plot is sent."""

import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lessons_py.base import events
from lessons_py.display import live_plots, plots
from lessons_py.display.live_plots import SECONDS_BETWEEN_REDRAWS, Throttle
from lessons_py.display.plots import MAX_BARS, MAX_POINTS, MAX_TEXTS, heatmap, lines
from site_tests.support.expectations import events_of, plot_of, unpack

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def values_of(plot):
    return [unpack(series["values"]).tolist() for series in plot["series"]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lines([2, 4], [5, 6])", "lines([5, 6], x=[2, 4])"),
        ("lines(range(2, 6, 2), (5, 6), 'T', 'a')", "lines([5, 6], 'T', 'a', 'value', [2, 4])"),
        ("lines(np.ones(2), {'a': [5, 6]}, log=True)", "lines({'a': [5, 6]}, x=[1, 1], log=True)"),
        ("d = {2: 5}; lines(d.keys(), d.values())", "lines([5], x=[2])"),
        ("lines(n * n for n in range(3))", "lines([0, 1, 4])"),
        ("bars(['a', 'b'], [5, 6], 'T')", "bars([5, 6], 'T', labels='ab')"),
        ("bars(np.arange(1, 4) * 0.1, [5, 6, 7])", "bars([5, 6, 7], labels=['0.1', '0.2', '0.3'])"),
        ("bars({'a': 5, 'b': 6})", "bars([5, 6], labels='ab')"),
        ("lines([1, 2], np.int64(7))", "lines([1, 2], '7')"),
        ("x = np.eye(2); heatmap(x, x.shape)", "heatmap(np.eye(2), '(2, 2)')"),
        ("lines([1, 2], title=[3])", "lines([1, 2], '[3]')"),
        ("heatmap([[1]], limits=(2, 0))", "heatmap([[1]], limits=(0, 2))"),
    ],
)
def test_a_matplotlib_habit_draws_what_was_meant(typed, meant):
    assert plot_of(typed) == plot_of(meant)


def test_complex_values_are_drawn_by_their_real_part_with_numpys_warning():
    with pytest.warns(np.exceptions.ComplexWarning), events.listening((sent := []).append):
        lines([2 + 1j])
    assert values_of(sent[0]["plot"]) == [[2]]


def test_lines_of_x_and_y_is_y_against_x():
    plot = plot_of("lines([2, 4], [5, 6])")
    assert (unpack(plot["x"]).tolist(), values_of(plot)) == ([2, 4], [[5, 6]])
    assert plot["title"] == "Lines"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("lines([1, 2], [3, 4], 'r--')", "chooses its own style"),
        ("bars(['a'], [3], 0.8)", "chooses its own style"),
        ("lines([1], [2], [3], [4])", "a third array"),
        ("lines([1], label='a')", 'lines(x, {"a": y1, "b": y2})'),
        ("lines([1], [2], x=[3])", "two arrays and also x="),
        ("lines([1, 2, 3], [3, 4])", "x has 3 values, but the longest line has 2"),
        ("heatmap([[1]], vmin=0)", "limits=(low, high)"),
        ("heatmap([0], [0], [[1]])", "needs a 2-D array"),
        ("heatmap([[1], [2, 3]])", "unequal length"),
        ("heatmap([[1, 2]], texts=['a', 'b'])", "a list for each row"),
        ("heatmap([[1, 2]], texts=['ab'])", "1 by 2 here"),
        ("heatmap([[1, 2]], texts=True)", "a list for each row"),
        ("heatmap([[1], [2]], texts=[['a'], ['b', 'c']])", "texts[1] needs 1 names, and got more"),
        ("import itertools; heatmap([[1]], texts=itertools.repeat('a'))", "a list for each row"),
        ("heatmap(np.ones((64, 64)), texts=[])", "with texts, it draws at most 2,048"),
        ("bars(['a', 'b'])", "needs numbers"),
        ("lines(range(10**9))", "at most 10,000"),
        ("import itertools; bars(itertools.count())", "at most 200"),
        ("import itertools; bars([1], labels=itertools.count())", "needs 1 names, and got more"),
        ("heatmap(np.broadcast_to(0, (10**5, 10**5)))", "at most 262,144"),
        ("y = []\nwhile True: y += [0] * 999; lines(y, live=True)", "at most 10,000"),
    ],
)
def test_a_refusal_says_what_to_write(code, said):
    assert said in events_of(code)[-1]["summary"]


@pytest.mark.parametrize(
    ("call", "limit"),
    [
        ("heatmap(np.ones((512, {})))", 512),
        ("x = np.ones((1, {})); heatmap(x, texts=x)", MAX_TEXTS),
        ("lines(np.ones({}))", MAX_POINTS),
        ("bars(np.ones({}))", MAX_BARS),
        ("lines(dict.fromkeys(range({}), [1]))", 8),
        ("bars(dict.fromkeys(range({}), [1]))", 8),
    ],
)
def test_each_plot_is_drawn_at_its_limit_and_refused_past_it(call, limit):
    kinds = [[e["type"] for e in events_of(call.format(size))] for size in (limit, limit + 1)]
    assert kinds == [["plot"], ["error"]]


@seeded
@given(
    arrays(
        st.sampled_from(["f2", "f4", "f8", ">f8", "i4", "?"]), array_shapes(min_dims=2, max_dims=2)
    )
)
def test_a_heat_map_arrives_with_every_value(array):
    sent = []
    with events.listening(sent.append), np.errstate(invalid="ignore"):
        heatmap(array.T)
        plot = json.loads(json.dumps(sent[0]["plot"], allow_nan=False))
        np.testing.assert_array_equal(unpack(plot["values"]).reshape(plot["shape"]), array.T)


@seeded
@given(arrays(object, array_shapes(min_dims=2, max_dims=2), elements=st.text('a <"\n猫🙂')))
def test_each_text_arrives_as_it_is_at_the_place_of_its_value(texts):
    places = np.arange(texts.size).reshape(texts.shape)
    with events.listening((sent := []).append):
        heatmap(places.T, texts=texts.T)
    plot = json.loads(json.dumps(sent[0]["plot"]))
    assert plot["texts"] == [texts.flat[int(place)] for place in unpack(plot["values"])]


class Screen:
    """Listens to live plots, on a clock that moves only when a test moves it."""

    def __init__(self, patch):
        self.now, self.sent = 0.0, []
        patch.setattr(live_plots, "monotonic", lambda: self.now)
        patch.setattr(live_plots, "throttle", Throttle())

    def __call__(self, event):
        self.sent.append((self.now, event["plot"]))

    def states(self, title="Lines"):
        return [values_of(plot)[0] for _, plot in self.sent if plot["title"] == title]


@pytest.fixture
def screen(monkeypatch):
    with events.listening(screen := Screen(monkeypatch)):
        yield screen


@seeded
@given(st.lists(st.tuples(st.sampled_from("abc"), st.floats(0, 0.5)), min_size=1, max_size=40))
def test_each_live_plot_is_spaced_out_and_ends_on_its_last_state(calls):
    with pytest.MonkeyPatch.context() as patch, events.listening(screen := Screen(patch)):
        for step, (title, pause) in enumerate(calls):
            lines([step], title, live=True)
            screen.now += pause
        during = list(screen.sent)
        plots.flush()
    for title, last in {title: step for step, (title, _) in enumerate(calls)}.items():
        times = [when for when, plot in during if plot["title"] == title]
        assert times, "the first state is not held back"
        assert all(b - a >= SECONDS_BETWEEN_REDRAWS for a, b in pairwise(times))
        assert screen.states(title)[-1] == [last]


def test_a_long_loop_redraws_a_few_times_a_second(screen):
    for step in range(2000):
        screen.now = step / 200
        lines([step], live=True)
    assert 2 * 10 <= len(screen.sent) <= 4 * 10


@seeded
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2), st.lists(st.floats(), max_size=3))))
def test_a_live_list_may_change_anywhere_between_calls(edits):
    values = [0.0]
    with pytest.MonkeyPatch.context() as patch, events.listening(screen := Screen(patch)):
        for start, removed, added in edits:
            values[start : start + removed] = added
            values += [] if values else [1.0]
            screen.now += 1
            lines(values, live=True)
            np.testing.assert_array_equal(screen.states()[-1], values)


@pytest.mark.parametrize("kind", [list, np.array])
def test_a_held_state_has_the_values_that_it_was_called_with(screen, kind):
    values = kind([1.0])
    for values[0] in (2, 3):
        lines(values, live=True)
    values[0] = 4
    plots.flush()
    plots.flush()
    assert screen.states() == [[2], [3]]


def test_a_state_drawn_while_muted_is_never_shown(screen):
    for step in (1, 2):
        lines([step], live=True)
    with events.muted():
        for step in (3, 4):
            lines([step], live=True)
    plots.flush()
    assert screen.states() == [[1], [2]]


@pytest.mark.parametrize("ending", ["", "1 / 0", "exit()"])
def test_a_run_sends_its_last_state_however_it_ends_and_leaves_none_for_the_next(ending):
    sent = events_of(f"for step in range(2000): lines([step], live=True)\n{ending}")
    drawn = [event["plot"] for event in sent if event["type"] == "plot"]
    assert values_of(drawn[-1]) == [[1999]]
    assert events_of("pass") == []


def test_training_ends_on_a_plot_of_every_loss():
    sent = events_of(
        "from lessons_py.training.loop import train\n"
        "train(bind(), {'w': np.ones(2)}, lambda p: np.sum(p['w'] ** 2), 50)\n"
        "print('after')"
    )
    before_print = sent[: sent.index({"type": "text", "text": "after"})]
    last = [event["plot"] for event in before_print if event["type"] == "plot"][-1]
    assert len(values_of(last)[0]) == 50
