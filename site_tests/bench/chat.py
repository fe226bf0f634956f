"""The chat model, beside float32 on stock Pyodide, and each checkpoint."""

import contextlib
import re
import tempfile
import threading
from functools import partial
from pathlib import Path
from statistics import median

from addnorm.adding import add_model
from addnorm.build.models import download
from addnorm.hosting import copy_site
from addnorm.paths import ROOT, SITE
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import called_by, exercise_ids
from lessons_py.models.llama.config import all_checkpoints
from site_tests.bench.hosts import Link
from site_tests.bench.sites import Ours, Stock, numbers_printed
from site_tests.support.chat_texts import PROSE
from site_tests.support.chatting import Chat
from site_tests.support.chromium import NAMES, find_chromium
from site_tests.support.driving import Cell
from site_tests.support.isolation import wait_until_stored

WORKLOADS = (ROOT / "site_tests/in_page/chat_workloads.py").read_text("utf-8")
SHORT, LONG = PROSE.partition(" Nobody")[0], PROSE + " So"  # about 50 and 130 tokens
STEPS, ROUNDS = 32, 5
PAGE, CELL = "lessons/chat-model/", "first-reply"
YOURS = {
    name: reference_source(name)
    for name in {"llama", "sampling_probabilities", "draw_token", *called_by("llama")}
    if name in exercise_ids()
}
AS_A_LEARNER = (
    f"from lessons_py import in_float32\nsmol = smol.using(bind({YOURS!r}, in_float32))\n"
    f"read_and_write(smol, {SHORT!r}, {STEPS}, temperature=0.7, top_k=40, top_p=0.9)"
)


def figures(site, call):
    return site.numbers(f"{WORKLOADS}\n{call}")


def compare_speeds(bench, row):
    """Each figure is the time for one token. All take turns, in one browser."""
    with bench.open(Stock) as stock, bench.open(Ours, PAGE, CELL) as ours:
        stock.run("", model="smol")
        assert stock.run(f"{WORKLOADS}\nstock_step = in_float32_on_stock({SHORT!r})") == ""
        ours.settle()
        measures = {
            "writing": lambda: figures(ours, f"read_and_write(smol, {SHORT!r}, {STEPS})")[1],
            "learner": lambda: figures(ours, AS_A_LEARNER)[1],
            "stock": lambda: float(stock.run("stock_step()")),
            "kernel writing": lambda: figures(ours, "kernel_alone(smol, 1)")[0],
            "reading": lambda: figures(ours, f"read_and_write(smol, {LONG!r}, 1)")[0],
            "kernel reading": lambda: figures(ours, "kernel_alone(smol, 64)")[0],
        }
        turns = [{name: take() for name, take in measures.items()} for _ in range(ROUNDS + 1)]
        t = {name: median(turn[name] for turn in turns[1:]) for name in measures}  # 0 warms up
        early, late = figures(ours, "early_and_late(smol, 50, 500)")

    row("Decode, a token (stock: float32)", t["writing"], t["stock"])
    row("  with passed answers, sampled", t["learner"])
    row("  of which the int8 kernel", t["kernel writing"])
    row("Prefill, a token", t["reading"])
    row("  of which the int8 kernel", t["kernel reading"])
    row("Decode, token 500 (stock: our token 50)", late, early)


def megabytes(profile):
    """Of the browser with this profile: (the peak of its largest page process, all its processes now).

    The first is a resident size. In the second, each process has its share of shared pages.
    """
    page = total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, TypeError):  # it has ended
            if profile not in (command := (process / "cmdline").read_text("latin-1")):
                continue
            total += int(re.search(r"Pss:\s+(\d+)", (process / "smaps_rollup").read_text())[1])
            peak = int(re.search(r"VmHWM:\s+(\d+)", (process / "status").read_text())[1])
            page = max(page, peak * ("--type=renderer" in command))
    return page * 1024 / 1e6, total * 1024 / 1e6


@contextlib.contextmanager
def watching_memory(playwright, link, row):
    """Yield an empty tab for a return visit, and report(name, note), which gives the peak so far.

    The browser is its own, with a profile on disk: a private window keeps storage in memory.
    """
    samples, done = [], threading.Event()

    def report(name, note=""):
        page, whole = map(max, zip(*samples, strict=True))
        row(name, page, unit="MB", note=f"the whole browser: {whole:.0f} MB{note}")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:

        def sample():
            while not done.wait(0.1):
                samples.append(megabytes(profile))

        chromium = find_chromium(playwright, NAMES)
        start = partial(
            playwright.chromium.launch_persistent_context, profile, executable_path=chromium
        )
        with start() as first_visit:
            first_visit.pages[0].goto(link.url + "lessons/attention/")
            wait_until_stored(first_visit.pages[0])
        with start() as context:
            threading.Thread(target=sample, daemon=True).start()
            yield context.pages[0], report
            done.set()


def measure_memory(playwright, link, row):
    with watching_memory(playwright, link, row) as (page, report):
        page.wait_for_timeout(4000)
        report("Peak memory of a page's process, empty")
        page.goto(link.url + PAGE)
        page.wait_for_timeout(6000)
        cell = Cell(page, CELL)
        for name, code in {
            "the download and a first reply": None,
            "500 tokens": "smol.generate(np.arange(1000, 1480), 20)",
            "a full context": "smol.generate(np.arange(smol.context - 20), 20)",
        }.items():
            printed = cell.run(code)
            assert cell.state == "done", printed
            report(f"  after {name}")


def compare_checkpoints(playwright, row):
    """On a copy of the site to which every checkpoint is added. The optional ones are downloaded."""
    with tempfile.TemporaryDirectory() as folder:
        copy_site(SITE, site := Path(folder), None)
        for checkpoint in all_checkpoints():
            if checkpoint.optional:
                add_model(checkpoint.name, download(checkpoint), site)
        link = Link(site)
        for checkpoint in all_checkpoints():
            with watching_memory(playwright, link, row) as (page, report):
                page.goto(link.url + PAGE)
                _chat_up_to_a_full_context(Chat(page), checkpoint, report)
        with watching_memory(playwright, link, row) as (page, report):
            page.goto(link.url + PAGE)
            chat, names = Chat(page).set({"Length": 8}), [c.name for c in all_checkpoints()]
            for name in names:
                chat.model.select_option(name)
                chat.ask("Hello!")
            report("Peak memory after a reply from each in turn")
            _compare_checkpoints_speeds(Cell(page, CELL), names, row)


def _chat_up_to_a_full_context(chat, checkpoint, report):
    chat.set({"Temperature": 0, "Length": 8}).model.select_option(checkpoint.name)
    chat.ask("Hello!")
    report(f"{checkpoint.title}: peak memory, a first reply")
    for tokens in (500, checkpoint.config.context - 8):
        while (room := tokens - chat.number("prompt-length") - 20) > 0:
            chat.ask("1" * min(room, 250))  # each digit is a token
        report(f"  after {chat.number('prompt-length'):,} tokens")


def _compare_checkpoints_speeds(cell, names, row):
    """They take turns. Reading the weights is not timed."""

    def seconds(name):
        calls = f"read_and_write({name}, {LONG!r}, 1); read_and_write({name}, {SHORT!r}, {STEPS})"
        prefill, _, _, decode = numbers_printed(cell, f"{WORKLOADS}\n{calls}")
        return prefill, decode

    turns = [{name: seconds(name) for name in names} for _ in range(ROUNDS + 1)]
    for name in names:
        prefill, decode = map(median, zip(*(turn[name] for turn in turns[1:]), strict=True))
        row(f"{name}: prefill, a token", prefill, note=f"{1 / prefill:.1f} a second")
        row(f"{name}: decode, a token", decode, note=f"{1 / decode:.1f} a second")
