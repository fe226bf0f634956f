"""The float32 wrap narrows float64, and lets any other result of a right answer through."""

import numpy as np
import pytest

from lessons_py.course.precision import in_float32, narrow
from site_tests.support.binding import bind


@pytest.mark.parametrize("leaf", [np.ones(2), np.float64(1)])
def test_float64_becomes_float32(leaf):
    assert narrow(leaf).dtype == np.float32


@pytest.mark.parametrize("leaf", [3, 0.5, None, np.tanh, np.arange(2), np.ones(2, np.float32)])
def test_anything_else_is_left_alone(leaf):
    assert narrow(leaf) is leaf


def test_a_loss_may_be_a_plain_number():
    course = bind({"cross_entropy": lambda *args: float(bind().cross_entropy(*args))}, in_float32)
    loss = course.cross_entropy(np.zeros((2, 4)), np.array([0, 1]))
    assert loss == pytest.approx(np.log(4))
