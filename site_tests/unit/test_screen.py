"""`from_cell`: a value from a cell above, as that cell is on the screen."""

import pytest

from site_tests.support.expectations import events_of, one_page_visit, shown, text_of

READ = "from lessons_py import from_cell\nprint(from_cell('a', 'x', 'no such cell'))"


def test_it_follows_the_code_and_the_controls_and_shows_and_saves_nothing(tmp_path):
    code = """x = [slider("N", 0, 9, 1)]
print(x); lines([1, 2]); files.save("a.txt", "")
x.append(7)
raise SystemError("this line comes after the last that matters")"""
    events = events_of(READ, files=tmp_path, above=[shown("a", {"N": "4"}, code)])
    assert ({event["type"] for event in events}, text_of(events)) == ({"text"}, "[4, 7]\n")
    assert text_of(events_of(READ)) == "no such cell\n"


def test_exit_ends_that_cell_there_as_it_does_on_the_screen():
    assert text_of(events_of(READ, above=[shown("a", code="x = 1\nexit()\nx = 2")])) == "1\n"


def test_a_cell_sees_only_those_above_it():
    above = [shown("a", code=f"{READ}\nx = from_cell('a', 'x', 1) + from_cell('b', 'x', 2)")]
    assert text_of(events_of(READ, above=[*above, shown("b", code="x = 100")])) == "3\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("y = 1", "no longer sets `x`"),
        ("if False:\n    x = 1", "no longer sets `x`"),
        ("x = 1 / 0", "stops with ZeroDivisionError"),
        ("x = (", "stops with SyntaxError"),
        ("exit()\nx = 1", "no longer sets `x`"),
    ],
)
def test_a_fault_in_that_cell_is_named_and_nothing_stands_in(code, cause):
    [error] = events_of(READ, above=[shown("a", code=code)])
    assert "reads the cell a, above" in error["summary"] and cause in error["summary"]


def test_a_remembered_result_is_made_again_only_when_a_cell_that_it_read_changes():
    above = [shown("a", code="x = 1"), shown("b", code="x = 1")]
    run = one_page_visit(above=above)
    code = (
        "from lessons_py import from_cell\nremember(lambda: print('made') or from_cell('a', 'x'))"
    )
    assert run(code, {})[0] == "made\n1\n"
    above[1]["code"] = "x = 5"
    assert run(code, {})[0] == "1\n"
    above[0]["code"] = "x = 2"
    assert run(code, {})[0] == "made\n2\n"
