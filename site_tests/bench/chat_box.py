"""A token in the chat box, with its default sampling, beside one of a bare greedy loop."""

import numpy as np

from site_tests.bench.chat import CELL, PAGE, figures
from site_tests.bench.peer_sites import ROUNDS, both_of_ours
from site_tests.bench.sites import until_idle
from site_tests.support.chatting import Chat

TARGET = 0.9
MESSAGE = "Tell me a long story about a lighthouse keeper."
# Notes the time, and how many tokens the reply shows, whenever it shows more.
WATCH = """(box) => new MutationObserver(() => {
  const tokens = box.querySelectorAll("[data-token]").length;
  if (tokens > (shown.at(-1)?.[1] ?? 0)) shown.push([performance.now() / 1000, tokens]);
}).observe(box, {childList: true, subtree: true})"""


def _turn(site, chat):
    """The seconds for a token of one reply, and for one at the same places in the bare loop."""
    site.page.evaluate("window.shown = []")
    until_idle(site.browser)
    chat.ask(MESSAGE)
    (began, first), *_, (ended, last) = site.page.evaluate("shown")
    context = chat.number("prompt-length") + first
    chat.button("New conversation").click()
    until_idle(site.browser)
    [bare] = figures(site, f"bare_loop(smol, {context}, {last - first})")
    return (ended - began) / (last - first), bare


def measure(bench, row):
    with both_of_ours(bench, PAGE, CELL) as sites:
        chats = [Chat(site.page) for site in sites]
        for chat in chats:
            chat.root.evaluate(WATCH)
        turns = [list(map(_turn, sites, chats)) for _ in range(1 + ROUNDS)]
    ours, alone = np.median(turns[1:], axis=0)  # the first round warms up
    row("A token in the chat box (stock: our bare loop)", *ours, note=f"target: {TARGET}×")
    row("  both on one thread", *alone)
