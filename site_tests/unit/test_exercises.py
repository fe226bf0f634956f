"""For every exercise: the starter fails, right answers pass, and each mistake gets its own name."""

import re

import pytest

from lessons_py.course.registry import exercise_ids
from lessons_py.grading.axes import are_unlike
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.resizing import fresh_cases
from lessons_py.runner.submission import Submission
from site_tests.support.answers import right_answers, starter, wrong_answers


def each(answers):
    return [
        pytest.param(exercise, name, source, id=f"{exercise}:{name}")
        for exercise in exercise_ids()
        for name, source in answers(exercise).items()
    ]


@pytest.mark.parametrize("exercise", exercise_ids())
def test_starter_runs_and_fails(exercise):
    submission = Submission(starter(exercise))
    assert submission.failure is None
    assert submission.defines(exercise)
    assert not submission.check(exercise).passed


@pytest.mark.parametrize(("exercise", "name", "source"), each(right_answers))
def test_right_answer_passes_the_listed_cases_and_fresh_ones(exercise, name, source):
    submission, loaded = Submission(source), load_exercise(exercise)
    verdict = submission.check(exercise)
    assert verdict.passed, verdict.message
    assert all(map(Evaluation(loaded, submission.scope[exercise]).is_right, fresh_cases(loaded)))


@pytest.mark.parametrize(("exercise", "name", "source"), each(wrong_answers))
def test_known_mistake_gets_its_own_diagnosis(exercise, name, source):
    verdict = Submission(source).check(exercise)
    assert (verdict.passed, verdict.mistake, verdict.notes) == (False, name, []), verdict.message
    assert verdict.title
    assert verdict.why
    if load_exercise(exercise).axes.declared:  # the case that is shown has no two axes of one size
        sizes = re.search(r"\(([^()]*)\):\n", verdict.evidence)[1]
        assert are_unlike(dict(size.split(" = ") for size in sizes.split(", "))), sizes


@pytest.mark.parametrize("exercise", exercise_ids())
def test_exercise_has_mistakes_and_variants_to_prove_it(exercise):
    assert load_exercise(exercise).mistakes
    assert len(right_answers(exercise)) > 1
