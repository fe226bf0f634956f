"""A learner works in two tabs of a shared computer, and moves to another browser with one file."""

import json

import pytest
from playwright.sync_api import expect

from lessons_py.models.llama.fine_tuning import storage
from lessons_py.training.own_model.checkpoint import Checkpoint
from site_tests.support.answers import right_answers
from site_tests.support.driving import PATIENCE, Cell, go_to
from site_tests.support.editing import edited
from site_tests.support.expectations import scripts
from site_tests.support.progress import backup_of, restore, saved_by, store
from site_tests.support.zips import members

pytestmark = pytest.mark.slow

SECRET = "quetzalcoatlus"
LESSON = "lessons/your-own-model/"


def test_all_of_their_work_arrives_and_nobody_elses(visit):
    lab, home, code = visit(), visit().without_preloading(), scripts()
    store(lab, {"learner": {"me": {"name": "Ana"}}, "pass": {"gelu": {"code": "# by Ana"}}})
    first = lab.open("your-work/")
    first.get_by_label("Someone new").fill("Ben")
    first.get_by_role("button", name="Start anew").click()
    expect(first.locator("[data-owner] bdi")).to_have_text("Ben")

    # He sets the cells above, runs none of them, and then trains in both tabs at once.
    text = lab.cell(LESSON, "choose-a-text")
    lab.page = lab.context.new_page()
    second = lab.open(LESSON)
    second.get_by_role("button", name="Dismiss").click()
    text.root.get_by_label("Or paste a text").fill(f"The {SECRET} flew home.\n" * 100)
    features = Cell(first, "choose-the-sizes").root.get_by_label("Features")
    features.evaluate("slider => { slider.value = 16; slider.dispatchEvent(new Event('input')) }")
    Cell(first, "shifted_windows").check(right_answers("shifted_windows")["reference"])
    Cell(second, "one-odd-batch").run()
    second.locator('[data-quiz="own-split-late"]').get_by_label("Your answer").fill("It leaks.")
    trainings = [Cell(page, "train-your-model") for page in (first, second)]
    trainings[0].write(
        edited(code["train-your-model"].code, "files, rng)", "files, rng, steps=40)")
    )
    expect(trainings[1].editor).to_contain_text("steps=40")
    trainings[0].button("Run").click()
    first.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('counter:run'))")
    second.wait_for_function("Object.keys(localStorage).some((key) => key.endsWith('counter:run'))")
    assert "run-2 has" in trainings[1].run()
    trainings[0].wait_for("done")

    go_to(first, "Fine-tuning with LoRA")
    first.get_by_label("Questions and answers").fill(f"Q: What flew?\nA: The {SECRET}.")
    tuning = Cell(first, "fine-tune")
    assert "Training on: What flew?" in tuning.run(edited(code["fine-tune"].code, "=25", "=3"))
    tuning.write(edited(code["fine-tune"].code, "=25", "=1000")).button("Run").click()
    expect(tuning.output).to_contain_text("lora-adapter-2.safetensors", timeout=PATIENCE)
    tuning.press("Stop")

    go_to(second, "Your work")
    assert SECRET not in saved_by(second.get_by_role("button", name="Export my progress"))[1]
    backup = backup_of(second)
    page = home.open("your-work/")
    expect(restore(page, backup)).to_contain_text("5 files")
    expect(page.locator("[data-owner] bdi")).to_have_text("Ben")
    page.get_by_role("button", name="Check all imported answers").click()
    expect(page.get_by_text("1 of 1 imported answer passed")).to_be_visible(timeout=PATIENCE)

    there = members(backup_of(page))
    assert list(json.loads(there.pop("backup.json"))["records"]["pass"]) == ["shifted_windows"]
    assert there.items() <= members(backup).items() and b"Ana" not in members(backup)["backup.json"]
    for name in ("run-1", "run-2"):
        run = Checkpoint.from_bytes(there[f"files/{name}.safetensors"])
        assert (run.step, run.p["table"].shape[1]) == (40, 16)
    adapter = storage.from_bytes(there["files/lora-adapter.safetensors"], "it")
    assert (adapter.steps, adapter.pairs) == (3, (("What flew?", f"The {SECRET}."),))
    go_on = home.cell(LESSON, "go-on-training")
    said = go_on.run(edited(code["go-on-training"].code, "more=0", "more=1"))
    assert "goes on from step 40" in said and "has changed" not in said
    expect(page.locator('[data-quiz="own-split-late"] textarea')).to_have_value("It leaks.")
