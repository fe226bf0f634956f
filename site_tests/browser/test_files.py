"""The learner's files in the page: saved by a cell, opened from the device, listed and deleted."""

import pytest
from playwright.sync_api import expect

from site_tests.support.audits import audit
from site_tests.support.driving import Cell, go_to
from site_tests.support.storage import refuse, stored_files
from site_tests.support.uploads import upload

PICKING = "name = file_picker('Text', '.txt')\nprint(name, name and repr(files.text(name)))"
# Version 1 of the storage, written without the page's own code.
STORE_AS_VERSION_1 = """async () => {
  const opened = indexedDB.open("addnorm:/a/b/:files", 1);
  opened.onupgradeneeded = () => opened.result.createObjectStore("v1");
  await new Promise((resolve) => (opened.onsuccess = resolve));
  const writing = opened.result.transaction("v1", "readwrite");
  writing.objectStore("v1").put(new Blob(["from before"]), "old.txt");
  await new Promise((resolve) => (writing.oncomplete = resolve));
}"""


def test_an_opened_file_reaches_the_cell_replaces_no_other_and_outlasts_a_reload(visitor):
    cell = visitor.cell()
    cell.page.evaluate(STORE_AS_VERSION_1)
    assert cell.run(PICKING) == "None None\n"
    windows = "\ufeffΓειά\r\nσου".encode()
    assert cell.open_file("Text", upload("old.txt", windows)) == "old (2).txt 'Γειά\\nσου'\n"
    assert cell.open_file("Text", upload("old.txt", windows)).startswith("old (2).txt")

    cell.page.reload()
    assert cell.run().startswith("old (2).txt")
    picker = cell.root.get_by_role("combobox", name="Text")
    expect(picker.locator("option")).to_have_text(["No file", "old (2).txt", "old.txt"])
    assert cell.until_ended(lambda: picker.select_option("old.txt")) == "old.txt 'from before'\n"


def test_a_saved_file_downloads_and_can_be_deleted_and_restored(visitor):
    cell = visitor.cell()
    cell.run("for n in range(50):\n    files.save('<b>.bin', bytes([n, 255]))")
    expect(cell.output.locator("[data-file]")).to_have_count(1)
    assert cell.download("<b>.bin") == bytes([49, 255])

    go_to(cell.page, "Your work")
    listed = cell.page.locator("[data-files]")
    listed.get_by_role("button", name="Delete <b>.bin").click()
    expect(listed).to_contain_text("You have no files yet.")
    listed.get_by_role("button", name="Undo").click()
    expect(listed.locator("[data-file] strong")).to_have_text("<b>.bin")
    go_to(cell.page, "Playground")
    assert Cell(cell.page).run("print(list(files.read('<b>.bin')))") == "[49, 255]\n"


@pytest.mark.slow
def test_stop_keeps_what_was_saved_and_another_tab_lists_it(newcomer):
    other = newcomer.context.new_page()
    other.goto(newcomer.host.url + "your-work/")
    cell = newcomer.cell()
    cell.start(f"{PICKING}\nfiles.save('big', bytes(3_000_000))\nwhile True: pass")
    expect(cell.output).to_contain_text("3.0 MB")
    cell.press("Stop")
    expect(other.locator("[data-files] [data-file]")).to_contain_text("big 3.0 MB")

    cell.choose_file("Text", upload("huge.txt", bytes(20_100_000)))
    expect(cell.root).to_contain_text("huge.txt was not opened: it has 20.1 MB")
    assert audit(cell.page) == audit(other) == []
    assert cell.run("print(files.names(), len(files.read('big')))") == "['big'] 3000000\n"


def test_a_double_click_deletes_one_file_and_that_can_be_restored_after_a_reload(visitor):
    cell = visitor.cell()
    cell.run("for name in 'abc':\n    files.save(name, name)")
    listed = visitor.open("your-work/").locator("[data-files]")
    listed.get_by_role("button", name="Delete a", exact=True).dblclick(delay=150)
    expect(listed.get_by_role("status")).to_contain_text("Deleted a.")
    expect(listed.locator("[data-file] strong")).to_have_text(["b", "c"])
    listed.get_by_role("button", name="Delete b").click()
    expect(listed.locator("[data-file] strong")).to_have_text(["c"])

    cell.page.reload()
    listed.get_by_text("Deleted and replaced").click()
    listed.get_by_role("button", name="Restore a").click()
    listed.get_by_role("button", name="Delete for good b").click()
    assert audit(cell.page) == []
    listed.get_by_role("button", name="Yes, delete for good").click()
    expect(listed.locator("details")).to_be_hidden()
    assert stored_files(cell.page) == [["a", "a"], ["c", "c"]]


def test_a_run_keeps_the_file_that_it_saves_over_but_not_its_own_checkpoints(visitor):
    cell = visitor.cell()
    cell.run("files.save('w', 'trained')")
    steps = "import time\nfor step in ['trained', '1', '2']:\n    files.save('w', step); time.sleep(0.1)"
    said = cell.run(
        f"{steps}\nfiles.save('scratch', '0'); time.sleep(0.1); files.delete('scratch')"
    )
    assert said.count("The earlier w is kept") == 1
    assert stored_files(cell.page) == [["earlier/w", "trained"], ["w", "2"]]
    assert "earlier" not in cell.run("files.save('w', '2')")
    assert cell.state == "done"
    cell.run("files.save('v', ''); files.delete('w'); print(files.names())")
    assert stored_files(cell.page) == [["earlier/w", "2"], ["earlier/w", "trained"], ["v", ""]]


def test_a_card_stands_where_its_file_was_saved_and_cuts_no_later_print(visitor):
    cell = visitor.cell()
    cell.run("files.save('w', 'old')")
    cell.run("print('before')\nfiles.save('w', 'new')\nprint('after')")
    before, card, after = cell.output.locator("> *").all_inner_texts()
    assert (before, after) == ("before\n", "after\n")
    assert "The earlier w is kept" in card


@pytest.mark.slow
def test_two_tabs_that_save_under_one_name_at_once_keep_a_file_each(newcomer):
    first = newcomer.cell()
    newcomer.page = newcomer.context.new_page()
    second = newcomer.cell("lessons/layer-norm/", "three-tokens")
    loop = (
        "import time\nwhile True:\n    files.save('w.bin', f'{TAB} {time.time()}'); time.sleep(0.1)"
    )
    first.start(f"TAB = 1\n{loop}")
    expect(first.output.locator("[data-file]")).to_be_visible()
    second.start(f"TAB = 2\n{loop}")
    expect(second.output.locator("[data-file]")).to_be_visible()
    for _ in range(300):  # until each has noticed the other
        if "w (2).bin" in first.output.inner_text() + second.output.inner_text():
            break
        second.page.wait_for_timeout(100)
    said = first.press("Stop") + second.press("Stop")
    assert said.count("Another tab has saved w.bin, so this one is called w (2).bin") == 1
    files = {name: text[0] for name, text in stored_files(first.page) if "/" not in name}
    assert (sorted(files), sorted(files.values())) == (["w (2).bin", "w.bin"], ["1", "2"])


def test_with_full_storage_the_files_last_for_the_visit_and_the_page_says_so(visitor):
    cell = visitor.cell()
    refuse(cell.page, files=1)
    cell.run("files.save('a.txt', 'kept')")
    expect(cell.page.get_by_role("alert")).to_contain_text("not saving your work")
    assert cell.run("print(files.text('a.txt'))") == "kept\n"


def test_a_py_file_from_the_device_is_imported_and_an_edited_one_takes_its_place(visitor):
    cell = visitor.cell()
    listed = cell.page.locator("[data-files]")
    for value, said in [(1, "A cell can now run “import helpers”"), (2, "The earlier one is kept")]:
        content = f"\ufeffdef f():\r\n    print(np.full(1, {value}))\r\n    1 / 0\r\n".encode()
        with listed.page.expect_file_chooser() as chooser:
            listed.get_by_role("button", name="Add a file").click()
        chooser.value.set_files({"name": "helpers.py", "mimeType": "text/plain", "buffer": content})
        expect(listed.get_by_role("status")).to_contain_text(said)
        shown = cell.run("import helpers\nhelpers.f()")
        assert f"[{value}]" in shown and "Line 3 of your helpers.py, in f" in shown
    expect(listed.locator("[data-file]")).to_have_count(1)
    expect(listed.locator('[data-earlier-file="helpers.py"]')).to_have_count(1)
    listed.locator("input").set_input_files({"name": "random.py", "mimeType": "", "buffer": b"1"})
    expect(listed.get_by_role("status")).to_contain_text("call it my_random.py")
