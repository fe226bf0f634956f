"""What the generation lesson shows holds for other seeds too. The browser runs seed 0."""

from dataclasses import replace

import pytest

from site_tests.support.editing import edited
from site_tests.support.expectations import check_expectation, one_page_visit, scripts

pytestmark = pytest.mark.slow

SEEDED = "rng = np.random.default_rng(0)"


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("cell", ["train-to-tell-stories", "leaky-mask"])
def test_cell_does_what_its_lesson_says(cell, seed):
    script = scripts()[cell]
    code = edited(script.code, SEEDED, f"rng = np.random.default_rng({seed})")
    check_expectation(replace(script, code=code), one_page_visit())
