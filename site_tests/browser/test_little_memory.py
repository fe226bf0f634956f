"""A device with too little memory for a model is told so, and keeps its work.

MiniLM under a tight limit stands for the chat model on a phone: the code is the same for both.
"""

import pytest
from playwright.sync_api import expect

from site_tests.support.chromium import launch_for_tests
from site_tests.support.driving import Cell
from site_tests.support.visitors import Visitor

pytestmark = pytest.mark.slow

WHERE = ("lessons/real-model/", "embed-sentences")
TOO_LITTLE = "too little free memory for all-MiniLM-L6-v2"
EMBED = "minilm.embed(['a']).shape"
PAGES_IN_A_MEGABYTE = 16  # of WebAssembly memory


@pytest.fixture
def device(playwright):
    """device(megabytes) is a learner whose browser gives Python no more than that."""
    learners = []

    def switch_on(megabytes):
        limit = f"--js-flags=--wasm-max-mem-pages={megabytes * PAGES_IN_A_MEGABYTE}"
        learners.append(Visitor(launch_for_tests(playwright, limit)).without_preloading())
        return learners[-1]

    yield switch_on
    for learner in learners:
        browser = learner.context.browser
        learner.leave()
        browser.close()


def test_python_fits_and_the_model_does_not(device):
    cell = device(52).cell(*WHERE)
    report = cell.run(EMBED)
    assert TOO_LITTLE in report
    assert "smaller arrays" not in report
    assert cell.state == "error"
    assert Cell(cell.page, "mean_pool").run("np.ones(3).sum().item()").strip() == "3.0"
    cell.page.reload()
    assert cell.code == EMBED
    expect(cell.page.get_by_text("This tab was ended")).to_have_count(0)


def test_not_even_python_fits(device):
    learner = device(8)
    learner.tolerated.append("emory")
    assert "This device has too little free memory" in learner.cell().run("1")


def python_of(page):
    return next(worker for worker in page.workers if "/runtime/" in worker.url)


def test_a_failed_read_and_a_dead_worker_are_blamed_on_memory_and_a_huge_array_is_not(newcomer):
    refuse = "() => { throw new RangeError('Array buffer allocation failed') }"
    newcomer.tolerated += [
        "allocation failed",
        "Pyodide has suffered",
        "fatal error",
        "Stack",
        "File",
    ]
    cell = newcomer.cell(*WHERE)
    cell.run("1")
    python_of(cell.page).evaluate(f"void (FileReaderSync.prototype.readAsArrayBuffer = {refuse})")
    assert TOO_LITTLE in cell.run(EMBED)

    cell.run("1")
    python_of(cell.page).evaluate(f"void (self.onmessage = {refuse})")
    assert f"Python stopped working. Most likely this device has {TOO_LITTLE}" in cell.run()

    report = cell.run("[np.empty(2**31 - 8, np.uint8) for _ in range(2)]")
    assert "Try smaller arrays" in report
    assert TOO_LITTLE not in report


def test_a_tab_that_is_ended_during_a_run_says_why_and_a_reload_does_not(newcomer):
    cell = newcomer.cell(*WHERE)
    cell.start("while True: pass")
    # Playwright cannot go on with a tab that has crashed. A tab that this one opens starts with a
    # copy of its sessionStorage, which is all that a reload after a crash would have.
    with cell.page.expect_popup() as opened:
        cell.page.evaluate("void window.open(location.href)")
    expect(opened.value.get_by_role("alert")).to_contain_text(TOO_LITTLE)
    assert Cell(opened.value, WHERE[1]).code == "while True: pass"
    opened.value.close()

    cell.page.on("dialog", lambda dialog: dialog.accept())
    cell.page.reload()
    expect(cell.button("Run")).to_be_enabled()
    expect(cell.page.get_by_text("This tab was ended")).to_have_count(0)
