"""What the depth lab's prose claims holds for other seeds too. test_cells.py runs seed 0."""

import pytest

from site_tests.support.expectations import Output, run_on_desktop, scripts

pytestmark = pytest.mark.slow


def runner(cell, seed):
    code = scripts()[cell].code
    return lambda **controls: Output(run_on_desktop, code, {"Seed": str(seed)} | controls)


@pytest.mark.parametrize("seed", range(10))
def test_the_labs_pattern_holds(seed):
    lab = runner("depth-lab", seed)
    assert lab(Residuals="false", Norm="none").number("at the input") < 1e-5
    assert lab(Norm="none").number("at the input") > 1e6
    assert lab(Residuals="false").number("at the input") > 0.01
    assert lab(Residuals="false", Depth="3").number("Likeness") == 1
    assert lab(Residuals="false", Depth="6").number("last w_q") < 1e-14
    post_norm = lab()
    assert post_norm.number("last w_q") < 1e-4 < 0.01 < lab(Depth="6").number("last w_q")
    assert lab(Norm="before", Depth="48").number("last w_q") > 0.02
    assert post_norm.after_edit("x + update", "x + 0.2 * update").number("Likeness") < 0.5


@pytest.mark.parametrize("seed", range(3))
def test_the_race_ends_the_same_way(seed):
    race = runner("race-of-stacks", seed)
    for depth, learners in {"1": 3, "4": 2, "12": 1}.items():
        output = race(Depth=depth)
        losses = [output.number(name) for name in ("pre-norm", "post-norm", "no residuals")]
        assert max(losses[:learners]) < 0.1
        assert all(loss > 1 for loss in losses[learners:])
