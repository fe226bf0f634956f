"""Under value_and_grad, every view is right or refused."""

from collections import Counter

import numpy as np
import pytest

from lessons_py import NotDifferentiable, value_and_grad
from site_tests.in_page.view_programs import (
    FOLLOWED,
    MAY_BE_REFUSED,
    at_random,
    outcome,
    with_one_view,
)


def test_windows_follow_a_later_write():
    def f(x):
        k = np.zeros(3)
        v = np.lib.stride_tricks.sliding_window_view(k, 2)
        k[:] = x
        return v.sum()

    value, gradient = value_and_grad(f)(np.array([1.0, 2.0, 3.0]))
    assert (value, gradient.tolist()) == (8, [1, 2, 1])


@pytest.mark.parametrize("view", FOLLOWED)
def test_a_view_follows_writes_on_either_side(view):
    assert set(map(outcome, with_one_view(view))) - {"invalid"} == {"right"}


@pytest.mark.parametrize("view", MAY_BE_REFUSED)
def test_any_other_view_works_on_constants_and_is_refused_beyond_them(view):
    assert set(map(outcome, with_one_view(view))) - {"invalid"} == {"right", "refused"}


@pytest.mark.parametrize(
    "count", [100, pytest.param(2000, marks=[pytest.mark.slow, pytest.mark.sweep])]
)
def test_random_programs_of_views_and_writes(count):
    rng = np.random.default_rng(count)
    followed = Counter(outcome(at_random(rng, FOLLOWED)) for _ in range(count))
    assert followed["right"] > count / 2 and not followed["refused"]
    mixed = Counter(outcome(at_random(rng, FOLLOWED + MAY_BE_REFUSED)) for _ in range(count))
    assert mixed["right"] > count / 3 and mixed["refused"]


def test_an_array_that_may_be_another_s_memory_takes_no_tracked_write():
    def f(x):
        ordinary = np.arange(3.0)
        np.array(ordinary, copy=None)[:] = x
        return ordinary.sum()

    with pytest.raises(NotDifferentiable, match="a write into an ordinary array"):
        value_and_grad(f)(np.ones(3))
