"""Export, import, and the learner's Transformer as a file."""

import json

import pytest
from playwright.sync_api import expect

from addnorm.paths import ROOT
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited
from site_tests.support.grading import marks_of
from site_tests.support.progress import (
    choose_file,
    import_file,
    progress,
    progress_v2,
    saved_by,
    store,
    stored,
)

MINE = right_answers("layer_norm")["with-var"]
SAMPLES = sorted((ROOT / "site_tests/fixtures").glob("progress-v*.json"))


def download(visitor, name, path):
    page = visitor.open("your-work/")
    with page.expect_download(timeout=120_000) as pending:
        page.get_by_role("button", name=name).click()
    pending.value.save_as(path)
    return path


@pytest.fixture
def graded(sandbox):
    return lambda path: marks_of(sandbox, path.read_bytes(), path.name)


@pytest.mark.slow
def test_work_goes_to_a_teacher_to_the_desktop_and_to_another_browser(
    visitor, data_saver, graded, tmp_path
):
    first, second = visitor, data_saver
    cell = first.cell("lessons/layer-norm/", "layer_norm")
    cell.check(MINE)
    cell.write("a later draft")
    exported = download(first, "Export my progress", tmp_path / "progress.json")
    assert graded(exported) == {"layer_norm": True}
    model = download(first, "Download my Transformer", tmp_path / "my_transformer.py")
    assert MINE.partition("def ")[2] in model.read_text("utf-8")
    assert graded(model) == {"layer_norm": True}

    expect(import_file(second, exported.read_bytes())).to_contain_text("Imported")
    expect(second.open("course/").get_by_label("layer_norm: not passed yet")).to_be_visible()
    cell = second.cell("lessons/layer-norm/", "layer_norm")
    assert cell.code == "a later draft"
    cell.button("Show it").click()
    cell.check()
    expect(second.open("course/").get_by_label("layer_norm: passed")).to_be_visible()


def test_an_imported_answer_does_not_run_until_it_is_checked(visitor):
    answer = {"layer_norm": {"code": "def layer_norm(*args): print('imported')"}}
    expect(import_file(visitor, progress(**{"pass": answer}))).to_contain_text("Imported")
    assert visitor.cell().run("print(layer_norm(np.eye(2), 1, 0)[0].round())") == "[ 1. -1.]\n"


@pytest.mark.parametrize(
    ("choice", "left"), [("Replace mine", "theirs"), ("Keep mine", "mine"), ("Cancel", "mine")]
)
def test_an_import_asks_before_it_replaces_work(visitor, choice, left):
    visitor.cell().write("mine")
    status = import_file(visitor, progress(code={"playground": {"code": "theirs", "starter": ""}}))
    status.get_by_role("button", name=choice).click()
    assert visitor.cell().code == left


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_file_of_every_format_version_opens_even_as_windows_saves_it(visitor, graded, sample):
    content = edited(sample.read_text("utf-8"), "\n", "\r\n").encode("utf-8-sig")
    expect(import_file(visitor, content)).to_contain_text("Imported")
    file, now = json.loads(content), stored(visitor.page)
    for kind, records in file["records"].items():
        assert records.items() <= now["imported" if kind == "pass" else kind].items(), kind
    if "assignment" in file:
        expect(visitor.page.get_by_role("link", name=file["assignment"]["title"])).to_be_visible()
        (remembered,) = now["assignment"].values()
        assert file["assignment"].items() <= remembered.items()
        visitor.page.get_by_role("button", name="Use this name").click()
        assert stored(visitor.page)["learner"]["me"].get("id") == file.get("id")
    else:
        assert visitor.cell("lessons/layer-norm/", "three-tokens").code == "print('γ')"
    assert graded(sample) == {"layer_norm": True} | ({"gelu": False} if file["v"] == 2 else {})


def test_an_export_has_the_name_if_there_is_one_and_an_import_never_changes_it_unasked(visitor):
    page = visitor.open("your-work/")
    export, name = page.get_by_role("button", name="Export my"), page.get_by_label("Your name")
    file_name, text = saved_by(export)
    assert file_name == "add-and-norm-progress.json"
    assert json.loads(text).keys() == {"format", "v", "saved", "records"}
    name.fill("Zoë")
    status = import_file(visitor, progress_v2(name="<b>Ali</b>"))
    expect(status).to_contain_text("The file has the name <b>Ali</b>")
    file_name, text = saved_by(export)
    assert file_name == "Zoë_add-and-norm-progress.json"
    assert json.loads(text) | {"saved": 0} == json.loads(progress_v2(name="Zoë"))
    import_file(visitor, progress_v2(name="Ali")).get_by_role("button", name="Use this").click()
    expect(name).to_have_value("Ali")


def test_an_export_has_no_text_from_a_control_and_is_never_too_large_to_be_read(visitor):
    values = {"Or paste a text": "my diary", "Your file": "diary.txt", "Blocks": "3", "On": "true"}
    chat = {"values": {"Message": "07700900123", "System prompt": "a diary"}}
    store(visitor, {"controls": {"choose-a-text": {"values": values}, "chat": chat}})
    export = visitor.open("your-work/").get_by_role("button", name="Export my")
    _, text = saved_by(export)
    assert "diary" not in text
    kept = {"choose-a-text": {"values": {"Blocks": "3", "On": "true"}}}
    assert json.loads(text)["records"] == {"controls": kept}

    # 5.4 MB of UTF-8, which a browser can store. Such a file opens, but none is written.
    large = progress(code={"playground": {"code": "#", "starter": ""}})
    large = edited(large, b"#", "猫".encode() * 1_800_000)
    status = import_file(visitor, large)
    expect(status).to_have_text("Imported 1 item.")
    export.click()
    expect(status).to_contain_text("it would have 5.4 MB, and the limit is 5 MB")


@pytest.mark.slow
def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(visitor):
    good = {"playground": {"code": "x", "starter": ""}}
    page = visitor.open("your-work/")
    for content, cause in [
        (progress(code=good)[:-5], "cut short"),
        (b"[]", "not a progress file"),
        (edited(progress(code=good), b'"v": 1', b'"v": 3'), "format version 3"),
        (progress_v2(name=7), "its name is not text"),
        (progress_v2(id=7), "its id is not text"),
        (progress_v2(assignment={"title": "x"}), "its assignment is damaged"),
        (progress(learner={"me": {"name": "x"}}), 'part "learner" is unknown'),
        (progress(code=good | {"<b>": {"code": 7}}), 'record "<b>" is damaged'),
        (progress(history={"gelu": {"checks": [{"at": "now"}]}}), 'record "gelu" is damaged'),
        (b" " * 20_000_001, "limit of 20 MB"),
        (b"PK\x03\x04", "Restore a backup"),
    ]:
        expect(choose_file(page, "Import progress", "a.json", content)).to_contain_text(cause)
    assert stored(page) == {}
    assert visitor.cell().code != "x"
