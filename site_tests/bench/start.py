"""Page open to first result: on a first visit, and on the visits after it."""

import tempfile
from statistics import median

from site_tests.bench.sites import JustOpened, Stock
from site_tests.support.chromium import NAMES, find_chromium

KINDS = [JustOpened, Stock]


class Profile:
    """A profile on disk. Each visit has a new Chromium, so nothing is left in memory from the last."""

    def __init__(self, playwright):
        self.playwright, self.folder = playwright, tempfile.TemporaryDirectory()

    def new_context(self):
        program = find_chromium(self.playwright, NAMES)
        return self.playwright.chromium.launch_persistent_context(
            self.folder.name, executable_path=program
        )


def first_visits(bench, rounds, bits_per_second=None):
    """The visits to each of KINDS, which take turns."""
    visits = {kind: [] for kind in KINDS}
    for kind in KINDS * rounds:
        bench.links[kind].bits_per_second = bits_per_second
        with bench.open(kind) as site:
            visits[kind].append(site)
        bench.links[kind].bits_per_second = None
    return list(visits.values())


def return_visits(bench, rounds):
    """The same, after one visit to each. A visit lasts until the browser has stored what it will."""
    profiles = {kind: Profile(bench.playwright) for kind in KINDS}
    visits = {kind: [] for kind in KINDS}
    for kind in KINDS * (1 + rounds):
        with kind(profiles[kind], bench.links[kind]) as site:
            if len(visits[kind]) < 2:
                site.settle()
            visits[kind].append(site)
    for profile in profiles.values():
        profile.folder.cleanup()
    return [each[1:] for each in visits.values()]


def seconds(site):
    return site.start_seconds


def megabytes(site):
    return sum(size for _, size in site.sent) / 1e6


def kilobytes_before_python(site):
    front = (".js", ".css", ".woff2")
    sent = [(path, size) for path, size in site.sent if path.parent.name != "runtime"]
    return sum(size for path, size in sent if path.suffix in front) / 1e3


def measure(bench, row):
    def compare(name, visits, figure=seconds, unit="ms"):
        row(name, *(median(map(figure, each)) for each in visits), unit)

    loopback = first_visits(bench, 7)
    compare("Page open to first result, loopback", loopback)
    slow = first_visits(bench, 1, 10e6)
    compare("  at 10 Mbit/s", slow)
    compare("Bytes to the first result", loopback, megabytes, "MB")
    front = kilobytes_before_python(loopback[0][0])
    row("  script, style and fonts before Python", front, unit="kB")
    returns = return_visits(bench, 4)
    compare("A second visit, to the first result", [each[:1] for each in returns])
    compare("  later visits", [each[1:] for each in returns])
