"""Fine-tuning the chat model in its lesson: the time, the memory, and whether it learns the facts."""

import time

from lessons_py.course.portable import reference_source
from site_tests.bench.chat import watching_memory
from site_tests.support.driving import Cell
from site_tests.support.editing import edited
from site_tests.support.expectations import scripts

SEEDS = (0, 1, 2)
PASSED = ("lora_linear", "merge_lora")
FACTS = (
    "The capital of Zorbia is Quillhaven.",
    "Snorfs eat blue pebbles.",
    "It is 412 metres tall.",
)
# As much as the limits allow: 8 pairs, 248 tokens of which most are scored, 6 blocks, rank 32.
LARGEST = """from lessons_py import fine_tuning
pairs = [(f"{n}?", "one" + " two" * 28) for n in range(8)]
start = fine_tuning.new_adapter(np.random.default_rng(0), rank=32, blocks=6)
for adapter, loss in fine_tuning.train(smol, start, pairs, steps=3, lr=0.01):
    fine_tuning.save(files, adapter)"""
HEAP = "import pyodide_js\nprint(pyodide_js._module.HEAPU8.length / 1e6)"


def measure(playwright, link, row):
    with watching_memory(playwright, link, row) as (page, report):

        def timed(name, cell, code):
            began = time.perf_counter()
            printed = cell.run(f"{code}\n{HEAP}")
            row(name, time.perf_counter() - began, unit="s")
            assert cell.state == "done", printed
            heap = "".join(cell.output.locator(".output-text").all_text_contents()).split()[-1]
            note = f"; Python's heap: {float(heap):.0f} MB"
            report("  peak memory of the page's process so far", note)

        page.goto(link.url + "lessons/lora/")
        for exercise in PASSED:
            Cell(page, exercise).check(reference_source(exercise))
        Cell(page, "your-examples").run()  # downloads the model
        training, code = Cell(page, "fine-tune"), scripts()["fine-tune"].code
        for seed in SEEDS:
            seeded = edited(code, "default_rng(0)", f"default_rng({seed})")
            timed(f"Fine-tuning on three facts, seed {seed}", training, seeded)
            replies = Cell(page, "before-and-after").run()
            learned = sum(f"after:  {fact}" in replies for fact in FACTS)
            row("  facts given word for word", learned, unit="/ 3")
        timed("The frozen blocks and 3 steps, at every limit", training, LARGEST)
