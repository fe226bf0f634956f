"""Experiments: their cells, their outputs over a reload, and their way into a backup and out of it."""

import json

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT
from site_tests.support.audits import audit
from site_tests.support.driving import Cell
from site_tests.support.progress import (
    backup_of,
    import_file,
    progress,
    restore,
    saved_by,
    store,
    stored,
)
from site_tests.support.zips import members, zipped

SAMPLE = ROOT / "site_tests/fixtures/backup-v2.zip"
COUNT_OUTPUTS = """async () => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  let count = 0;
  for (const { name } of await indexedDB.databases()) {
    if (!name.endsWith(":outputs")) continue;
    const database = await done(indexedDB.open(name));
    count += await done(database.transaction("v1").objectStore("v1").count());
    database.close();
  }
  return count;
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def cell_at(page, number):
    root = page.get_by_role("group", name=f"Cell {number}", exact=True)
    return Cell(page, root.get_attribute("data-cell"))


def expect_codes(page, codes):
    expect(page.locator(".cm-content")).to_have_text(codes)


def expect_tabs(page, names):
    expect(page.locator("[data-experiments] a")).to_have_text(names)


def test_cells_build_on_each_other_and_their_outputs_outlast_a_reload(visitor):
    first = visitor.cell().write("x = remember(lambda: print('made') or 3)")
    page = first.page
    press(page, "Add a cell")
    page.keyboard.insert_text("lines([x, 1], 'Mine'); 6 // x")
    second = cell_at(page, 2)
    assert second.until_ended(lambda: press(page, "Run all")).endswith("2\n")
    expect(first.output).to_have_text("made")

    page.reload()
    expect(second.output.locator(".plot:has(svg) .plot-title")).to_have_text("Mine")
    expect(first.output).to_have_text("made")
    expect(second.root).to_have_attribute("data-runs", "0")
    assert page.evaluate(COUNT_OUTPUTS) == 2
    first.write("x = remember(lambda: 1 // 0)")
    expect(first.output).to_contain_text("The code has changed")
    expect(second.output).to_contain_text("A cell above has changed")
    assert "Line 1 of your cell 1" in second.run()
    second.button("Go to line 1 of cell 1").click()
    expect(first.editor).to_be_focused()
    press(page, "Run all")
    expect(page.locator(".announcement")).to_contain_text("Run all ended at cell 1")
    expect(second.root).to_have_attribute("data-runs", "1")

    first.write("x = remember(lambda: 2)")
    assert second.run().endswith("3\n")
    assert "Kept from an earlier run" in first.run()
    press(page, "Insert a cell below cell 1")
    expect(second.root.locator(".outdated")).to_have_count(0)
    page.keyboard.insert_text("x = 1")
    expect(second.output).to_contain_text("A cell above has changed")
    press(page, "Remove cell 2")
    expect(second.root.locator(".outdated")).to_have_count(0)
    press(page, "Move cell 2 up")
    expect(page.get_by_role("button", name="Move cell 1 up")).to_be_focused()
    expect(second.output).to_contain_text("A cell above has changed")
    assert "NameError" in second.run()


@pytest.mark.slow
def test_nothing_is_removed_or_deleted_without_a_way_back_in_either_tab(visitor):
    store(visitor, {"code": {"playground": {"code": "mine", "starter": ""}}})
    page = visitor.open("playground/")
    press(page, "Duplicate")
    page.get_by_label("Name of this experiment").fill("<b>Two</b>")
    page.get_by_label("Name of this experiment").press("Enter")
    expect(cell_at(page, 1).editor).to_be_focused()
    press(page, "Insert a cell below cell 1")
    page.keyboard.insert_text("second")
    other = visitor.context.new_page()
    other.goto(page.url)
    expect_codes(other, ["mine", "second"])

    page.get_by_role("button", name="Remove cell 1").dblclick()
    expect_codes(other, ["second"])
    press(page, "Undo")
    press(other, "Remove cell 2")
    press(other, "Delete")
    expect_tabs(page, ["My first experiment"])
    page.reload()
    page.get_by_text("Deleted experiments (1)").click()
    press(page, "Restore: <b>Two</b>")
    page.get_by_text("Removed cells (1)").click()
    press(page, "Restore: second")
    expect_codes(page, ["mine", "second"])
    expect_tabs(other, ["My first experiment", "<b>Two</b>"])

    page.get_by_role("link", name="My first experiment").click()
    press(page, "Delete")
    page.get_by_text("Deleted experiments (1)").evaluate("e => e.parentNode.open = true")
    press(page, "Delete for good: My first experiment")
    press(page, "Yes, delete for good")
    assert list(stored(page)["code"].values()) == [{"code": "second", "starter": "811c9dc5"}]
    old = progress(code={"playground": {"code": "from an old file", "starter": ""}})
    expect(import_file(visitor, old)).to_contain_text("Imported")
    other.goto(visitor.host.url + "playground/?experiment=first")
    expect_codes(other, ["from an old file"])


def test_a_backup_brings_experiments_and_outputs_and_an_export_has_neither(visitor):
    cells = [{"id": "playground", "starter": ""}, {"id": "playground.own", "starter": "own"}]
    first = {"name": "Mine", "cells": cells, "made": 0, "opened": 0}
    store(visitor, {"experiment": {"first": first}})
    page = visitor.open("your-work/")
    said = restore(page, SAMPLE.read_bytes())
    said.get_by_role("button", name="Yes, add it to the open work").click()
    expect(said).to_contain_text("differs from your work here in an experiment in the playground")
    said.get_by_role("button", name="Keep mine").click()
    expect(said).to_contain_text("is called “Mine” here")
    _, exported = saved_by(page.get_by_role("button", name="Export my progress"))
    assert json.loads(exported)["records"] == {
        "code": {"playground": stored(page)["code"]["playground"]}
    }
    again = members(backup_of(page))
    outputs = {
        name: data for name, data in members(SAMPLE.read_bytes()).items() if "outputs/" in name
    }
    assert len(outputs) == 3 and outputs.items() <= again.items()

    visitor.open("playground/")
    expect_tabs(page, ["Mine", "Ζωή's"])
    expect(cell_at(page, 1).output).to_have_text("<b>private</b>")
    page.get_by_role("link", name="Mine").click()
    expect_codes(page, ["x = 7", "own", "bars([x], 'Seven')"])
    expect(cell_at(page, 3).output.locator(".plot:has(svg) .plot-title")).to_have_text("Seven")
    expect(cell_at(page, 3).output).to_contain_text(
        "A cell above has changed"
    )  # "own" is new to it
    expect(page.locator("[data-cell]:not([data-runs='0'])")).to_have_count(0)
    page.go_back()
    expect(page.get_by_label("Name of this experiment")).to_have_value("Ζωή's")
    expect(cell_at(page, 1).output).to_have_text("<b>private</b>")
    page.go_forward()
    expect(page.get_by_label("Name of this experiment")).to_have_value("Mine")


@pytest.mark.slow
def test_a_damaged_output_shows_what_it_can_and_a_huge_one_is_cut(visitor):
    parts = members(SAMPLE.read_bytes())
    kept = json.loads(parts["outputs/playground.json"])
    huge = {"kind": "heatmap", "shape": [10**6, 10**6], "values": ""}
    kept["log"] = [
        *(None, {"type": "constructor"}, {"type": "plot", "plot": huge}),
        *({"type": kind} for kind in ("error", "diagram", "control", "inherited", "used")),
        {"type": "model-needed", "model": "smol"},
        {"type": "text", "text": "<img src=x>"},
    ]
    page = visitor.open("your-work/")
    index = json.loads(parts["backup.json"])
    index["records"]["experiment"]["first"]["cells"][0]["id"] = "softmax"
    said = restore(page, zipped(parts | {"backup.json": json.dumps(index)}))
    expect(said).to_contain_text('its experiment record "first" is damaged')
    restore(page, zipped(parts | {"outputs/playground.json": json.dumps(kept)}))
    expect(said).to_contain_text("Restored")
    cell = visitor.cell("playground/?experiment=first")
    expect(cell.output).to_have_text("<img src=x>")

    cell.run("for title in 'ab': heatmap(np.eye(512), title)\nprint('end')")
    page.reload()
    expect(cell.output).to_contain_text("a cell keeps 5 MB")
    expect(cell.output.locator(".plot-title, .output-text")).to_have_text(["a", "end"])


@pytest.mark.slow
def test_an_example_opens_beside_the_rest_and_its_outputs_are_one_learners(visitor):
    page = visitor.open("playground/?experiment=of-someone-else")
    expect(page.locator("[data-said]")).to_contain_text("not among the work that is open")
    page.get_by_role("button", name="A picture as tokens").dblclick()
    expect_tabs(page, ["My first experiment", "A picture as tokens"])
    assert "attends most" in cell_at(page, 3).until_ended(lambda: press(page, "Run all"))
    assert audit(page) == []
    cell_at(page, 1).write("def from_above(): pass  # a comment")
    cell_at(page, 2).clear().type("from_ab")
    expect(page.get_by_role("option", name="from_above")).to_be_visible()
    endless = cell_at(page, 2).write("while True: pass")
    press(page, "Run all")
    endless.wait_for("running")
    press(page, "Run all")
    expect(page.locator(".announcement")).to_contain_text("Run all is at cell 2")
    endless.press("Stop")
    expect(page.get_by_text("Run all ended at cell 2")).to_be_attached()

    visitor.open("your-work/").get_by_label("Someone new").fill("Ben")
    press(page, "Start anew")
    expect(page.locator("[data-owner] bdi")).to_have_text("Ben")
    assert not [name for name in members(backup_of(page)) if name.startswith("outputs/")]
    visitor.cell().run("1")
    assert page.evaluate(COUNT_OUTPUTS) == 4
    visitor.open("your-work/")
    page.get_by_role("button", name="Erase my work").click()
    press(page, "Erase for good")
    expect(page.locator("[data-owner] bdi")).to_have_text("Unnamed learner")
    assert page.evaluate(COUNT_OUTPUTS) == 3


@pytest.mark.slow
def test_the_cell_of_a_backup_with_no_experiments_is_the_first_experiment(visitor):
    old = SAMPLE.with_name("backup-v1.zip").read_bytes()
    expect(restore(visitor.open("your-work/"), old)).to_contain_text("Restored")
    cell = visitor.cell()
    expect_tabs(cell.page, ["My first experiment"])
    assert cell.run() == "γ\n"
