"""The pages on writing and extending can be followed as written, and Zensical builds a site that runs."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from playwright.sync_api import expect

from addnorm.build.offline import add_service_worker
from addnorm.paths import CACHE
from site_tests.support.answers import right_answers
from site_tests.support.driving import Cell
from site_tests.support.editing import edited
from site_tests.support.grading import ADDNORM
from site_tests.support.server import Host
from site_tests.support.shell import run


def python(folder, *arguments, **options):
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, **options)


def follow(scratch, manual_page, slug):
    """Write each file that the page shows, list its lesson, and run that lesson's tests."""
    manual = (scratch / "docs/manual" / manual_page).read_text("utf-8")
    files = re.findall(r'(?ms)^( *)```\w+ title="(.+?)"\n(.*?)^\1```', manual)
    for _, name, text in files:
        assert not (scratch / name).exists(), "it would change shared code"
        (scratch / name).parent.mkdir(exist_ok=True)
        (scratch / name).write_text(textwrap.dedent(text), "utf-8")
    config, before = scratch / "mkdocs.yml", "      - lessons/layer-norm.md\n"
    listed = edited(config.read_text("utf-8"), before, f"{before}      - lessons/{slug}.md\n")
    config.write_text(listed, "utf-8")
    command = [sys.executable, "-m", "site_tests.lesson", slug, "-vv"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"test_cells_do_what_the_page_says[lessons/{slug}/] PASSED" in done.stdout
    assert "lessons/masks/" not in done.stdout


def test_following_the_authoring_page_adds_a_working_lesson(scratch, visit):
    follow(scratch, "author.md", "soft-cap")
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
    shutil.copytree(
        scratch / "lessons_py/models/minilm",
        scratch / "lessons_py/models/ranker",
        ignore=lambda _, names: set(names) - {"LICENSE"},
    )
    follow(scratch, "extend.md", "beyond")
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


def test_a_lesson_runs_from_a_zensical_build(scratch, visit):
    python(scratch, "-c", "from addnorm.build.site import build_assets; build_assets(offline=True)")
    with_zensical = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(scratch), str(CACHE / "zensical")])
    }
    python(scratch, "-m", "zensical", "build", env=with_zensical)
    add_service_worker(scratch / "site", enabled=True)

    cell = visit(host=Host(scratch / "site")).cell("lessons/layer-norm/", "layer_norm")
    assert "Passed" in cell.check(right_answers("layer_norm")["reference"])
    assert "After 24 layers" in Cell(cell.page, "sizes-drift").run()
    expect(cell.page.locator("[data-diagram] svg").first).to_be_visible()
