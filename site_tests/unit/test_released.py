"""A cell that a learner saved under an earlier release still runs."""

import pytest

from site_tests.support.expectations import run_on_desktop
from site_tests.support.released import RELEASED, cell_that_uses_every_name, released_cell


def test_every_released_name_and_import_is_there_with_its_parameters():
    assert run_on_desktop(cell_that_uses_every_name(), {})[0] == "done\n"


@pytest.mark.parametrize("name", RELEASED["cells"])
def test_a_released_cell_runs(name):
    text, plots = run_on_desktop(released_cell(name), {})
    assert text or plots
