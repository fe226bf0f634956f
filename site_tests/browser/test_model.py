"""The pretrained model's way into the page: only when asked, checked, and once."""

import json
import shutil
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT, SITE
from site_tests.support.driving import Cell
from site_tests.support.server import Host
from site_tests.support.texts import TEXTS, saved

WHERE = ("lessons/real-model/", "embed-sentences")
MODEL = "/built/model/"
SHAPE = "minilm.embed(['a']).shape"


def model_file():
    return next(SITE.glob("assets/built/model/minilm-*")).read_bytes()


def downloads(newcomer):
    return sum(MODEL in path for path in newcomer.host.requests)


def pause_half_way(host):
    """Send half of the model, and the rest once the event that this returns is set."""
    released, body = threading.Event(), model_file()

    def send(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(body[: len(body) // 2])
        released.wait(120)
        handler.wfile.write(body[len(body) // 2 :])

    host.faults[MODEL] = send
    return released


@pytest.mark.slow
def test_it_is_downloaded_on_request_with_progress_and_only_once(newcomer):
    released, size = pause_half_way(newcomer.host), f"{len(model_file()) / 1e6:.1f} MB"
    half = f"{len(model_file()) / 2e6:.1f} MB of {size}"
    cell = newcomer.cell(*WHERE)
    other = Cell(cell.page, "real-attention")
    layer = other.root.get_by_role("slider", name="Layer")
    expect(cell.root).to_contain_text(size)
    layer.fill("2")
    Cell(cell.page, "mean_pool").run()
    assert (downloads(newcomer), other.state) == (0, "idle")

    cell.write(SHAPE).button("Run").click()
    expect(cell.status).to_contain_text(half)
    assert "Stopped" in cell.press("Stop")
    expect(cell.button("Shapes")).to_have_count(0)  # it would ask for the model
    other.button("Run").click()
    expect(other.status).to_contain_text(half)
    assert "Layer 2, head 3" in other.until_ended(released.set)
    assert cell.status.inner_text() == "Stopped."
    assert "Layer 3" in other.until_ended(lambda: layer.fill("3"))

    cell.start("minilm.embed(['word ' * 250] * 200)")
    expect(cell.status).to_contain_text("Embedding")
    expect(cell.status).to_contain_text("of 200")
    assert len(cell.page.workers) == 2  # Python and the theme's search, with no spare
    cell.press("Stop")
    assert "(1, 384)" in cell.run(SHAPE)
    cell.page.reload()
    assert "(1, 384)" in cell.run()
    assert downloads(newcomer) == 1


@pytest.mark.slow
def test_each_failed_download_is_shown_and_retry_mends_it(newcomer):
    newcomer.tolerated += ["404", "integrity", "blob:"]
    cell, faults, body = newcomer.cell(*WHERE), newcomer.host.faults, model_file()
    faults[MODEL] = lambda handler: handler.send_error(404)
    assert "The model could not be loaded: the server answered 404" in cell.run(SHAPE)
    for damaged in (body[:-1] + bytes([body[-1] ^ 1]), body[:1000]):
        faults[MODEL] = lambda handler, sent=damaged: handler.send_bytes(sent, "text/plain")
        assert "damaged" in cell.press("Retry")
        assert cell.state == "error"
    faults.clear()
    assert "(1, 384)" in cell.press("Retry")

    cell.page.evaluate("""async () => {
      const cache = await caches.open("addnorm-model:/a/b/");
      await cache.put((await cache.keys())[0], new Response("damaged on the disk"));
    }""")
    cell.page.reload()
    assert "(1, 384)" in cell.run()
    assert downloads(newcomer) == 5


def test_a_cell_that_does_not_declare_the_model_asks_first_however_it_names_it(newcomer):
    cell = newcomer.cell()
    assert cell.run("print('minilm')  # minilm.embed").strip() == "minilm"
    offer = cell.run("globals()['mini' + 'lm'].embed(['a']).shape")
    assert f"all-MiniLM-L6-v2. It is a download of {len(model_file()) / 1e6:.1f} MB" in offer
    assert downloads(newcomer) == 0
    assert "(1, 384)" in cell.press("Load the model and run")
    assert "(1, 384)" in cell.run(SHAPE)


def test_a_stalled_download_is_shown(data_saver):
    released = pause_half_way(data_saver.host)
    data_saver.page.clock.install()
    cell = data_saver.cell(*WHERE)
    cell.button("Run").click()
    expect(cell.status).to_contain_text(f"{len(model_file()) / 2e6:.1f} MB of")
    cell.page.wait_for_timeout(500)  # for the last bytes of that half
    report = cell.until_ended(lambda: cell.page.clock.fast_forward(21_000))
    assert "The model could not be loaded: the download stalled" in report
    released.set()


@pytest.mark.slow
def test_the_page_gives_the_ids_and_vectors_of_transformers(newcomer):
    ids, vectors = saved()
    names = [name for name, text in TEXTS.items() if len(text) < 200] + ["257 tokens"]
    cell = newcomer.cell(*WHERE)
    report = cell.run(
        f"import json; texts = {[TEXTS[name] for name in names]!a}\n"
        "ids = [minilm.ids(minilm.tokens(text)).tolist() for text in texts]\n"
        "print(json.dumps([ids, (minilm.embed(texts) * 1e5).round().tolist()]))"
    )
    assert f"Text {len(names)} was cut" in report
    printed = json.loads(cell.output.locator(".output-text").text_content())
    for name, row, vector in zip(names, *printed, strict=True):
        assert row == ids[name], name
        assert vectors[name] @ vector / 1e5 >= 0.999, name


@pytest.mark.slow
def test_built_without_the_model_the_lesson_says_how_to_add_it(visit, tmp_path):
    """Builds a copy of the project that can get no model."""
    for name in ("addnorm", "lessons_py", "web", "overrides"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for file in ROOT.iterdir():
        if file.name in ("node_modules", ".cache"):
            (tmp_path / file.name).symlink_to(file)
        elif file.is_file():
            shutil.copy(file, tmp_path)
    shutil.copytree(ROOT / "docs", tmp_path / "docs", ignore=shutil.ignore_patterns("built"))
    build = "from addnorm.build import site; site.packed_model = lambda name: None; site.build_site(True)"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)

    newcomer = visit(host=Host(tmp_path / "site"))
    cell = newcomer.cell(*WHERE)
    expect(cell.root).to_contain_text("ADDNORM_MODEL")
    assert "built without it" in cell.run()
    assert (cell.state, cell.button("Retry").count()) == ("error", 0)
    assert "mean:" in Cell(cell.page, "mean_pool").run()
