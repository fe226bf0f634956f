"""A learner trains a model on a file of their own, stops, reloads, and goes on."""

import re

import pytest
from playwright.sync_api import expect

from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.corpus import digest
from site_tests.support.driving import PATIENCE, Cell
from site_tests.support.editing import edited
from site_tests.support.expectations import scripts

SECRET = "quetzalcoatlus"
TEXT = f"The {SECRET} flew home.\nЁж идёт. 猫が好き。\n" * 60
TINY = "merges=16, d_model=16, layers=1, batch=4, context=8"
# The engine's speed decides how far a run has come at Stop, so the run is then cut short.
END_SOON = """from lessons_py import own_model
run = own_model.load_run(files, "run-1")
run.settings["recipe"]["steps"] = run.step + 5
files.save("run-1.safetensors", run.to_bytes())"""


@pytest.mark.slow
def test_a_run_on_a_file_goes_on_after_stop_and_a_reload_and_no_request_has_the_text(newcomer):
    requests = []
    newcomer.context.on("request", lambda request: requests.append(request))
    choose = newcomer.cell("lessons/your-own-model/", "choose-a-text")
    windows = ("\ufeff" + edited(TEXT, "\n", "\r\n")).encode()
    file = {"name": f"{SECRET}.txt", "mimeType": "text/plain", "buffer": windows}
    assert f"{len(TEXT):,} characters" in choose.open_file("Your file", file)

    train = Cell(newcomer.page, "train-your-model")
    code = scripts()["train-your-model"].code
    train.start(edited(code, "files, rng)", f"files, rng, {TINY}, steps=50_000, passes=10**6)"))
    expect(train.output.locator(".plot-title")).to_have_text("Loss", timeout=PATIENCE)
    for _ in range(100):  # until a checkpoint after the first
        if (before := Checkpoint.from_bytes(train.download("run-1.safetensors"))).step:
            break
        newcomer.page.wait_for_timeout(500)
    train.press("Stop")
    assert before.settings["text_sha256"] == digest(TEXT)

    newcomer.page.reload()
    Cell(newcomer.page, "compare-your-runs").run(END_SOON)
    go_on = Cell(newcomer.page, "go-on-training")
    said = go_on.run()
    stopped_at = int(re.sub(",", "", re.search(r"goes on from step ([\d,]+)", said)[1]))
    after = Checkpoint.from_bytes(go_on.download("run-1.safetensors"))
    assert 0 < before.step <= stopped_at == after.step - 5
    assert after.curves["held-out"][0] == before.curves["held-out"][0]
    assert after.curves["held-out"][-1][1] < after.curves["held-out"][0][1]
    assert "changed" not in said

    assert len(requests) > 10
    assert {(request.method, request.post_data) for request in requests} == {("GET", None)}
    assert not [each.url for each in requests if SECRET in f"{each.url} {each.headers}"]
