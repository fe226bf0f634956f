"""Drawing a token at the edges of the line, and the grader's judgement of random answers."""

from types import SimpleNamespace

import numpy as np
import pytest

from lessons_py.grading.exercise import load_exercise
from lessons_py.runner.submission import Submission
from lessons_py.transformer import draw_token, softmax
from site_tests.support.answers import right_answers


@pytest.mark.parametrize("point", [0.0, np.nextafter(1, 0)])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_first_and_last_random_numbers_draw_a_possible_token(point, dtype):
    rng = np.random.default_rng(0)
    for _ in range(100):  # rounding leaves some totals above 1, and some below
        probabilities = np.pad(softmax(rng.normal(size=50).astype(dtype)), 2)
        drawn = draw_token(probabilities, SimpleNamespace(random=lambda: point))
        assert drawn == (51 if point else 2)


def test_an_answer_fails_if_it_draws_a_token_of_probability_0_even_seldom():
    leaky = "def draw_token(p, rng): return rng.choice(len(p), p=0.98 * p + 0.02 / len(p))"
    assert not Submission(leaky).check("draw_token").passed


@pytest.mark.parametrize("variant", right_answers("sampling_probabilities"))
def test_no_case_hangs_on_rounding_at_top_p(variant):
    function = Submission(right_answers("sampling_probabilities")[variant]).scope[
        "sampling_probabilities"
    ]
    for case in load_exercise("sampling_probabilities").cases:
        if len(case.args) == 4:
            *others, top_p = case.args
            less, more = (function(*others, min(top_p * nudge, 1)) for nudge in (0.9999, 1.0001))
            assert np.array_equal(less > 0, more > 0), case.about
