"""Every cell of every page runs in the browser and prints what its lesson says it does."""

import pytest

from lessons_py.course.registry import exercise_ids
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.audits import audit
from site_tests.support.driving import Cell
from site_tests.support.expectations import check_expectation, scripts
from site_tests.support.pages import built_pages

# Without events, so that setting several controls makes one run.
SET_CONTROLS = """(cell, wanted) => {
  for (const label in wanted) if (!cell.querySelector(`[name="${label}"]`)) throw new Error(`no control ${label}`);
  for (const control of cell.querySelectorAll(".cell-controls [name]")) {
    const property = control.type === "checkbox" ? "checked" : "value";
    control.first ??= control[property];
    const value = wanted[control.name] ?? control.first;
    control[property] = property === "checked" ? String(value) === "true" : value;
  }
}"""


FOLLOW_LINK = """(href) => {
  localStorage.clear();
  document.querySelector(".md-content").dataset.left = "";
  const link = document.body.appendChild(Object.assign(document.createElement("a"), {href}));
  link.click();
  link.remove();
}"""


def arrive(visitor, path):
    """With no saved work. A link keeps Python running, which spares each page a start."""
    page = visitor.page
    if page.url.startswith(visitor.host.url):
        page.evaluate(FOLLOW_LINK, visitor.host.url + path)
    else:
        visitor.open(path)
    page.locator(".md-content:not([data-left]) .cm-content").first.wait_for()
    assert page.url == visitor.host.url + path
    return page


def runner_for(cell, starter):
    shown = starter

    def run(code, controls):
        nonlocal shown
        cell.root.evaluate(SET_CONTROLS, controls)
        report = cell.run(None if code == shown else code)
        shown = code
        assert cell.state == "done", report
        text = "".join(cell.output.locator(".output-text").all_text_contents())
        titles = cell.output.locator(".plot:has(svg) .plot-title").all_text_contents()
        return text, titles

    return run


@pytest.mark.parametrize("path", built_pages(' data-cell="'), ids=lambda path: path or "home")
def test_cells_do_what_the_page_says(regular, path):
    page, known = arrive(regular, path), scripts()
    ids = [cell.get_attribute("data-cell") for cell in page.locator("[data-cell]").all()]
    assert ids
    for cell_id in ids:
        check_expectation(known[cell_id], runner_for(Cell(page, cell_id), known[cell_id].code))

    for exercise in sorted(set(ids) & set(exercise_ids())):
        cell = Cell(page, exercise)
        mistake, source = next(iter(wrong_answers(exercise).items()))
        cell.check(source)
        assert cell.verdict == "fail"
        assert cell.output.locator("[data-mistake]").get_attribute("data-mistake") == mistake
        cell.check(right_answers(exercise)["reference"])
        assert cell.verdict == "pass"

    assert audit(page) == []
    assert regular.problems == []
    assert not [request for request in regular.host.requests if "/rest-" in request], (
        "a cell imports a module that start-up does not ship: add it to EAGER_IMPORTS"
    )
