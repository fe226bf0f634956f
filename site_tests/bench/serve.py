"""`addnorm serve`: the bytes of a first load, and a class that loads at once."""

import re
import time
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from addnorm.paths import SITE
from site_tests.bench.sites import FIRST
from site_tests.support.driving import Cell
from site_tests.support.pieces import pieces_of
from site_tests.support.serving import GZIP, served

LEARNERS, ROUNDS = 40, 4


def first_load(browser, server):
    """The paths that a new profile asks for, up to its first result. Plain HTTP, which a classroom
    has, allows no service worker."""
    urls = []
    with browser.new_context(service_workers="block") as context:
        context.on("request", lambda request: urls.append(request.url))
        page = context.new_page()
        page.goto(server.address + "lessons/encoder-block/")
        assert Cell(page, "encoder_block").run(FIRST).strip().endswith("3.0")
    return list(dict.fromkeys(urlsplit(url).path for url in urls if url.startswith(server.address)))


def megabytes(server, field):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024 / 1e6


def measure(browser, row):
    with served(SITE) as server:
        paths = first_load(browser, server)
        sent, plain = (sum(len(server.ask(p, h).body) for p in paths) / 1e6 for h in (GZIP, {}))
        row("A first load (stock: uncompressed)", sent, plain, "MB", f"{len(paths)} requests")
        row("The server's memory, after one learner", megabytes(server, "VmRSS"), unit="MB")
        pieces = [f"/{piece.relative_to(SITE).as_posix()}" for piece in pieces_of("smol")]
        assert pieces, "The site was built without the chat model."
        load_in_rounds(server, "first loads at once", paths, row)
        load_in_rounds(server, "with the chat model too", paths + pieces, row)


def load_in_rounds(server, name, paths, row):
    tallies, seconds, sizes = [], [], []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        tallies.append(server.load_at_once(paths, LEARNERS))
        seconds.append(time.perf_counter() - start)
        sizes.append(megabytes(server, "VmRSS"))
    failed = [each for tally in tallies for each in tally.failed]
    wrong = [each for tally in tallies for each in tally.wrong]
    counts = f"{sum(t.whole for t in tallies):,} whole, {len(failed)} failed, {len(wrong)} wrong"
    row(f"{LEARNERS} {name}, a round", median(seconds), unit="s", note=counts)
    after = f"after each round: {', '.join(f'{size:.0f}' for size in sizes)}"
    row("  the server's peak memory", megabytes(server, "VmHWM"), unit="MB", note=after)
    assert not failed + wrong, (failed + wrong)[:5]
