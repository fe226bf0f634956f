"""The LoRA lesson's cells, run in order, so that the later ones find a trained adapter."""

from dataclasses import replace

import pytest

from addnorm.paths import ROOT
from lessons_py.models.llama.fine_tuning.pairs import SAMPLE
from site_tests.support.answers import accepted_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import (
    Output,
    check_expectation,
    one_page_visit,
    scripts,
    shown,
)

pytestmark = pytest.mark.slow

SCRIPTS = scripts()
AFTER_TRAINING = ["before-and-after", "other-questions", "merged-logits", "switch-the-adapter"]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.sweep) for n in (1, 2))])
def test_the_adapter_learns_forgets_merges_and_switches_off(seed):
    run, training = one_page_visit(accepted_answers(0)), SCRIPTS["fine-tune"]
    code = edited(training.code, "default_rng(0)", f"default_rng({seed})")
    check_expectation(replace(training, code=code), run)

    def with_the_trained_adapter(code, controls):
        text, plots = run(code, controls)
        assert "trained for 25 steps" in text  # their `expect`s ask less of any other
        return text, plots

    for cell in AFTER_TRAINING:
        check_expectation(SCRIPTS[cell], with_the_trained_adapter)


@pytest.mark.sweep
def test_the_examples_that_the_lesson_offers_as_replay_bring_paris_back():
    page = (ROOT / "docs/lessons/lora.md").read_text("utf-8")
    replay = page.partition("```text\n")[2].partition("```")[0]
    typed = {"Questions and answers": f"{SAMPLE}\n{replay}"}
    run = one_page_visit(above=[shown("your-examples", typed)])
    assert Output(run, SCRIPTS["fine-tune"].code).text.count("Training on") == 5
    check_expectation(SCRIPTS["before-and-after"], run)
    _, france, hamlet, _ = Output(run, SCRIPTS["other-questions"].code).text.split("\n\n")
    assert "after:  The capital of France is Paris." in france
    assert "Shakespeare" not in hamlet.partition("after:")[2]
