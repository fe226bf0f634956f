"""Other engines for the browser, each on a page of peers/, and how they take turns with ours."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from site_tests.bench.hosts import Link
from site_tests.bench.sites import OneThread, Ours, Site, until_idle

PEERS = Path(__file__).with_name("peers")
FILES = {  # the folder of each peer's package, and what its page needs from there
    "wllama": ("@wllama/wllama/esm", ["index.js", "wasm/wllama.wasm"]),
    "onnx": ("onnxruntime-web/dist", ["ort.wasm.min.mjs", "ort-wasm-simd-threaded.[mw]*"]),
    "jax": ("@jax-js/jax/dist", ["*.js"]),
}
ROUNDS = 7


@contextlib.contextmanager
def site_of(peer):
    """Yield its folder. The peers are installed here, so that only the benchmark depends on them."""
    install = [shutil.which("npm"), "ci", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=PEERS, check=True)
    source, patterns = PEERS / "node_modules" / FILES[peer][0], FILES[peer][1]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(PEERS / f"{peer}.html", Path(folder, "index.html"))
        for path in (path for pattern in patterns for path in source.glob(pattern)):
            copy = Path(folder, peer, path.relative_to(source))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        yield Path(folder)


class Peer(Site):
    """Its page finds `threads` and `settings` among its globals. Only an isolated one has threads."""

    def __init__(self, browser, folder, threads, settings):
        link = Link(folder, isolated=threads > 1)
        given = json.dumps({"threads": threads, "settings": settings})
        super().__init__(browser, link, script=f"Object.assign(window, {given})")
        assert self.is_isolated == (threads > 1)


@contextlib.contextmanager
def both_of_ours(bench, *where):
    """Yield this site as a return visit has it, and on one thread."""
    with bench.open(Ours, *where) as ours, bench.open(OneThread, *where) as alone:
        yield [ours, alone.settle()]


@contextlib.contextmanager
def both_of_theirs(bench, folder, settings):
    """Yield a peer on every core, and on one thread."""
    with (
        Peer(bench.browser, folder, os.cpu_count(), settings) as theirs,
        Peer(bench.browser, folder, 1, settings) as alone,
    ):
        yield [theirs, alone]


def medians(measure, sites):
    """Of measure(site), for each site. They take turns, and the first round only warms them up."""

    def take_turn(site):
        until_idle(site.browser)  # threads may spin for a while after their work
        return measure(site)

    turns = [[take_turn(site) for site in sites] for _ in range(1 + ROUNDS)]
    return [median(each) for each in zip(*turns[1:], strict=True)]
