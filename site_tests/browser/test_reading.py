"""The pages as something to read: diagrams, formulas, terms, search and themes."""

import pytest
from playwright.sync_api import expect

from addnorm.lessons.course import lessons
from addnorm.paths import SITE
from site_tests.support.driving import until_quiet

BLOCK = "lessons/encoder-block/"
NOTE_RESTYLING = """window.restyling = [];
document.addEventListener("readystatechange", () => {
  const observer = new MutationObserver((all) => restyling.push(...all.map((c) => c.attributeName)));
  for (const each of [document.body, ...document.querySelectorAll("link[rel=stylesheet]")])
    observer.observe(each, { attributeFilter: ["href", "data-md-color-switching"] });
  if (!document.documentElement.matches(".js")) restyling.push("class");
}, { once: true })"""


def test_without_javascript_prose_code_formulas_and_diagrams_read(visit):
    page = visit(java_script_enabled=False).open("lessons/layer-norm/")
    expect(page.locator('[data-cell="layer_norm"] pre')).to_contain_text("def layer_norm(")
    expect(page.locator(".katex-display").first).to_be_visible()
    expect(page.locator("[data-diagram] svg").first).to_be_visible()
    page.get_by_text("This diagram in words").click()
    expect(page.locator(".in-words li").first).to_contain_text("Each row is a token")


def test_the_themes_start_changes_nothing_that_has_the_whole_page_styled_again(visitor):
    visitor.page.add_init_script(NOTE_RESTYLING)
    page = visitor.open("glossary/")
    until_quiet(page)
    assert page.evaluate("restyling") == []
    assert page.locator('meta[name="color-scheme"]').count() == 0
    page.get_by_title("Switch to the dark theme").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert "data-md-color-switching" in page.evaluate("restyling")


def test_residual_arrows_are_dashed_green_in_both_themes(visitor):
    page = visitor.open(BLOCK)
    arrows = page.locator('[data-diagram="encoder-block"] [data-edge="residual"] .line')
    expect(arrows).to_have_count(2)
    seen = set()
    for _ in ("light", "dark"):
        stroke, dashes = arrows.first.evaluate(
            "e => [getComputedStyle(e).stroke, getComputedStyle(e).strokeDasharray]"
        )
        red, green, blue = map(int, stroke[4:-1].split(","))
        assert green > 1.5 * max(red, blue)
        assert dashes != "none"
        seen.add(stroke)
        page.locator("label[title^='Switch to']:visible").click()
    assert len(seen) == 2


def test_pointing_at_or_focusing_a_part_explains_it(visitor):
    diagram = visitor.open(BLOCK).locator('[data-diagram="encoder-block"]')
    diagram.locator('[data-node="feed-forward"]').hover()
    expect(diagram.locator(".diagram-about")).to_contain_text("each token alone")
    diagram.locator('[data-edge="residual"]').first.focus()
    expect(diagram.locator(".diagram-about")).to_contain_text("Residual connection")


def test_a_part_of_the_whole_architecture_leads_to_its_lesson_without_a_reload(visitor):
    page = visitor.open("lessons/transformer/")
    until_quiet(page)
    page.evaluate("window.stayed = true")
    page.locator('[data-diagram="whole-transformer"] a').first.click()
    page.wait_for_url(lambda url: "lessons/transformer/" not in url)
    assert page.url.split("/")[-2] in [lesson.slug for lesson in lessons()]
    assert page.evaluate("window.stayed")


def test_a_term_is_explained_in_place_by_pointer_and_by_touch(visit):
    for touch in (False, True):
        page = visit(has_touch=touch).without_preloading().open("lessons/layer-norm/")
        term = page.get_by_role("link", name="variance", exact=True)
        term.tap() if touch else term.hover()
        expect(page.get_by_role("tooltip")).to_contain_text("mean squared distance")
        assert page.url.endswith("layer-norm/")


def test_search_holds_the_prose_and_gives_no_answer_away():
    """The theme's data-search-exclude lasts only until a tag of the same name closes."""
    index = (SITE / "search/search_index.json").read_text("utf-8")
    assert "Each multiplies the activations" in index
    for words in ("Check answer", "Hint 1 of", "Run Stop", "diagram in words"):
        assert words not in index


@pytest.mark.slow
def test_search_fetches_its_index_when_first_used_and_finds_a_lesson(visit):
    visitor = visit().without_preloading()
    page = visitor.open("")
    until_quiet(page)
    assert not [path for path in visitor.host.requests if "search_index" in path]
    assert "[native code]" in page.evaluate("String(XMLHttpRequest)")
    page.get_by_role("textbox", name="Search").press_sequentially("batch norm")
    expect(page.locator(".md-search-result a[href*='lessons/layer-norm']").first).to_be_visible()
    visitor.open("?q=batch+norm")
    expect(page.locator(".md-search-result a[href*='lessons/layer-norm']").first).to_be_visible()
