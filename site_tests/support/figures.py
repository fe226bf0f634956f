"""Draw a figure on the desktop, and move one in a page as a reader does."""

import functools

from playwright.sync_api import expect

from addnorm.lessons import sources
from addnorm.lessons.figures import caption_and_code
from addnorm.lessons.sources import Script
from site_tests.support.expectations import events_of


@functools.cache
def figures():
    return {name: Script.read(path) for name, path in sources.files_in("figures").items()}


@functools.cache
def _code_of(name):
    return caption_and_code(figures()[name])[1]


def drawn(name, controls=None, answers=None, code=None):
    """The scene, and whose functions computed it."""
    code = code or _code_of(name)
    events = events_of(code, "figure", name, controls=controls or {}, answers=answers or {})
    last = {event["type"]: event for event in events}
    assert "error" not in last, f"at {controls}: {last['error']}"
    return last["figure"]["scene"], last.get("used", {}).get("functions", {})


def words_of(scene):
    """The readout, and then a line for each sentence of the text equivalent."""
    said = [line for panel in scene["panels"] for line in [panel["title"], *panel["description"]]]
    return "\n".join(scene["readout"] + said).replace("−", "-")  # may be absent


def places(scene):
    """Where each handle can go, by its label: a slider's stops, or a point's corners and centre."""
    found = {slider["label"]: slider["stops"] for slider in scene["sliders"]}
    for handle in (each for panel in scene["panels"] for each in panel["handles"]):
        xs, ys = ([low, (low + high) / 2, high] for low, high in (handle["x"], handle["y"]))
        found[handle["label"]] = [f"{x},{y}" for x in xs for y in ys]
    return found


class Figure:
    def __init__(self, page, name):
        self.page = page
        self.root = page.locator(f'[data-figure="{name}"]')
        self.handles = self.root.get_by_role("slider")
        self.status = self.root.get_by_role("status")
        self.credit = self.root.locator(".figure-credit")
        self.readout = self.root.locator(".figure-readout")
        expect(self.root).to_have_attribute("data-live", "")

    @property
    def renders(self):
        return int(self.root.get_attribute("data-renders"))

    def until_redrawn(self, action):
        before = str(self.renders)
        action()
        expect(self.root).not_to_have_attribute("data-renders", before, timeout=60_000)

    def step(self, handle):
        """One step by keyboard, to the left where it stands at its right end."""
        at_end = "(e) => e.max ? e.value === e.max : e.ariaValueNow === e.ariaValueMax"
        key = "ArrowLeft" if handle.evaluate(at_end) else "ArrowRight"
        self.until_redrawn(lambda: handle.press(key))
