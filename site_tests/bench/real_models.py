"""The ViT, T5 and Whisper, from a press of Run to the result, and the memory of every model in turn."""

import wave
from statistics import median
from time import perf_counter

import numpy as np

from addnorm.paths import LESSONS_PY
from site_tests.bench.chat import watching_memory
from site_tests.bench.sites import Ours, Stock, open_lesson
from site_tests.support.chat_texts import PROSE
from site_tests.support.driving import Cell
from site_tests.support.media import image_file, wav_file
from site_tests.support.t5_texts import GERMAN

ROUNDS = 5
CELLS = {
    "minilm": ("lessons/real-model/", "embed-sentences"),
    "smol": ("lessons/chat-model/", "first-reply"),
    "vit": ("lessons/vision-transformer/", "first-image"),
    "t5": ("lessons/t5/", "first-translation"),
    "whisper": ("lessons/whisper/", "first-transcript"),
}
PICKERS = {"vit": ("photo_picker", "Your photo"), "whisper": ("sound_picker", "Your recording")}
SENTENCE = GERMAN + "Although it was raining, we decided to walk home through the park."
# What a cell prints for an input `x`.
CALLS = {
    "minilm": "minilm.embed(x).shape",
    "smol": "smol.generate(x, 20)",
    "vit": "vit.labels[vit.logits(vit.prepare(x)).argmax()]",
    "t5": "t5.reply(x, 100)",
    "whisper": "whisper.transcribe(x)",
}
# Stock has no pickers, so it gets its input as code.
USUAL = {
    "vit": "vit.samples['cat']",
    "t5": repr(SENTENCE),
    "whisper": "np.resize(whisper.samples['austen'], 160_000)",
}
LARGE = {
    "minilm": "['word ' * 300] * 8",
    "smol": "np.arange(1000, 3020)",
    "vit": "np.ones((448, 448, 3))",
    "t5": f"t5.decode(t5.encode({'summarize: ' + PROSE * 5!r})[:500])",
    "whisper": "np.resize(whisper.samples['austen'], 480_000)",
}
ON_STOCK = """import time
import numpy as np
from lessons_py.course.binding import link
from lessons_py.models import all_models
{model} = all_models()["{model}"].glue(link())
{model}.weights
x, start = {input}, time.perf_counter()
{call}
print(time.perf_counter() - start)"""


def _photo(height, width):
    """Slopes of colour under noise, which takes a decoder as much work as a photo does."""
    slopes = np.add.outer(np.arange(height), np.arange(width))[..., None] * np.float32([3, 5, 7])
    noise = np.random.default_rng(0).integers(16, size=slopes.shape, dtype=np.uint8)
    content = image_file(slopes / 50 % 240 + noise, "JPEG")
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}


def sample_of_speech(seconds):
    """Whisper's sample, said again and again."""
    with wave.open(str(LESSONS_PY / "models/whisper/samples/austen.wav")) as sample:
        once = np.frombuffer(sample.readframes(-1), "<i2") / 32768
    return np.resize(once, 16_000 * seconds)


def _speech(seconds):
    """In stereo at 48 kHz."""
    mono = sample_of_speech(seconds).repeat(3)
    content = wav_file(np.stack([mono, mono], axis=1), 48_000)
    return {"name": "speech.wav", "mimeType": "audio/wav", "buffer": content}


def _inputs():
    """For each model the usual one, then a large one: a file for its picker, or code."""
    return {
        "vit": {"a photo, 640×480": _photo(480, 640), "12 megapixels": _photo(3000, 4000)},
        "t5": {"a sentence": USUAL["t5"], "a summary of 500 tokens": LARGE["t5"]},
        "whisper": {"10 s of speech": _speech(10), "30 s of speech": _speech(30)},
    }


def _code(model, given):
    return f"x = {given}\nif x is not None:\n    print({CALLS[model]})"


def _first_seconds(site, model, given):
    """From Run, or for a file from opening it, to the result."""
    if isinstance(given, str):
        site.cell.write(_code(model, given))
        return site.seconds_for("run")
    picker, label = PICKERS[model]
    site.run(_code(model, f'{picker}("{label}")'))
    start = perf_counter()
    site.cell.open_file(label, given)
    return perf_counter() - start


def _stock_seconds(bench, model):
    """One call of the same code on the same int8 weights, once they are read."""
    with bench.open(Stock) as stock:
        code = ON_STOCK.format(model=model, input=USUAL[model], call=CALLS[model])
        return float(stock.run(code, model=model))


def measure_times(bench, row):
    """A first run has the download behind it, but still reads the weights and any file."""
    for model, inputs in _inputs().items():
        stock = _stock_seconds(bench, model)
        for name, given in inputs.items():
            with bench.open(Ours, *CELLS[model]) as site:
                first = _first_seconds(site.settle(), model, given)
                later = median(site.seconds_for("run") for _ in range(ROUNDS))
                assert site.cell.state == "done", site.cell.output.inner_text()
                words = site.cell.output.locator(".output-text").inner_text().split()
            row(f"{model}: {name}", later, stock, "s", f"{len(words)} words: {words[0]} …")
            row("  its first run", first, unit="s")
            stock = None


def measure_memory(playwright, link, row):
    """Each model runs its lesson's first cell and a large input. The second round shows any leak."""
    with watching_memory(playwright, link, row) as (page, report):
        page.goto(link.url + "lessons/attention/")
        page.wait_for_timeout(6000)
        report("Peak memory of a page's process, with no model")
        for again in ("", " again"):
            for model, (lesson, name) in CELLS.items():
                open_lesson(page, lesson)
                cell = Cell(page, name)
                for code in [None, _code(model, LARGE[model])]:
                    printed = cell.run(code)
                    assert cell.state == "done", printed
                report(f"  after {model}{again}")
