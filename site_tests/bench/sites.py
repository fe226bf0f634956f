"""The sites under test, behind one interface."""

import time
from pathlib import Path

from addnorm.paths import ROOT
from site_tests.support.driving import Cell
from site_tests.support.editing import edited
from site_tests.support.isolation import wait_until_stored
from site_tests.support.touring import FOLLOW_LINK

FIRST = "print(np.ones(3) @ np.ones(3))"
WORKLOADS = (ROOT / "site_tests/in_page/workloads.py").read_text("utf-8")

# Presses Run as soon as it can be pressed, and notes when the result is there.
EAGER_LEARNER = """
localStorage["addnorm:/a/b/:code:CELL"] = JSON.stringify({v: 1, code: "CODE", starter: ""});
window.firstResult = new Promise((resolve) => new MutationObserver(() => {
  const cell = document.querySelector("[data-cell=CELL]");
  const run = cell?.querySelector("[data-action=run]:enabled");
  if (run && !window.pressed) { window.pressed = true; run.click(); }
  if (cell?.dataset.state === "done") resolve(performance.now());
}).observe(document, {subtree: true, attributeFilter: ["disabled", "data-state"]}));
"""

# Milliseconds from pressing each of the buttons in turn to the end of the last one's run.
PRESS = """async (cell, actions) => {
  const start = performance.now();
  for (const action of actions) {
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => { observer.disconnect(); resolve(); });
      observer.observe(cell, {attributeFilter: ["data-runs"]});
      cell.querySelector(`[data-action=${action}]`).click();
    });
  }
  return performance.now() - start;
}"""

PAINTED = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"


def lesson_of(exercise):
    pages = (ROOT / "docs/lessons").glob("*.md")
    [page] = [each for each in pages if f"::: exercise {exercise}\n" in each.read_text("utf-8")]
    return f"lessons/{page.stem}/"


def open_lesson(page, lesson):
    """By a link, which keeps Python running."""
    page.evaluate(FOLLOW_LINK, page.url.partition("lessons/")[0] + lesson)
    page.wait_for_selector(".md-content:not([data-left]) .cm-content")


def numbers_printed(cell, code):
    shown = cell.run(code)
    assert cell.state == "done", shown
    printed = "".join(cell.output.locator(".output-text").all_text_contents())
    return [float(word) for word in printed.split()]


def until_idle(browser):
    """Wait until all the browser's processes together use less than a tenth of a core."""
    session = browser.new_browser_cdp_session()

    def used():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(process["cpuTime"] for process in processes)

    for _ in range(400):
        before = used()
        time.sleep(0.3)
        if used() - before < 0.03:
            return session.detach()
    raise TimeoutError("The browser stays busy with nothing to do.")


class Site:
    """Opened with an empty profile, and waited on until NumPy's first result."""

    def __init__(self, browser, link, path="", script="", **options):
        self.browser = browser
        self.context = browser.new_context(**options)
        self.context.add_init_script(script)
        self.page = self.context.new_page()
        time.sleep(1)  # the new window's own start-up keeps both cores busy
        self.visit(link, path)

    def visit(self, link, path):
        link.sent.clear()
        self.page.goto(link.url + path, wait_until="commit")
        self.page.wait_for_function("'firstResult' in window")
        self.start_seconds = self.page.evaluate("window.firstResult") / 1000
        arrived = self.page.evaluate("performance.timeOrigin") / 1000 + self.start_seconds
        self.sent = [(path, size) for when, path, size in link.sent if when <= arrived]

    @property
    def is_isolated(self):
        return self.page.evaluate("crossOriginIsolated")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        time.sleep(0.5)  # its process is still winding down

    def settle(self):
        """Let the spare worker load, and on a first visit the course be stored."""
        self.page.wait_for_timeout(6000)
        return self

    def megabytes(self, peak=False):
        """The resident memory of the browser's largest page process, workers included, on Linux."""
        session = self.browser.new_browser_cdp_session()
        sizes = [0]
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            status = Path(f"/proc/{process['id']}/status")
            if process["type"] == "renderer" and status.exists():
                after = status.read_text().partition("VmHWM:" if peak else "VmRSS:")[2]
                sizes.append(int(after.split()[0]))
        return max(sizes) * 1024 / 1e6


class Stock(Site):
    def run(self, code, model=None):
        """With a model's name, it first loads the course's Python and that model's file."""
        return self.page.evaluate("([code, model]) => run(code, model)", [code, model])

    def restart_seconds(self):
        code = f"import numpy as np; {FIRST}"
        script = "async (code) => { const t = performance.now(); restart(); await run(code); return performance.now() - t }"
        return self.page.evaluate(script, code) / 1000


class JustOpened(Site):
    """This site, with one of its cells."""

    def __init__(
        self, browser, link, path="lessons/encoder-block/", cell="encoder_block", **options
    ):
        self.cell_id = cell
        script = edited(edited(EAGER_LEARNER, "CELL", cell), "CODE", FIRST)
        super().__init__(browser, link, path, script, **options)

    def visit(self, link, path):
        super().visit(link, path)
        self.cell = Cell(self.page, self.cell_id)

    def run(self, code):
        return self.cell.run(code)

    def numbers(self, code):
        return numbers_printed(self.cell, code)

    def seconds_for(self, *actions):
        return self.cell.root.evaluate(PRESS, list(actions)) / 1000

    def check_seconds(self, exercise, code):
        """From pressing Check to the end of all that it shows: the first time, and the second."""
        if not self.page.locator(f"[data-cell={exercise}]").count():
            open_lesson(self.page, lesson_of(exercise))
        self.cell = Cell(self.page, exercise).write(code)
        times = []
        for _ in range(2):
            self.page.wait_for_timeout(400)  # the editor's own work on the new code
            times.append(self.seconds_for("check"))
            assert self.cell.root.get_attribute("data-verdict") == "fail"
        return times

    def costs_of(self, code):
        """The seconds that a run takes, and those for which it keeps the page's main thread busy."""
        self.run("pass")  # so that removing the last output is not counted
        self.cell.write(code).output.evaluate("(output) => output.scrollIntoView({block: 'start'})")
        self.page.wait_for_timeout(400)  # the editor's own work on the new code
        session = self.context.new_cdp_session(self.page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        seconds = self.seconds_for("run")
        self.page.evaluate(PAINTED)
        metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
        session.detach()
        assert self.cell.state == "done", self.cell.output.inner_text()
        return seconds, metrics["TaskDuration"]


class Ours(JustOpened):
    """On a return visit, where the page comes from the service worker."""

    def visit(self, link, path):
        super().visit(link, path)
        wait_until_stored(self.page)
        first, self.page = self.page, self.context.new_page()
        first.close()  # a reload might keep its process, and so its memory
        super().visit(link, path)


class OneThread(JustOpened):
    """Without the service worker, a plain host cannot isolate the page."""

    def __init__(self, *args):
        super().__init__(*args, service_workers="block")
        assert not self.is_isolated
