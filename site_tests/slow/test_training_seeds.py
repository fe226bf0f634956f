"""The training lesson's models learn from other seeds too. The browser runs seed 0."""

import pytest

from site_tests.support.editing import edited
from site_tests.support.expectations import Output, run_on_desktop, scripts

pytestmark = pytest.mark.slow

SEEDED = "rng = np.random.default_rng(0)"


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("cell", ["train-to-fill-blanks", "train-to-translate-dates"])
def test_model_gets_held_out_inputs_right(cell, seed):
    code = edited(scripts()[cell].code, SEEDED, f"rng = np.random.default_rng({seed})")
    output = Output(run_on_desktop, code)
    print(f"{cell}, seed {seed}: {output.number('exact match')}%")
    assert output.number("exact match") >= 95
