"""Mutation testing: every small change to a reference function must fail its exercise.

A change that cannot alter the result is listed, with the reason, as EQUIVALENT in the exercise's
cases.py. The test also fails if one of those is caught, or no longer exists.
"""

import importlib

import pytest

from lessons_py.course.portable import reference_source
from lessons_py.course.registry import exercise_ids
from site_tests.support.mutation import is_passed, mutants

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("exercise", exercise_ids())
def test_no_mutant_survives(exercise):
    cases = importlib.import_module(f"lessons_py.exercises.{exercise}.cases")
    tried = list(mutants(reference_source(exercise)))
    survivors = {line for line, _, source in tried if is_passed(source, exercise)}
    print(f"{exercise}: {len(tried)} mutants, {len(survivors)} equivalent")
    assert tried
    assert is_passed(reference_source(exercise), exercise)
    assert survivors == set(getattr(cases, "EQUIVALENT", {}))
