"""The notice about slow answers. The clock is the test's own, so nothing here is timed."""

import random
import sys

import numpy as np
import pytest

from lessons_py import value_and_grad
from lessons_py.base import events
from lessons_py.course.registry import references
from lessons_py.display.alarm import alarm
from lessons_py.numerics.gradients.aside import mark
from lessons_py.runner.namespace import Namespace
from lessons_py.timing.reference import reference_seconds
from lessons_py.timing.stopwatch import Stopwatch
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, text_of


class Play:
    """A run whose functions only move the clock. The reference of each takes `usual[name]` a unit."""

    def __init__(self, monkeypatch):
        self.now, self.comparing, self.notices = 0.0, 0.0, []
        self.usual = dict.fromkeys(references(), 0.001)
        self.noise = lambda seconds: seconds
        self.tick, self.readings = 1e-9, 0
        monkeypatch.setattr(Stopwatch, "clock", self.read_clock)
        monkeypatch.setattr(Stopwatch, "time_reference", self.reference)
        self.begin()

    def read_clock(self):
        self.readings += 1
        return self.now // self.tick * self.tick

    def begin(self, action="run", **request):
        self.stopwatch = Stopwatch({"action": action, "answers": {}, **request})

    def reference(self, name, args, clock):
        began, exact = clock(), self.now
        self.spend(self.usual[name] * args[0])
        self.comparing += self.now - exact
        return clock() - began

    def spend(self, seconds):
        self.now += self.noise(seconds)

    def answer(self, name, seconds, *callees):
        """It takes `seconds` a unit itself, and calls each of `callees` with one unit."""

        def function(units=1, **_):
            self.spend(seconds * units)
            for callee in callees:
                callee(1)

        timing, _ = self.stopwatch.around([], {name}, None, None)
        return timing(name, function)

    def run(self, seconds, *parts):
        """Repeat the parts, which are answers or the cell's own seconds. Return who was named last."""
        end = self.now + seconds
        with events.listening(lambda event: self.notices.append(event | {"at": self.now})):
            while self.now < end:
                for part in parts:
                    part(1) if callable(part) else self.spend(part)
        return self.notices[-1]["exercises"] if self.notices else []


@pytest.fixture
def play(monkeypatch):
    return Play(monkeypatch)


@pytest.mark.parametrize("seconds", [0.04, 0.1, 0.4])
def test_a_slow_answer_is_named_within_seconds_with_the_runs_slowdown(play, seconds):
    assert play.run(10, play.answer("attention", seconds), 0.009) == ["attention"]
    assert 2 <= play.notices[0]["at"] < 5
    assert play.notices[-1]["times"] == pytest.approx((seconds + 0.009) / 0.01, rel=0.1)
    assert len(play.notices) <= 8


def test_its_callers_are_not_named(play):
    play.usual |= {"attention": 0.011, "encoder": 0.031}
    attention = play.answer("attention", 0.01, play.answer("softmax", 0.2))
    assert play.run(20, play.answer("encoder", 0.02, attention)) == ["softmax"]


@pytest.mark.parametrize("helper_times", [1, 5])
def test_a_helper_that_a_loop_calls_often_is_not_named(play, helper_times):
    play.usual["softmax"] = 0.0002
    softmax = play.answer("softmax", 0.0002 * helper_times)
    attention = play.answer("attention", 0.03, *[softmax] * 200)
    assert play.run(5, attention, 0.004) == ["attention"]
    whole = 0.034 + 0.04 * helper_times
    assert play.notices[-1]["times"] == pytest.approx(whole / 0.005, rel=0.1)


def test_two_are_named_at_once_but_not_one_that_matters_little(play):
    slow = {"rms_norm": 0.05, "rope": 0.1, "gelu": 0.005}
    assert play.run(30, *(play.answer(*each) for each in slow.items()), 0.02) == [
        "rope",
        "rms_norm",
    ]


def test_a_caller_that_only_the_answer_can_serve_is_set_aside_with_it(play):
    softmax = play.answer("softmax", 0.1)
    attention = play.answer("attention", 0.0005, lambda units: softmax(units, axis=-1))
    assert play.run(5, attention) == ["softmax"]
    assert play.notices[-1]["callers"] == ["attention"]


def test_the_slices_of_one_reply_add_up_and_another_reply_starts_afresh(play):
    def reply(seed, slices):
        for written in range(slices):
            play.begin("chat", chat={"seed": seed, "written": [0] * written})
            named = play.run(0.4, play.answer("rope", 0.02), 0.001)
            play.spend(5)  # another cell runs
        return named

    assert [reply(seed, 4) for seed in range(3)] == [[], [], []]
    assert reply(3, 8) == ["rope"]
    assert play.notices[-1]["times"] == pytest.approx(10.5, rel=0.1)


def test_a_short_run_is_left_alone(play):
    assert play.run(0.4, play.answer("softmax", 0.05)) == []
    assert play.comparing == 0
    assert play.run(1.4, play.answer("softmax", 0.05)) == []


@pytest.mark.parametrize(("before", "between"), [(0, 0.06), (60, 0)])
def test_a_slow_answer_that_is_a_small_share_of_the_run_is_left_alone(play, before, between):
    play.spend(before)
    assert play.run(30, play.answer("softmax", 0.1), between) == []


@pytest.mark.parametrize("times", [0.5, 1, 2])
def test_an_answer_of_about_the_references_speed_is_seldom_compared(play, times):
    assert play.run(10, play.answer("softmax", 0.001 * times)) == []
    assert 0 < play.comparing < 0.015 * play.now


def test_quick_answers_are_seldom_timed_and_a_slow_one_after_them_is_still_named(play):
    play.usual["encoder"] = 0.021
    encoder = play.answer("encoder", 0.001, *[play.answer("softmax", 0.001)] * 20)
    play.run(2, encoder)
    early = play.readings
    assert play.run(10, encoder) == []
    assert play.readings - early < 0.2 * 10_000  # of the 10,000 calls
    assert play.run(40, play.answer("rope", 0.1)) == ["rope"]


@pytest.mark.parametrize("seed", range(8))
def test_a_noisy_machine_with_a_coarse_clock_and_pauses_raises_no_alarm(play, seed):
    """One answer equals the reference, on calls of many sizes. One is slow, but a third of the run."""
    rng = random.Random(seed)

    def noise(seconds):
        stall = rng.uniform(0.02, 0.2) if rng.random() < 10 * seconds else 0
        pause = rng.uniform(2, 20) if rng.random() < 0.3 * seconds else 0
        return seconds * rng.uniform(1, 3) + stall + pause

    play.noise, play.tick = noise, 0.001
    play.usual = dict.fromkeys(play.usual, 0.0001)
    even, slow = play.answer("softmax", 0.0001), play.answer("rope", 0.002)
    assert play.run(60, lambda _: even(rng.choice([1, 1, 10, 150])), slow) == []


def test_a_pause_does_not_change_the_figure(play):
    slow = play.answer("attention", 0.04)
    pauses = iter([0] * 20 + [30])
    play.noise = lambda seconds: seconds + next(pauses, 0)
    assert play.run(36, slow, 0.004) == ["attention"]
    assert play.notices[-1]["times"] == pytest.approx(8.8, rel=0.1)


# From here on the runs are real, and the clock counts Python's calls.

TRAINING = """from lessons_py import in_float32, train, with_dropout
rng = np.random.default_rng(0)
course = bind(wrap=in_float32)
noisy = bind(wrap=with_dropout(course.dropout, 0.1, rng))
def loss(p):
    ids = rng.integers(5, size=(4, 8))
    print("step")
    return course.cross_entropy(noisy.decoder_only(ids, p, 4), ids)
p = init_decoder_only(rng, 5, d_model=8, layers=1, d_ff=8)
p, losses = remember(lambda: train(course, p, loss, 6, title=None))
print(losses, p["table"].tobytes().hex(), rng.random())"""
LOOPING = {"attention": right_answers("attention")["query-by-query"]}
PLAIN = {
    name: right_answers(name)["reference"]
    for name in ("softmax", "dropout", "gelu", "feed_forward", "pre_norm_block", "adam_step")
}


class Counted:
    """A run in which each call that Python makes takes `seconds`."""

    def __init__(self, monkeypatch, code, seconds, **request):
        self.calls, self.compared = 0, set()
        monkeypatch.setattr(Stopwatch, "clock", lambda _: self.calls * seconds)
        monkeypatch.setattr(Stopwatch, "time_reference", self.time_reference)
        sys.setprofile(self.count)
        try:
            sent = events_of(code, **request)
        finally:
            sys.setprofile(None)
        self.notices = [event for event in sent if event["type"] == "slow"]
        self.others = [event for event in sent if event["type"] not in ("slow", "progress")]
        assert "error" not in [event["type"] for event in sent], sent

    def count(self, _frame, event, _arg):
        self.calls += event in ("call", "c_call")

    def time_reference(self, name, args, clock):
        if (seconds := reference_seconds(name, args, clock)) is not None:
            self.compared.add(name)
        return seconds


def test_the_figure_for_training_counts_the_backward_pass(monkeypatch):
    def run(steps, seconds, *aside):
        code = edited(TRAINING, "loss, 6", f"loss, {steps}")
        return Counted(monkeypatch, code, seconds, answers=PLAIN | LOOPING, set_aside=aside)

    def calls_in_a_step(*aside):
        _imports, one, two = (run(steps, 0, *aside).calls for steps in (1, 1, 2))
        return two - one

    true = calls_in_a_step() / calls_in_a_step("attention")
    notice = run(10, 5e-5).notices[-1]
    assert notice["exercises"] == ["attention"]
    assert notice["times"] == pytest.approx(true, rel=0.25)


def test_comparing_changes_no_result_draw_print_or_key(monkeypatch):
    watched = Counted(monkeypatch, TRAINING, 0.01, answers=PLAIN)
    assert watched.compared == PLAIN.keys()
    assert watched.notices == []
    monkeypatch.setattr(Stopwatch, "around", lambda _, hooks, *rest: hooks)
    unwatched = Counted(monkeypatch, TRAINING, 0.01, answers=PLAIN)
    assert unwatched.compared == set()
    assert watched.others == unwatched.others


@pytest.mark.parametrize(
    "call",
    [
        "bind({'softmax': slowly}).attention(x, x, x)",
        "bind(wrap=lambda name, f: slowly if name == 'softmax' else f).attention(x, x, x)",
        "greedy_decode(lambda ids: slowly(x), np.array([0]), 1)",
    ],
)
def test_the_cells_own_function_is_not_run_again_or_laid_to_an_answer(monkeypatch, call):
    code = f"""x, calls = np.eye(2), []
def slowly(x):
    calls.append([abs(i) for i in range(500)])
    return x
for _ in range(20): {call}
len(calls)"""
    answers = {name: right_answers(name)["reference"] for name in ("attention", "greedy_decode")}
    run = Counted(monkeypatch, code, 0.001, answers=answers)
    assert (run.notices, text_of(run.others)) == ([], "20\n")


def test_one_long_call_is_named_before_it_returns(monkeypatch):
    ticking = """def softmax(x):
    from lessons_py.display.alarm import alarm
    import sys
    for _ in range(100):
        [abs(i) for i in range(500)]
        for listener in list(alarm.listeners):
            listener(sys._getframe())
    return x"""
    run = Counted(monkeypatch, "y = softmax(np.eye(2))", 1e-4, answers={"softmax": ticking})
    assert [notice["exercises"] for notice in run.notices[:2]] == [["softmax"]] * 2
    assert not alarm.listeners


def test_nothing_is_timed_in_a_check_or_without_a_pass():
    def is_timed(action, answers):
        return Namespace({"action": action, "code": "", "answers": answers}).stopwatch is not None

    assert is_timed("run", LOOPING)
    assert not is_timed("run", {})
    assert not is_timed("check", LOOPING)


def test_marks_on_the_tape_are_crossed_backward_and_then_forward():
    entered = []

    def f(x):
        mark("cell", "answer", entered.append)
        y = x * x
        mark("answer", "cell again", entered.append)
        return y.sum()

    assert value_and_grad(f)(np.array([3.0]))[1] == 6
    assert entered == ["answer", "cell", "answer", "cell again"]
