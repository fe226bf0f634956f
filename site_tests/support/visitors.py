"""A learner's browser, with a host of its own, that notes console errors, failed requests and
requests to another origin."""

from site_tests.support.clearing import FORGET_SAVED_WORK
from site_tests.support.driving import Cell
from site_tests.support.server import Host

SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
# A second into a run the page loads a spare Python, unless the first has a large model.
NO_SPARE = """{
  let python;
  const set = (started) => (python = Object.assign(started, { hasModel: true }));
  Object.defineProperty(window, "earlyInterpreter", { get: () => python, set });
}"""

BLANK = b'<!doctype html><link rel="icon" href="data:,">'
# A page that starts Python as a lesson does, and keeps it for the tabs that it opens.
KEEPER = b"""<script src="assets/built/early.js"></script>
<script>
  function lendPython() {
    const last = earlyInterpreter;
    if (last.active) last.end();  // its page was left in the middle of a run
    if (last.state === "ended") earlyInterpreter = new last.constructor(false);
    earlyInterpreter.hasModel = true;  // so the tab loads no spare, which few tests would use
    return earlyInterpreter;
  }
</script>"""
BORROW = f"""{SAVE_DATA};
Object.defineProperty(window, "earlyInterpreter", {{ get: () => opener?.lendPython() }})"""


class Visitor:
    """One learner with an empty browser profile. Few tests gain from a `spare` Python what it costs."""

    def __init__(self, browser, host=None, spare=True, **options):
        self.host = host or Host()
        self.problems = []
        self.tolerated = []  # parts of messages that the test provokes on purpose
        self.context = browser.new_context(**{"service_workers": "block"} | options)
        self.context.on("console", self._check_message)
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on(
            "response", lambda r: r.status >= 400 and self.problems.append(f"{r.status} {r.url}")
        )
        self.context.on("request", self._check_origin)
        if not spare:
            self.context.add_init_script(NO_SPARE)
        self.page = self.context.new_page()

    def _check_message(self, message):
        # The page's look for an update or an added model may meet a host that has just closed.
        looks = ("/version.txt", "/hosted.txt")
        is_look = message.location["url"].endswith(looks) and "net::ERR_" in message.text
        if message.type == "error" and not is_look:
            self.problems.append(message.text)

    def _check_origin(self, request):
        if not request.url.startswith((self.host.origin, "data:", "blob:")):
            self.problems.append(f"another origin: {request.url}")

    def without_preloading(self):
        """As a browser that asks to save data, where Python waits for the first Run."""
        self.context.add_init_script(SAVE_DATA)
        return self

    def open(self, path):
        self.page.goto(self.host.url + path)
        return self.page

    def put_in_storage(self, entries):
        self.host.faults["blank.html"] = lambda handler: handler.send_bytes(BLANK, "text/html")
        self.open("blank.html").evaluate("entries => Object.assign(localStorage, entries)", entries)

    def cell(self, path="playground/", cell_id="playground"):
        return Cell(self.open(path), cell_id)

    def assert_no_problems(self):
        problems, self.problems = self.problems, []
        unexpected = [p for p in problems if not any(part in p for part in self.tolerated)]
        assert not unexpected, unexpected

    def leave(self):
        self.context.close()
        self.host.close()
        self.assert_no_problems()


class SharedVisitor(Visitor):
    """One profile and one real Python for many tests, since starting Python takes most of a test.

    Each test gets a new tab and empty storage. The tab takes over the Python that is already
    running, in the way that a lesson takes over the one that early.js has started.
    """

    def __init__(self, browser):
        super().__init__(browser, reduced_motion="reduce")  # a transition is many frames to paint
        self.host.faults["keeper.html"] = lambda handler: handler.send_bytes(
            BLANK + KEEPER, "text/html"
        )
        self._keeper = self.open("keeper.html")
        self.context.add_init_script(BORROW)

    def open_tab(self):
        self._keeper.evaluate(FORGET_SAVED_WORK)
        with self._keeper.expect_popup() as opened:
            self._keeper.evaluate("void window.open()")
        self.page = opened.value

    def put_in_storage(self, entries):
        if self.page.url == "about:blank" and self.page.opener():  # it has its opener's storage
            self.page.evaluate("entries => Object.assign(localStorage, entries)", entries)
        else:
            super().put_in_storage(entries)

    def close_tabs(self):
        for page in self.context.pages:
            if page is not self._keeper:
                page.close()
        self.assert_no_problems()
