"""One zip holds all of a learner's work, and brings it back in another browser."""

import json
import struct
import unicodedata

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT
from site_tests.support.editing import edited
from site_tests.support.progress import backup_of, restore, store, stored
from site_tests.support.storage import everything_stored, refuse, stored_files
from site_tests.support.zips import members, zipped

SAMPLE = (ROOT / "site_tests/fixtures/backup-v1.zip").read_bytes()
PARTS = members(SAMPLE)
INDEX = json.loads(PARTS["backup.json"])
FILES = [["café.txt", "Ζωή's text"], ["earlier/café.txt", "its first version"], ["w.bin", "12"]]


def with_index(**changes):
    return zipped(PARTS | {"backup.json": json.dumps(INDEX | changes)})


def as_a_mac_and_windows_zip_it_again():
    parts = PARTS | {"backup.json": edited(PARTS["backup.json"], b"\n", b"\r\n")}
    parts["backup.json"] = b"\xef\xbb\xbf" + parts["backup.json"]
    inside = {unicodedata.normalize("NFD", f"my copy/{name}"): x for name, x in parts.items()}
    return zipped({"my copy/": b"", "__MACOSX/my copy/._backup.json": b"x", **inside})


@pytest.mark.parametrize(
    "backup", [SAMPLE, as_a_mac_and_windows_zip_it_again()], ids=["as saved", "zipped again"]
)
def test_a_backup_opens_whole_and_twice_is_the_same_as_once(visitor, backup):
    page = visitor.open("your-work/")
    for _ in range(2):
        page.reload()
        expect(restore(page, backup)).to_contain_text("and 2 files.")
        assert stored_files(page) == FILES
        records = {"imported" if k == "pass" else k: v for k, v in INDEX["records"].items()}
        assert stored(page) == records | {"learner": {"me": {"name": "Ζωή"}}}
    again = members(backup_of(page))
    assert again | {"backup.json": ""} == PARTS | {
        "backup.json": "",
        "README.txt": again["README.txt"],
    }
    assert json.loads(again["backup.json"])["files"] == INDEX["files"]
    assert b"private" in again["README.txt"]


def test_a_backup_has_the_student_id_and_brings_back_no_older_due_date(visitor):
    me = {"name": "Ana", "id": "s1234567"}
    store(visitor, {"learner": {"me": me}})
    for title in ("Moved", "Removed"):
        page = visitor.open(f"assignment/?title={title}&due=Monday&exercises=gelu")
        expect(page.locator("[data-due]")).to_be_visible()
    backup = backup_of(visitor.open("your-work/"))
    visitor.open("assignment/?title=Moved&due=Friday&exercises=gelu")
    page.get_by_role("button", name="Remove Removed").click()
    page.locator("[data-learner-id]").clear()
    expect(restore(visitor.open("your-work/"), backup)).to_contain_text("Restored")
    expect(page.locator("[data-remembered] div")).to_have_text(["Due: Friday", "Due: Monday"])
    assert stored(page)["learner"] == {"me": me}


@pytest.mark.slow
@pytest.mark.parametrize("choice", ["separate learner", "add it to the open work"])
def test_someone_elses_backup_is_mixed_in_only_if_the_learner_says_so(visitor, choice):
    store(visitor, {"learner": {"me": {"name": "Ben"}}})
    cell = visitor.cell()
    cell.run("files.save('café.txt', 'of Ben')")
    page = visitor.open("your-work/")
    said = restore(page, SAMPLE)
    expect(said).to_contain_text("the work of Ζωή. The work that is open is that of Ben")
    said.get_by_role("button", name=choice).click()
    if choice == "separate learner":
        expect(page.locator("[data-owner] bdi")).to_have_text("Ζωή")
        assert "Ben" not in str(members(backup_of(page)))
        expect(page.get_by_text("1 imported answer does not count yet")).to_be_visible()
        assert stored(page).keys() <= {"learner", "code", "reminder"}
        assert stored_files(page) == sorted([*FILES, ["café.txt", "of Ben"]])
        page.get_by_role("button", name="Open the work of Ben").click()
        expect(page.locator("[data-owner] bdi")).to_have_text("Ben")
        restore(page, SAMPLE).get_by_role("button", name="Switch to that work").click()
        expect(page.locator("[data-owner] bdi")).to_have_text("Ζωή")
        expect(page.locator("[data-others] strong")).to_have_text(["Ben"])
    else:
        expect(said).to_be_focused()
        said.get_by_role("button", name="Keep mine").click()
        expect(said).to_contain_text("so the backup's is café (2).txt")
        assert stored(page)["controls"]["choose-a-text"]["values"]["Your file"] == "café (2).txt"
        assert stored(page)["learner"]["me"]["name"] == "Ben"


def test_work_that_the_browser_refuses_to_store_is_in_the_backup(visitor):
    cell = visitor.cell()
    refuse(cell.page, records=1, files=1)
    cell.run("files.save('a.txt', 'in memory')")
    with cell.page.expect_download() as pending:
        cell.page.get_by_role("alert").get_by_role("button", name="Save a backup").click()
    parts = members(pending.value.path().read_bytes())
    assert parts["files/a.txt"] == b"in memory" and b"files.save" in parts["backup.json"]


def declaring(size, files):
    """A zip whose last file claims to unpack to `size` bytes."""
    data = bytearray(zipped(files))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    struct.pack_into("<I", data, data.rindex(b"PK\x03\x04") + 22, size)
    return bytes(data)


def test_a_bad_backup_is_refused_with_the_cause_and_changes_nothing(data_saver):
    page = data_saver.open("your-work/")
    others = {name: content for name, content in PARTS.items() if name != "files/w.bin"}
    before = everything_stored(page)
    for content, cause in [
        (b"{}", "not a zip"),
        (SAMPLE[:-30], "cut short"),
        (zipped({"model.safetensors": ""}), "no backup.json"),
        (with_index(v=3), "format version 3"),
        (with_index(records={"code": {"a": 7}}), 'record "a" is damaged'),
        (with_index(files=[INDEX["files"][0] | {"name": "../a"}]), "list of files is damaged"),
        (with_index(files=INDEX["files"] * 2), "listed twice"),
        (zipped(others), "files/w.bin is missing"),
        (zipped(others | {"files/w.bin": bytes(20_100_000)}), "the limit is 20 MB"),
        (declaring(2, others | {"files/w.bin": bytes(10**7)}), "files/w.bin in it is damaged"),
        (declaring(1_000_000_001, PARTS), "the limit is 1,000 MB"),
        (zipped({str(n): "" for n in range(2001)}), "limit of 2,000 files"),
    ]:
        expect(restore(page, content)).to_contain_text(cause)
    assert everything_stored(page) == before
