"""Helper threads, on a page that is isolated. No result may depend on them."""

import time

import pytest

from site_tests.support.driving import PATIENCE
from site_tests.support.server import Host
from site_tests.support.threads import BUSY, DIGEST

pytestmark = pytest.mark.slow

CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', {value: 8});"
# A helper reports each part that it has done by Atomics.sub, so this counts them, and can end it first.
WATCHED = """{
  const sub = Atomics.sub;
  self.parts = 0;
  Atomics.sub = (...args) => {
    if (self.doomed) { close(); throw new Error("a helper dies"); }
    return parts++, sub(...args);
  };
}"""
NO_SHARED_MEMORY = """{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    if (made.exports?.memory?.buffer instanceof SharedArrayBuffer) throw new RangeError();
    return made;
  };
}"""


def after(script):
    """A fault: the host sends the file with this script before it."""

    def send(handler):
        with open(handler.translate_path(handler.path), "rb") as file:
            handler.send_bytes(script.encode() + file.read(), "text/javascript")

    return send


def isolated(visit, worker=CORES, helper=WATCHED):
    visitor = visit(host=Host(isolated=True))
    visitor.host.faults |= {"runtime/worker-": after(worker), "runtime/helper-": after(helper)}
    return visitor


def helpers_of(page):
    return [worker for worker in page.workers if "/helper-" in worker.url]


def until(page, condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


@pytest.fixture
def on_one_thread(visitor):
    digest = visitor.cell().run(DIGEST).strip()
    assert digest.isdigit() and not visitor.page.evaluate("crossOriginIsolated")
    return digest


def test_helpers_change_no_result_and_sleep_end_with_stop_and_can_die(visit, on_one_thread):
    visitor = isolated(visit)
    cell = visitor.cell()
    page = visitor.page

    def parts_done():
        return sum(helper.evaluate("parts") for helper in helpers_of(page))  # so each is at rest

    def helpers_take_part():
        before = parts_done()
        assert cell.run(DIGEST).strip() == on_one_thread
        return parts_done() > before

    assert cell.run("import os, fractions\nlen({os.urandom(8) for _ in range(3)})").strip() == "3"
    until(page, helpers_take_part)
    first = helpers_of(page)
    assert len(first) == 3
    assert cell.run(f"ballast = [np.empty(2**27, 'u1') for _ in range(2)]\n{DIGEST}").split() == [
        on_one_thread
    ]

    cell.start(BUSY)
    cell.press("Stop")
    until(page, lambda: not set(first) & set(page.workers))
    cell.run("pass")
    until(page, helpers_take_part)

    for helper in helpers_of(page):
        helper.evaluate("self.doomed = true")
    until(page, lambda: cell.run(DIGEST).strip() != on_one_thread or not helpers_of(page))
    assert cell.output.inner_text().strip() == cell.run(DIGEST).strip() == on_one_thread


@pytest.mark.parametrize(
    "fault",
    [
        {"worker": CORES + NO_SHARED_MEMORY},
        {"worker": "delete self.SharedArrayBuffer;"},  # as in WebKitGTK
        pytest.param({"helper": "throw new Error('no start');"}, marks=pytest.mark.sweep),
    ],
    ids=["no shared memory", "no shared buffers", "no helper starts"],
)
def test_python_works_alone_where_helpers_cannot(visit, on_one_thread, fault):
    visitor = isolated(visit, **fault)
    assert visitor.cell().run(DIGEST).strip() == on_one_thread
    if "worker" in fault:
        until(visitor.page, lambda: not helpers_of(visitor.page))
