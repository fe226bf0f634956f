"""Cross-origin isolation by the service worker. `Host(isolated=True)` gives it with no waiting."""

from site_tests.support.driving import PATIENCE

# A cell that prints whether Python's worker is isolated.
IN_PYTHON = "import js\nprint(js.constructor.constructor('return crossOriginIsolated')())"
# It starts a copy of itself, and passes on whether that is isolated.
NESTING = b"""if (name) postMessage(crossOriginIsolated);
else Object.assign(new Worker(location.href, { name: "inner" }), {
  onmessage: ({ data }) => postMessage(data),
  onerror: () => postMessage("refused"),
});"""


def nested_worker_probe(host):
    """A promise of whether a worker's own worker is isolated. Their script is not a stored one."""
    host.faults["unlisted.js"] = lambda handler: handler.send_bytes(NESTING, "text/javascript")
    return f"""new Promise((resolve) => Object.assign(
      new Worker("{host.url}assets/built/runtime/unlisted.js"),
      {{ onmessage: ({{ data }}) => resolve(data), onerror: () => resolve("refused") }}))"""


def is_isolated(page):
    return page.evaluate("crossOriginIsolated")


def wait_until_stored(page):
    page.wait_for_function("navigator.serviceWorker.controller", timeout=PATIENCE)


def isolate(visitor):
    """Make each later `open` a return visit. The visitor needs `service_workers="allow"`."""
    page = visitor.open("glossary/")  # it starts no Python
    page.evaluate("void navigator.serviceWorker.register('../sw.js')")
    wait_until_stored(page)
    return visitor
