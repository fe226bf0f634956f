"""The lesson "Your own model": its default run beside its estimate, and its tokenizer at the limit."""

import re

import numpy as np

from lessons_py.training.own_model.texts import MAX_BYTES
from site_tests.bench.sites import PRESS, Ours
from site_tests.support.driving import Cell

# Random letters are the worst case, since hardly a word comes twice.
SCRIPTS = {
    "Latin": range(0x61, 0x7B),
    "Thai": range(0xE01, 0xE2F),
    "Chinese": range(0x4E00, 0x5A00),
}


def measure(bench, row):
    with bench.open(Ours, "lessons/your-own-model/", "shifted_windows") as site:
        site.settle()

        def run(cell_id):
            cell = Cell(site.page, cell_id)
            seconds = cell.root.evaluate(PRESS, ["run"]) / 1000
            assert cell.state == "done", cell.output.inner_text()
            return seconds, cell.output.inner_text()

        row("Tokenizer, on the sample", run("learn-a-tokenizer")[0], unit="s")
        estimate = re.search("about [^,]*", run("choose-the-sizes")[1])[0]
        seconds, said = run("train-your-model")
        result = re.search("Held-out loss per byte.*", said)[0]
        row("The default run", seconds, unit="s", note=f"estimated at {estimate}. {result}")

        for name, points in SCRIPTS.items():
            count = MAX_BYTES // len(chr(points[0]).encode())
            text = "".join(map(chr, np.random.default_rng(0).choice(points, count)))
            file = {"name": f"{name}.txt", "mimeType": "text/plain", "buffer": text.encode()}
            Cell(site.page, "choose-a-text").open_file("Your file", file)
            row(f"Tokenizer, 2 MB of {name} without spaces", run("learn-a-tokenizer")[0], unit="s")
