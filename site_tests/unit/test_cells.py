"""The cells on desktop NumPy. Those that train for long run in the slow tier."""

import pytest

from site_tests.support.expectations import check_expectation, one_page_visit, scripts, shorter_code

SCRIPTS = {cell: script for cell, script in scripts().items() if not shorter_code(script)}


@pytest.mark.parametrize("cell", SCRIPTS)
def test_cell_does_what_its_lesson_says(cell):
    check_expectation(SCRIPTS[cell], one_page_visit())
