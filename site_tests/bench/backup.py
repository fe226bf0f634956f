"""Backing up and restoring in the page, beside Python's zipfile on the same files on the desktop."""

import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from site_tests.support.driving import PATIENCE
from site_tests.support.visitors import Visitor
from site_tests.support.zips import members

# A megabyte of text, and runs of 19 MB that do not shrink.
SAVE = """rng = np.random.default_rng(0)
files.save("a.txt", " ".join(map(str, rng.integers(0, 1000, 250_000))))
for n in range({runs}):
    files.save(f"run-{{n}}.safetensors", rng.bytes(19_000_000))"""


def seconds_for(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def compare(browser, row, runs, path):
    old, new = Visitor(browser), Visitor(browser)
    old.cell().run(SAVE.format(runs=runs))
    here, there = old.open("your-work/"), new.open("your-work/")

    def back_up():
        with here.expect_download(timeout=PATIENCE) as pending:
            here.get_by_role("button", name="Back up everything").click()
        pending.value.save_as(path)

    def restore():
        there.get_by_label("Restore a backup").set_input_files(path)
        expect(there.locator("[data-file]")).to_have_count(runs + 1, timeout=PATIENCE)

    def write_on_the_desktop():
        with zipfile.ZipFile(path.with_name("desktop.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)

    writing, reading = seconds_for(back_up), seconds_for(restore)
    parts = members(path.read_bytes())
    size = f"{sum(map(len, parts.values())) / 1e6:.0f} MB"
    row(f"Back up {size} (stock: zipfile)", writing, seconds_for(write_on_the_desktop))
    row(
        f"Restore {size} (stock: zipfile)", reading, seconds_for(lambda: members(path.read_bytes()))
    )
    old.leave()
    new.leave()


def measure(browser, row):
    with tempfile.TemporaryDirectory() as folder:
        for runs in (0, 15):
            compare(browser, row, runs, Path(folder, "backup.zip"))
