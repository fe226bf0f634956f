"""The first opening of a solution is noted, and nothing opens one by accident."""

from urllib.parse import quote

from playwright.sync_api import expect

from site_tests.support.answers import right_answers
from site_tests.support.driving import Cell
from site_tests.support.progress import import_file, progress_v2, store, stored

LESSON = "lessons/feed-forward/"
AS_IT_PRINTS = """addEventListener("beforeprint", () => matchMedia("print").onchange = (e) => {
  if (e.matches) window.printed = [...document.querySelectorAll(".solution")].map((s) => s.open);
})"""


def test_the_first_opening_is_noted_by_any_means_and_outlasts_reset(visitor):
    page = visitor.open(LESSON)
    summary, note = page.get_by_text("Show the solution").first, page.locator(".solution-note")
    expect(note.first).to_contain_text("Opening the solution is noted")
    page.locator(".hint summary").first.click()
    assert not stored(page)["solution"]
    summary.press("Enter")
    expect(note.first).to_contain_text("You first opened this solution")
    first = stored(page)["solution"]
    assert list(first) == ["gelu"]
    summary.click()
    summary.click()
    Cell(page, "gelu").write("mine").button("Reset").click()
    assert stored(page)["solution"] == first
    page.locator('[data-solution="feed_forward"]').evaluate("details => details.open = true")
    assert stored(page)["solution"].keys() == {"gelu", "feed_forward"}


def test_printing_shows_only_a_solution_that_was_opened_and_notes_no_other(visitor):
    store(visitor, {"solution": {"gelu": {"at": 5}}})
    page = visitor.open(LESSON)
    page.evaluate(AS_IT_PRINTS)
    page.pdf()
    assert page.evaluate("window.printed") == [True, False]
    assert stored(page)["solution"] == {"gelu": {"at": 5}}


def test_a_search_of_the_page_does_not_open_a_solution(visitor):
    """A link to a text opens a <details> as find-in-page does. The hint shows that it can."""
    page = visitor.open(LESSON)
    in_hint = " ".join(page.locator(".hint p").first.text_content().split()[:5])
    in_solution = right_answers("gelu")["reference"].split('"""')[1]
    visitor.open("glossary/")
    # One load seeks both, since a second link would race with the theme's handling of the first.
    visitor.open(f"{LESSON}#:~:text={quote(in_solution)}&text={quote(in_hint)}")
    expect(Cell(page, "gelu").editor).to_be_visible()
    expect(page.locator(".hint[open]")).to_have_count(1)
    expect(page.locator(".solution[open]")).to_have_count(0)
    assert not stored(page)["solution"]


def test_an_import_keeps_the_earliest_time_without_asking(visitor):
    store(visitor, {"solution": {"gelu": {"at": 5}, "rope": {"at": 5}}})
    theirs = {"gelu": {"at": 3}, "rope": {"at": 9}, "bpe": {"at": 7}}
    status = import_file(visitor, progress_v2(records={"solution": theirs}))
    expect(status).to_contain_text("Imported")
    assert stored(visitor.page)["solution"] == theirs | {"rope": {"at": 5}}
