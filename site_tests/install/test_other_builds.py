"""The pages on writing and extending can be followed as written, and Zensical builds a site that runs."""

import os
import re
import shlex
import shutil
import sys
import textwrap

import pytest
from playwright.sync_api import expect

from addnorm.build.offline import add_service_worker
from addnorm.paths import CACHE, ROOT
from site_tests.support.answers import right_answers
from site_tests.support.cloning import fresh_clone
from site_tests.support.driving import Cell
from site_tests.support.editing import edited
from site_tests.support.grading import ADDNORM
from site_tests.support.server import Host
from site_tests.support.shell import run

PAGES = {"author.md": "soft-cap", "extend.md": "beyond"}  # with the lesson that each one writes


def clone_with_tools(folder):
    """A fresh clone, with this checkout's tools lent to it."""
    (fresh_clone(folder) / "node_modules").symlink_to(ROOT / "node_modules")
    return folder


def python(clone, *arguments, libraries=()):
    """Return what it printed. The clone's own .cache/ is left to Zensical, which keeps pages there."""
    paths = os.pathsep.join(map(str, [clone, *libraries]))
    settings = os.environ | {"PYTHONPATH": paths, "ADDNORM_CACHE": str(CACHE)}
    return run(shlex.join([sys.executable, *arguments]), clone, settings)


def follow(clone, manual_page, slug):
    """Write each file that the page shows, and list its lesson."""
    manual = (clone / "docs/manual" / manual_page).read_text("utf-8")
    files = re.findall(r'(?ms)^( *)```\w+ title="(.+?)"\n(.*?)^\1```', manual)
    for _, name, text in files:
        assert not (clone / name).exists(), "it would change shared code"
        (clone / name).parent.mkdir(exist_ok=True)
        (clone / name).write_text(textwrap.dedent(text), "utf-8")
    config, before = clone / "mkdocs.yml", "      - lessons/layer-norm.md\n"
    listed = edited(config.read_text("utf-8"), before, f"{before}      - lessons/{slug}.md\n")
    config.write_text(listed, "utf-8")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    """A clone in which both pages were followed, up to the command that builds and tests."""
    clone = clone_with_tools(tmp_path_factory.mktemp("clone"))
    (clone / "lessons_py/models/ranker").mkdir()
    shutil.copy(clone / "lessons_py/models/minilm/LICENSE", clone / "lessons_py/models/ranker")
    for page, slug in PAGES.items():
        follow(clone, page, slug)
    printed = python(clone, "-m", "site_tests.lesson", *PAGES.values(), "-vv")
    for slug in PAGES.values():
        assert f"test_cells_do_what_the_page_says[lessons/{slug}/] PASSED" in printed
    assert "lessons/masks/" not in printed
    return clone


def test_following_the_authoring_page_adds_a_working_lesson(scratch, visit):
    cell = visit(host=Host(scratch / "site")).cell("lessons/soft-cap/", "soft_cap")
    wrong = "def soft_cap(scores, cap): return np.minimum(np.maximum(scores, -cap), cap)"
    assert "cuts the scores off" in cell.check(wrong)

    manual = (scratch / "docs/manual/author.md").read_text("utf-8")
    command = re.search(r"(?m)^\.venv/bin/addnorm (grade .+)", manual)[1]
    run(f"{ADDNORM} {command}", scratch, os.environ | {"PYTHONPATH": str(scratch)})
    shown = re.search(r"(?s)```csv\n(.+?)```", manual)[1].splitlines()
    written = (scratch / "grades.csv").read_text("utf-8-sig").splitlines()
    assert [line[: len(start)] for line, start in zip(written, shown, strict=True)] == shown


def test_a_new_kind_of_block_and_a_second_model_need_only_their_folders(scratch, visit):
    visitor = visit(host=Host(scratch / "site"))
    cell = visitor.cell("lessons/beyond/", "mixing_block")
    residuals = cell.output.locator('[data-edge="residual"]')
    cell.run()
    expect(residuals).to_have_count(1)
    expect(cell.output.locator(".diagram-caption")).to_contain_text("adds x and Mix neighbours")
    by_hand = (scratch / "lessons_py/exercises/mixing_block/accepted.py").read_text("utf-8")
    assert "Passed" in cell.check(edited(by_hand, "mixes_by_hand", "mixing_block"))
    expect(residuals).to_have_count(2)
    expect(cell.output.locator(".kind-attention")).to_have_text("Mix neighbours")
    assert "no-second-residual" in (scratch / "site/practice/index.html").read_text("utf-8")

    # The model's card gives 8.607 for this pair.
    pair = (
        "How many people live in Berlin?",
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
        "kilometers.",
    )
    score = Cell(cell.page, "rank-passages").run(f"ranker.score{pair}")
    assert float(score) == pytest.approx(8.607, abs=0.05)
    assert not [path for path in visitor.host.requests if "minilm" in path]
    your_work = visitor.open("your-work/")
    expect(your_work.get_by_role("checkbox", name="ms-marco-MiniLM-L6-v2")).to_be_visible()
    expect(your_work.get_by_role("button", name="Delete ms-marco-MiniLM-L6-v2")).to_be_visible()
    expect(visitor.open("manual/notices/").get_by_text("ms-marco-MiniLM-L6-v2")).to_be_visible()


def test_a_lesson_runs_from_a_zensical_build(tmp_path, visit):
    clone = clone_with_tools(tmp_path)
    python(clone, "-c", "from addnorm.build.site import build_assets; build_assets(offline=True)")
    python(clone, "-m", "zensical", "build", libraries=[CACHE / "zensical"])
    add_service_worker(clone / "site", enabled=True)

    cell = visit(host=Host(clone / "site")).cell("lessons/layer-norm/", "layer_norm")
    assert "Passed" in cell.check(right_answers("layer_norm")["reference"])
    assert "After 24 layers" in Cell(cell.page, "sizes-drift").run()
    expect(cell.page.locator("[data-diagram] svg").first).to_be_visible()
