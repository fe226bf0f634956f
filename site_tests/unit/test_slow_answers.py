"""The notice about slow answers. The clock counts Python's calls, so nothing here is timed."""

import re
import sys

import pytest

from lessons_py.base import caches
from lessons_py.course.registry import exercise_ids
from lessons_py.display.alarm import alarm
from lessons_py.grading import speed
from lessons_py.runner import slow_answers
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of

CALL = 2e-6  # seconds
PLAIN = {
    name: right_answers(name)["reference"]
    for name in ("softmax", "attention", "dropout", "feed_forward", "pre_norm_block")
}
SLOW_SOFTMAX = {"softmax": right_answers("softmax")["row-by-row"]}
SLOW_ATTENTION = {"attention": right_answers("attention")["query-by-query"]}
ATTEND = "x = np.ones((20, 4))\nfor _ in range(100): attention(x, x, x)"
TRAINING = """from lessons_py import in_float32, train, with_dropout
np.random.seed(0)
rng = np.random.default_rng(0)
course = bind(wrap=in_float32)
noisy = bind(wrap=with_dropout(course.dropout, 0.1, rng))
def loss(p):
    ids = rng.integers(5, size=(2, 4))
    print("step")
    return course.cross_entropy(noisy.decoder_only(ids, p, 2), ids)
p = init_decoder_only(rng, 5, d_model=8, layers=1, d_ff=8)
p, losses = train(course, p, loss, 3, title=None)
print(losses, p["table"].tobytes().hex(), rng.random(), np.random.rand())"""


class Clock:
    """Each call that Python makes moves it on. A long run is one of 5,000 calls."""

    def __init__(self, monkeypatch):
        self.now, self.timed = 0.0, []
        slowdown = speed.slowdown

        def noted(name, *answers):
            self.timed.append(name)
            return slowdown(name, *answers)

        monkeypatch.setattr(speed, "slowdown", noted)
        monkeypatch.setattr(slow_answers, "LONG_RUN", 5000 * CALL)
        for module in (speed, slow_answers):
            monkeypatch.setattr(module, "clock", lambda: self.now)

    def count(self, _frame, event, _arg):
        self.now += CALL * (event in ("call", "c_call"))

    def during(self, work, *args, **kwargs):
        sys.setprofile(self.count)
        try:
            return work(*args, **kwargs)
        finally:
            sys.setprofile(None)

    def notices(self, code, answers, **request):
        sent = self.during(events_of, code, answers=answers, **request)
        assert "error" not in [event["type"] for event in sent], sent
        self.others = [event for event in sent if event["type"] not in ("slow", "progress")]
        return [event for event in sent if event["type"] == "slow"]


@pytest.fixture
def clock(monkeypatch):
    events_of("softmax(np.ones(2))", answers=SLOW_SOFTMAX)  # a first run also imports
    yield Clock(monkeypatch)
    caches.forget()  # its figures are by this clock


@pytest.mark.parametrize("slow", [SLOW_SOFTMAX, SLOW_ATTENTION], ids=["helper", "caller"])
def test_only_the_answer_that_loops_is_named(clock, slow):
    notice = clock.notices(ATTEND, PLAIN | slow)[-1]
    assert (notice["exercises"], notice["callers"]) == (list(slow), [])
    assert notice["times"] >= slow_answers.SLOW


def test_quick_answers_are_timed_and_not_named(clock):
    assert clock.notices(edited(ATTEND, "100", "500"), PLAIN) == []
    assert set(clock.timed) == {"attention", "softmax"}


@pytest.mark.parametrize(
    ("code", "request_"),
    [
        ("softmax(np.ones((9, 4)))", {}),
        ("for _ in range(40):\n    softmax(np.ones(4))\n    [abs(i) for i in range(5000)]", {}),
        (ATTEND, {"set_aside": ["softmax"]}),
        ("def softmax(x): return x", {"action": "check", "cell": "softmax"}),
    ],
    ids=["a short run", "a small share of a long run", "set aside", "Check"],
)
def test_a_slow_answer_that_holds_up_no_long_run_is_not_even_timed(clock, code, request_):
    assert (clock.notices(code, SLOW_SOFTMAX, **request_), clock.timed) == ([], [])


def test_short_calls_count_in_full_though_few_of_them_are_timed(clock):
    [*_, notice] = clock.notices("for _ in range(500): softmax(np.ones((9, 4)))", SLOW_SOFTMAX)
    assert notice["exercises"] == ["softmax"]


def test_a_caller_that_only_the_answer_can_serve_is_set_aside_with_it(clock):
    answers = {
        "softmax": re.sub(r"def softmax\(.*:", "def softmax(x, axis=-1):", SLOW_SOFTMAX["softmax"]),
        "attention": "def attention(q, k, v, mask=None):\n"
        "    weights = softmax(q @ k.mT, axis=-1)\n"
        "    return weights @ v, weights",
    }
    notice = clock.notices(ATTEND, answers)[-1]
    assert (notice["exercises"], notice["callers"]) == (["softmax"], ["attention"])


def test_a_slow_function_of_the_cells_is_not_laid_to_the_answer_that_calls_it(clock):
    slowly = "def slowly(x):\n    [abs(i) for i in range(500)]\n    return x\n"
    code = slowly + edited(ATTEND, "attention(", "bind({'softmax': slowly}).attention(")
    assert clock.notices(code, PLAIN) == []


def test_timing_changes_no_result_draw_or_print(clock, monkeypatch):
    drawing = edited(PLAIN["softmax"], "    return", "    np.random.rand()\n    return")
    answers = PLAIN | {"softmax": drawing}
    monkeypatch.setattr(slow_answers, "LARGE_SHARE", 0)
    clock.notices(TRAINING, answers)
    watched = clock.others
    assert set(clock.timed) == answers.keys()
    monkeypatch.setattr(slow_answers, "LONG_RUN", 1e9)
    clock.notices(TRAINING, answers)
    assert clock.others == watched


def test_one_long_call_is_named_before_it_returns(clock):
    ticking = """from lessons_py.display.alarm import alarm
def softmax(x):
    for _ in range(x.size):
        [abs(i) for i in range(200)]
        for listener in list(alarm.listeners):
            listener()
    return x"""
    notices = clock.notices("y = softmax(np.ones(100))", {"softmax": ticking})
    assert [notice["exercises"] for notice in notices[:2]] == [["softmax"]] * 2
    assert not alarm.listeners


def test_the_slices_of_one_reply_add_up_without_the_waits_between_them(clock):
    def reply(seed, slices):
        for written in range(slices):
            request = {"action": "chat", "chat": {"seed": seed, "written": [0] * written}}
            hook = slow_answers.slow_answers_of(request, SLOW_SOFTMAX).hook(["softmax"])
            clock.during(hook("softmax", lambda: [abs(i) for i in range(1000)]))
            clock.now += 60
        return clock.timed

    assert [reply(seed, 3) for seed in range(3)] == [[], [], []]
    assert reply(3, 6) == ["softmax"]


def test_a_very_slow_answer_is_called_only_twice_and_on_a_small_case(clock):
    crawling = "def softmax(x):\n    [abs(i) for i in range(10_000 * x.size)]\n    return x"
    small, _ = speed.small_and_large(speed.load_exercise("softmax"))
    assert clock.during(speed.slowdown, "softmax", ("softmax", crawling)) > 1000
    assert clock.now < 3 * CALL * 10_000 * small[0].size + speed.TOO_LONG


def test_an_answer_that_fails_on_the_large_case_does_not_end_the_run(clock):
    fussy = edited(PLAIN["softmax"], "    return", "    assert x.ndim < 3\n    return")
    assert clock.notices(edited(ATTEND, "100", "500"), {"softmax": fussy}) == []
    assert "softmax" in clock.timed


@pytest.mark.parametrize("exercise", exercise_ids())
def test_every_exercise_can_be_timed(clock, exercise):
    answer = exercise, right_answers(exercise)["reference"]
    assert 0.5 < clock.during(speed.slowdown, exercise, answer) < 3
