"""On a host with the habits that docs/manual/host.md describes."""

from pathlib import PurePath

import pytest

from site_tests.browser.test_offline import LESSON, cut_off
from site_tests.support.driving import wander
from site_tests.support.isolation import is_isolated, wait_until_stored
from site_tests.support.server import Handler, Host


class Awkward(Handler):
    """It knows few types, forbids guessing, and redirects index.html as Cloudflare Pages does."""

    def guess_type(self, path):
        is_known = PurePath(path).suffix in (".html", ".css", ".js", ".svg")
        return super().guess_type(path) if is_known else "application/octet-stream"

    def do_GET(self):
        if not self.path.endswith("/index.html"):
            return super().do_GET()
        self.server.host.requests.append(self.path)
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix("index.html"))
        self.end_headers()

    def send_bytes(self, body, content_type):
        super().send_bytes(body, self.guess_type(self.path))

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()


@pytest.mark.slow
def test_with_unknown_types_and_redirects_a_lesson_runs_and_then_runs_offline(visit):
    visitor = visit(host=Host(handler=Awkward), service_workers="allow")
    cell = visitor.cell(LESSON, "sizes-drift")
    assert "After 24 layers" in cell.run()
    page = cell.page
    page.get_by_role("textbox", name="Search").press_sequentially("softmax")
    wander(page, page.locator(".md-search-result__link").first.click)  # which needs the sitemap

    wait_until_stored(page)
    assert f"/a/b/{LESSON}index.html" in visitor.host.requests
    cut_off(visitor)
    assert "After 24 layers" in visitor.cell(LESSON, "sizes-drift").run()
    assert is_isolated(page)
