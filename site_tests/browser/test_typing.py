"""The editor under a person's hands: key by key, with pauses in which completions open."""

import pytest
from playwright.sync_api import expect

from site_tests.support.driving import PAUSE, Cell, go_to, wander

WAY_OUT = "e => getComputedStyle(e.closest('.cm-editor'), '::after').content"


@pytest.fixture
def cell(visitor):
    return visitor.cell().clear()


def wait_for_completions(cell):
    expect(cell.page.get_by_role("option").first).to_be_visible()
    cell.page.wait_for_timeout(PAUSE)


@pytest.mark.parametrize("line", ["t = total", "t = tot", "t = np.pi"])
def test_enter_makes_a_new_line_though_completions_are_offered(cell, line):
    wait_for_completions(cell.type(f"total = 3\n{line}"))
    cell.type("\nprint(t)")
    assert cell.code == f"total = 3\n{line}\nprint(t)"


@pytest.mark.parametrize("keys", [["ArrowDown", "Enter"], ["ArrowDown", "Tab"], ["Tab"]], ids=str)
def test_a_completion_is_taken_when_it_is_chosen_or_on_tab(cell, keys):
    wait_for_completions(cell.type("total = 3\nt = tota"))
    for key in keys:
        cell.page.keyboard.press(key)
    assert cell.code == "total = 3\nt = total"


def test_tab_passes_through_until_the_learner_edits_and_then_the_way_out_shows(visitor):
    cell = visitor.cell()
    starter, keys = cell.code, cell.page.keyboard
    cell.button("Run").focus()
    keys.press("Shift+Tab")
    expect(cell.editor).to_be_focused()
    assert cell.editor.evaluate(WAY_OUT) == "none"
    keys.press("ArrowDown")  # reading is not editing
    keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    assert cell.code == starter

    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    cell.type("1")
    assert "Esc, then Tab" in cell.editor.evaluate(WAY_OUT)
    keys.press("Tab")
    assert cell.code == "    1"
    keys.press("Escape")
    keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("Tab")
    expect(cell.button("Run")).to_be_focused()

    cell.editor.click()
    keys.press("Shift+Tab")
    assert cell.code == "1"


def test_escape_then_tab_leaves_with_completions_open_too(cell):
    wait_for_completions(cell.type("np.ta"))
    cell.page.keyboard.press("Escape")
    cell.page.keyboard.press("Tab")
    expect(cell.button("Run")).to_be_focused()
    assert cell.code == "np.ta"


def test_undo_still_works_after_a_detour(cell):
    cell.type("kept = 1")
    cell.write("pasted over it")
    go_to(cell.page, "Glossary")
    wander(cell.page, cell.page.go_back)
    Cell(cell.page).editor.press("ControlOrMeta+z")
    assert cell.code == "kept = 1"
