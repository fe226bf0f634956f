"""A lesson's prose stays true when its cells run the learner's functions, however they are written."""

from functools import partial

import pytest

from lessons_py.course.registry import exercise_ids
from site_tests.support.answers import right_answers
from site_tests.support.expectations import check_expectation, run_on_desktop, scripts, shorter_code

pytestmark = pytest.mark.slow

SCRIPTS = scripts()
VARIANTS = {name: list(right_answers(name).values())[1:] for name in exercise_ids()}
ROUNDS = max(map(len, VARIANTS.values()))


def rounds_for(script):
    """Later variants loop over tokens in Python, which is too slow to train with."""
    return range(1 if shorter_code(script) else ROUNDS)


@pytest.mark.parametrize(
    ("cell", "turn"), [(cell, turn) for cell in SCRIPTS for turn in rounds_for(SCRIPTS[cell])]
)
def test_cell_does_what_its_lesson_says_with_accepted_answers(cell, turn):
    answers = {name: each[turn % len(each)] for name, each in VARIANTS.items()}
    check_expectation(SCRIPTS[cell], partial(run_on_desktop, memory={}, answers=answers))
