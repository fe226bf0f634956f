"""Becoming cross-origin isolated on a plain host. test_offline.py has return visits and updates."""

import pytest
from playwright.sync_api import expect

from site_tests.support.driving import Cell, go_to, until_quiet
from site_tests.support.isolation import (
    IN_PYTHON,
    is_isolated,
    isolate,
    nested_worker_probe,
    wait_until_stored,
)
from site_tests.support.server import Host
from site_tests.support.visitors import BLANK

pytestmark = pytest.mark.slow

LESSON = "lessons/layer-norm/"


def first_visit(visitor, path):
    visitor.page = visitor.context.new_page()
    return visitor.open(path)


def test_the_first_harmless_link_isolates_the_page_and_workers_always_start(visit):
    """The tabs share one test, since storing the course takes most of it."""
    visitor = visit(service_workers="allow").without_preloading()
    host = visitor.host
    reader, writer = (first_visit(visitor, path) for path in ("course/", LESSON))
    go_to(reader, "Layer norm")  # there is no service worker yet
    Cell(writer, "sizes-drift").run("remember(lambda: 'what a load would lose')")
    framing = b"<iframe src='../glossary/' width=1250 height=600></iframe>"
    host.faults["framing/"] = lambda handler: handler.send_bytes(BLANK + framing, "text/html")
    [frame] = first_visit(visitor, "framing/").frames[1:]
    visitor.page = visitor.context.new_page()
    isolate(visitor)

    for stays in (writer, frame):
        wait_until_stored(stays)
        go_to(stays, "Course map")

    wait_until_stored(reader)
    onwards = reader.locator(".next-link:visible")
    onwards.focus()
    with reader.expect_event("load"):
        onwards.press("Enter")
    assert is_isolated(reader)
    expect(reader.locator(".md-content h1")).to_be_focused()
    reader.go_back()
    expect(onwards).to_be_focused()
    until_quiet(reader)
    expect(onwards).to_be_in_viewport()
    go_to(reader, "Playground")

    assert reader.evaluate(nested_worker_probe(host)) is True

    reader.evaluate("navigator.serviceWorker.ready.then((it) => it.unregister())")
    assert Cell(reader).run(IN_PYTHON).strip() == "True"


@pytest.mark.sweep
def test_in_another_origins_frame_a_return_visit_runs_unisolated(visit):
    visitor, school = visit(service_workers="allow"), Host()
    visitor.tolerated.append(f"another origin: {school.origin}")
    framing = f"<iframe src='{visitor.host.url}playground/' width=1250 height=600></iframe>"
    school.faults["framing/"] = lambda it: it.send_bytes(BLANK + framing.encode(), "text/html")
    page = isolate(visitor).page
    page.goto(f"{school.url}framing/")
    [frame] = page.frames[1:]
    assert frame.evaluate("Boolean(navigator.serviceWorker.controller)")
    cell = Cell(frame)
    cell.editor.fill(IN_PYTHON)
    assert cell.run().strip() == "False"
    school.close()
