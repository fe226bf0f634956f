"""`files` and `file_picker`, as a cell sees them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.base import files
from site_tests.support.expectations import events_of, one_page_visit, text_of


def error_of(code, folder):
    [error] = [event for event in events_of(code, files=folder) if event["type"] == "error"]
    return error["summary"]


def test_a_run_sees_its_own_changes_and_those_of_earlier_runs():
    run = one_page_visit()
    first = "files.save('b.txt', 'é'); files.save('a.bin', b'1'); print(files.text('b.txt'))"
    assert run(first, {})[0] == "é\n"
    second = "files.delete('a.bin'); print(files.names(), 'a.bin' in files, files.read('b.txt'))"
    assert run(second, {})[0] == "['b.txt'] False b'\\xc3\\xa9'\n"
    assert run("print(files.names('.bin'), files.names('.txt'))", {})[0] == "[] ['b.txt']\n"


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(
    lines=st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\n\ufeff"))),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_text_is_the_same_however_the_file_was_saved(lines, ending, encoding):
    yours = files.Files()
    yours.save("a.txt", ending.join(lines).encode(encoding))
    assert yours.text("a.txt") == "\n".join(lines)


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("files.text('latin.txt')", "latin.txt is not plain text in UTF-8: line 2"),
        ("files.read('../latin.txt')", "no file called '../latin.txt'. Your files: latin.txt"),
        ("files.read(None)", "no file called None"),
        ("files.delete('other.txt')", "no file called 'other.txt'"),
        ("files.save('a/b', '')", "cannot be a file's name"),
        ("files.save('..', '')", "cannot be a file's name"),
        ("files.save('', '')", "cannot be a file's name"),
        ("files.save('a', np.ones(3))", "takes bytes or text, not ndarray"),
        ("files.save('a', bytes(20_000_001))", "a file may have 20,000,000"),
        ("for n in range(100): files.save(str(n), '')", "no room for 99"),
    ],
)
def test_a_refusal_names_its_cause(code, says, tmp_path):
    (tmp_path / "latin.txt").write_bytes("one\ncafé".encode("latin-1"))
    assert says in error_of(code, tmp_path)
    assert (tmp_path / "latin.txt").exists()


def test_the_files_together_have_a_limit_too(monkeypatch):
    monkeypatch.setattr(files, "MAX_TOTAL_BYTES", 10)
    yours = files.Files()
    yours.save("a", bytes(6))
    yours.save("a", bytes(7))  # it takes the place of the first
    with pytest.raises(ValueError, match="no room for b"):
        yours.save("b", bytes(4))
    assert yours.names() == ["a"]


@pytest.mark.parametrize(("chosen", "gives"), [("a.txt", "a.txt"), ("gone.txt", "None")])
def test_the_picker_gives_only_a_file_that_is_there(chosen, gives, tmp_path):
    (tmp_path / "a.txt").touch()
    events = events_of("print(file_picker('Text'))", files=tmp_path, controls={"Text": chosen})
    assert text_of(events) == f"{gives}\n"


def test_a_remembered_result_is_made_again_only_when_a_file_that_it_read_changes():
    run = one_page_visit()
    code = "print(remember(lambda: print('made') or files.text('a')))"
    run("files.save('a', 'one')", {})
    assert run(code, {})[0] == "made\none\n"
    run("files.save('b', 'other')", {})
    assert run(code, {})[0] == "one\n"
    run("files.save('a', 'two')", {})
    assert run(code, {})[0] == "made\ntwo\n"


def test_check_changes_no_file(tmp_path):
    code = "files.save('a', '')\ndef relu(x):\n    return np.maximum(x, 0)"
    events = events_of(code, "check", "softmax", files=tmp_path)
    assert "verdict" in {event["type"] for event in events}
    assert list(tmp_path.iterdir()) == []
