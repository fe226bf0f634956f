"""Experiments, the explorer's too, where a restore or a full storage could take one out of reach."""

import json

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT
from site_tests.support.progress import backup_of, restore, saved_by, store, stored
from site_tests.support.storage import refuse
from site_tests.support.zips import members, zipped

pytestmark = pytest.mark.slow

PARTS = members((ROOT / "site_tests/fixtures/backup-v2.zip").read_bytes())


def test_a_restore_bins_no_code_and_needs_no_room_for_outputs(visitor):
    index = json.loads(PARTS["backup.json"])
    index["records"]["experiment"]["first"]["deleted"] = True
    index["records"]["controls"] = {"explorer": {"values": {"Experiment": "#theirs"}}}
    backup = zipped(PARTS | {"backup.json": json.dumps(index)})
    link = {"explorer": {"values": {"Experiment": "#private"}}}
    store(visitor, {"code": {"playground": {"code": "mine", "starter": ""}}, "controls": link})
    page = visitor.open("your-work/")
    said = restore(page, backup)
    said.get_by_role("button", name="Yes, add it to the open work").click()
    expect(said).to_contain_text("the explorer’s experiment")
    said.get_by_role("button", name="Keep mine").click()
    expect(said).to_contain_text("Restored")
    assert "deleted" not in stored(page)["experiment"]["first"]
    again = json.loads(members(backup_of(page))["backup.json"])
    assert (again["v"], again["records"]["controls"]) == (2, link)
    assert "#private" not in saved_by(page.get_by_role("button", name="Export my progress"))[1]

    page.get_by_label("Someone new").fill("Ben")
    page.get_by_role("button", name="Start anew").click()
    expect(page.locator("[data-owner] bdi")).to_have_text("Ben")
    refuse(page, files=1)
    backup = zipped(PARTS | {"backup.json": json.dumps(index | {"name": "Ana"})})
    restore(page, backup).get_by_role("button", name="separate learner").click()
    expect(page.locator("[data-owner] bdi")).to_have_text("Ana")


def test_two_tabs_keep_the_cells_that_each_added_while_one_could_not_save(visitor):
    store(visitor, {"code": {"playground": {"code": "first", "starter": ""}}})
    page = visitor.open("playground/")
    other = visitor.context.new_page()
    other.goto(page.url)
    refuse(page, records=1)
    for tab, code in ((page, "held"), (other, "stored")):
        tab.get_by_role("button", name="Add a cell", exact=True).click()
        tab.keyboard.insert_text(code)
    refuse(page, records=0)
    for tab in (page, other):
        expect(tab.locator(".cm-content")).to_have_text(["first", "held", "stored"])
