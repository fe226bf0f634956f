"""Texts, sizes and runs in "Your own model", as its cells use them."""

import base64
import json
import re
from itertools import takewhile

import numpy as np
import pytest

from addnorm.paths import ROOT
from lessons_py import transformer
from lessons_py.base.files import MAX_BYTES, Files
from lessons_py.training.own_model import corpus, estimate, texts
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.choices import Choices
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, scripts, shown, text_of

CELLS = scripts()
CHOOSING = ["choose-a-text", "learn-a-tokenizer", "choose-the-sizes"]
TEXT = "Le café d'à côté.\nЁж идёт. 猫が好き。\n" * 40
TINY = "merges=6, d_model=8, layers=1, num_heads=2, batch=16, context=8"
# Samples and the timing of steps would take most of each run. The cells' `expect`s have them in full.
BRIEFLY = """from lessons_py import own_model
own_model.training.SAMPLE_TOKENS, own_model.estimate.TIMED_SECONDS = 1, 0
"""


class Learner:
    """Runs the lesson's cells, with a folder for their files."""

    def __init__(self, folder):
        self.folder, self.counters = folder, {}
        self.controls, self.code = {cell: {} for cell in CHOOSING}, {}  # as on the screen

    def run(self, cell, *edit, **controls):
        """The cell's text, and then any error. `events` has the rest."""
        code = edited(CELLS[cell].code, *edit) if edit else CELLS[cell].code
        self.controls[cell] = controls
        above = [
            shown(x, self.controls[x], self.code.get(x)) for x in takewhile(cell.__ne__, CHOOSING)
        ]
        self.events = events_of(
            BRIEFLY + code,
            files=self.folder,
            controls=controls,
            above=above,
            counters=self.counters,
        )
        self.counters |= {e["stem"]: e["number"] for e in self.events if e["type"] == "numbered"}
        errors = [event["summary"] for event in self.events if event["type"] == "error"]
        return text_of(self.events) + "".join(errors)

    def open(self, content, name="mine.txt"):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.run("choose-a-text", **{"Your file": name})

    def paste(self, text):
        return self.run("choose-a-text", **{"Or paste a text": text})

    def train(self, changes="steps=2"):
        return self.run("train-your-model", "files, rng)", f"files, rng, {TINY}, {changes})")

    def go_on(self, options="more=0"):
        return self.run("go-on-training", "more=0", options)

    def saved(self, name="run-1"):
        return (self.folder / f"{name}.safetensors").read_bytes()


@pytest.fixture
def learner(tmp_path):
    return Learner(tmp_path)


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_endings_give_the_same_text(learner, ending):
    assert learner.open("\ufeff" + edited(TEXT, "\n", ending)) == learner.open(TEXT)
    assert f"{len(TEXT):,} characters" in learner.open(TEXT)


REFUSED = {
    "in UTF-16, which": TEXT.encode("utf-16"),
    "in UTF-32": TEXT.encode("utf-32"),
    "either in UTF-16": ("plain words " * 300).encode("utf-16-le"),
    "line 2 has bytes": ("fine\ncafé " * 400).encode("latin-1"),
    "older encoding": ("猫很好 " * 800).encode("gbk"),
    "a PDF": b"%PDF-1.4\n" + b"1 0 obj\n" * 400,
    ".docx": b"PK\x03\x04\x14\0" + bytes(3000),
    ".doc file": b"\xd0\xcf\x11\xe0" + bytes(3000),
    "RTF": b"{\\rtf1 " + b"words " * 500,
    "too short: it has 0 bytes": b"\xef\xbb\xbf" + b" \n" * 2000,
    "too short: it has 1,999 bytes": b"a" * (corpus.MIN_BYTES - 1),
    "the limit is 2,000,000": b"a" * (texts.MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_text_that_will_not_do_is_refused_with_the_cause_and_nothing_trains_instead(
    learner, cause
):
    assert cause in learner.open(REFUSED[cause])
    assert cause in learner.train()
    assert Files(learner.folder).names(".safetensors") == []


def test_texts_at_the_limits_are_taken(learner):
    for size in (corpus.MIN_BYTES, texts.MAX_BYTES):
        assert f"in {size:,} bytes" in learner.open(b"a" * size)
    assert "Your text is what you pasted" in learner.paste(TEXT + "\ud83e")  # half of an emoji


def test_a_text_with_too_few_tokens_for_one_window_is_refused(learner):
    learner.open("я" * 1000)
    said = learner.run("train-your-model", "files, rng)", "files, rng, context=128)")
    assert "one window needs 129" in said


@pytest.mark.parametrize(
    ("controls", "cause"),
    [
        ({"Heads, H": "3"}, "These numbers of heads fit: 1, 2, 4, 8."),
        ({"Features, D": "256", "Blocks": "3"}, "must fit in 20 MB"),
        ({"Heads, H": "8", "Blocks": "8", "Context, T": "128"}, "MB of memory"),
    ],
)
def test_impossible_sizes_are_refused_before_anything_trains(learner, controls, cause):
    assert cause in learner.run("choose-the-sizes", **controls)
    assert cause in learner.run("train-your-model")


@pytest.mark.parametrize(
    "change", ["steps=0", "steps=2.5", "steps=50_001", "lr=np.nan", "lr='fast'", "text=None"]
)
def test_an_impossible_setting_is_named(learner, change):
    assert f"ValueError: {change.partition('=')[0]} must be" in learner.train(change)


def test_the_count_of_parameters_is_the_models():
    for choices in (Choices(), Choices(d_model=48, layers=3, num_heads=6, merges=0)):
        p = estimate.fresh_weights(
            transformer, np.random.default_rng(0), 256 + choices.merges, choices
        )
        assert estimate.count_weights(choices) == transformer.count_parameters(p)


def test_the_largest_model_with_the_longest_curves_fits_in_a_file():
    choices = Choices(d_model=8, layers=32, merges=1024)  # the longest header
    p = estimate.fresh_weights(transformer, np.random.default_rng(0), 1280, choices)
    curves = {
        name: [(step, 1 / 3) for step in range(0, 50_000, every)]
        for name, every in [("a", 10), ("b", 50)]
    }
    data = Checkpoint(p, 4, 32, [("Ã" * 18, "Ã" * 18)] * 1024, p, p, 1, curves).to_bytes()
    overhead = len(data) - 12 * transformer.count_parameters(p)
    assert 12 * estimate.MAX_WEIGHTS + overhead < MAX_BYTES


def test_a_run_that_goes_on_from_any_checkpoint_ends_as_an_unbroken_one(learner):
    save_each_step = "own_model.training.SAVE_EVERY, own_model.estimate.SAVING_SHARE = 0, np.inf"
    learner.open(TEXT)
    start = f"{save_each_step}\nown_model.start(course, files, rng, {TINY}, steps=12)"
    learner.run("train-your-model", "own_model.start(course, files, rng)", start)
    unbroken = learner.saved()
    saves = [e["base64"] for e in learner.events if e.get("name") == "run-1.safetensors"]
    assert len(saves) == 13
    for step in (0, 7, 10):
        (learner.folder / "run-1.safetensors").write_bytes(base64.b64decode(saves[step]))
        said = learner.go_on()
        assert f"goes on from step {step} of 12" in said and "changed" not in said
        assert learner.saved() == unbroken


def test_new_runs_replace_none_and_are_compared_past_a_damaged_one(learner):
    learner.open(TEXT)
    learner.train()
    first = learner.saved()
    (learner.folder / "run-9.safetensors").write_bytes(first[:-5] + b"wrong")
    learner.open(TEXT.upper(), "other.txt")
    assert learner.train().startswith("run-10 has")
    assert learner.saved() == first

    said = learner.run("compare-your-runs")
    assert "run-9 is left out" in said and "different texts" in said
    [plot] = [event["plot"] for event in learner.events if event["type"] == "plot"]
    assert [line["name"] for line in plot["series"]] == ["run-1", "run-10"]
    (learner.folder / "run-10.safetensors").unlink()
    assert "run-1 has done all" in learner.go_on()


def test_going_on_says_what_has_become_of_the_text(learner):
    learner.open(TEXT)
    learner.train()
    (learner.folder / "mine.txt").rename(learner.folder / "moved.txt")
    assert "changed" not in learner.go_on("more=1")

    learner.open(TEXT.upper(), "moved.txt")
    assert "The text has changed" in learner.go_on("more=1")

    (learner.folder / "moved.txt").rename(learner.folder / "last.txt")
    learner.open(TEXT, "last.txt")
    before = learner.saved()
    assert "moved.txt, is not among your files" in learner.go_on("more=1")
    assert learner.saved() == before
    assert "from step 4 of 5" in learner.go_on("more=1, text='last.txt'")


def test_a_run_keeps_its_pasted_text_through_the_next_paste(learner):
    learner.paste(TEXT)
    learner.train()
    learner.paste(TEXT.upper())
    said = learner.go_on("more=1")
    assert "Step 3:" in said and "changed" not in said


def test_weights_that_come_with_nothing_else_can_go_on(learner):
    learner.open(TEXT)
    p = transformer.init_llama(np.random.default_rng(0), 256, 8, 1, 2, 1)
    (learner.folder / "bare.safetensors").write_bytes(
        Checkpoint(p, 2, 8, [], step=60_000).to_bytes()
    )
    assert "no held-out losses" in learner.run("compare-your-runs")
    assert "not among your files" in learner.go_on("more=1")
    assert "Held-out loss per byte" in learner.go_on("more=1, text='mine.txt'")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_run_that_blows_up_says_so_and_keeps_its_last_good_weights(learner):
    learner.open(TEXT)
    assert "Training broke down" in learner.train("steps=100, lr=10, weight_decay=100")
    assert Checkpoint.from_bytes(learner.saved()).step < 100


def test_training_takes_what_the_cells_above_show_though_none_of_them_has_run(learner):
    old = {"version": 1, "choices": {"text": "gone.txt", "d_model": 256}}
    (learner.folder / "own-model-choices.json").write_text(json.dumps(old))
    learner.controls = {
        "choose-a-text": {"Or paste a text": TEXT},
        "learn-a-tokenizer": {"Merges": "0"},
        "choose-the-sizes": {"Features, D": "16", "Blocks": "1", "Context, T": "16"},
    }
    said = learner.run("train-your-model", "files, rng)", "files, rng, steps=1)")
    assert "It trains on what you pasted." in said
    run = Checkpoint.from_bytes(learner.saved())
    assert (run.p["table"].shape, len(run.p["blocks"]), run.context) == ((256, 16), 1, 16)
    assert run.settings["text_sha256"] == corpus.digest(TEXT)


def test_training_follows_edits_to_those_cells_and_ignores_what_is_only_printed(learner):
    learner.paste(TEXT)
    added = {
        "choose-a-text": "text = text.upper()\nfor name in ['a.txt']:\n    print(name)",
        "learn-a-tokenizer": "own_model.choose(files, merges=2)",
        "choose-the-sizes": "own_model.choose(files, d_model=8, batch=3)",
    }
    learner.code = {cell: f"{CELLS[cell].code}\n{line}" for cell, line in added.items()}
    said = learner.run("train-your-model", "files, rng)", "files, rng, steps=1)")
    assert "It trains on what you pasted, as your code changes it." in said
    run = Checkpoint.from_bytes(learner.saved())
    assert (run.p["table"].shape, run.settings["recipe"]["batch"]) == ((258, 8), 3)
    assert run.settings["text_sha256"] == corpus.digest(TEXT.upper())


def test_the_cells_that_choose_leave_no_file(learner):
    learner.paste(TEXT)
    learner.run("learn-a-tokenizer", Merges="0")
    learner.run("choose-the-sizes", "seconds = own", "exit()\nseconds = own", Blocks="1")
    assert list(learner.folder.iterdir()) == []


def test_a_deleted_runs_name_never_comes_back_and_no_zip_is_replaced(learner):
    learner.open(TEXT)
    learner.train()
    assert "run-1.zip has" in learner.run("take-it-home")
    first = (learner.folder / "run-1.zip").read_bytes()
    learner.go_on("more=1")
    assert "run-1-2.zip has the weights of step 3" in learner.run("take-it-home")
    assert (learner.folder / "run-1.zip").read_bytes() == first
    for file in learner.folder.glob("run-1*"):
        file.unlink()
    assert learner.train().startswith("run-2 has")


def test_the_latest_run_is_the_one_that_was_trained_last(learner):
    learner.open(TEXT)
    learner.train()
    learner.train()
    assert "run-2 has done" in learner.go_on()
    learner.run("go-on-training", "name, more=0", "'run-1', more=1")
    assert "run-1 has done all its 3" in learner.go_on()


def test_the_limit_on_passes_shortens_a_run_on_a_short_text(learner):
    learner.open(TEXT)
    said = learner.train("steps=500, passes=10")
    assert "because of the limit on passes" in said
    passes = float(re.search(r"Passes over the training text, by step \d+: (.*)", said)[1])
    assert passes == pytest.approx(10, abs=0.1)
    assert "limit on passes" not in learner.train("steps=2, passes=1")


@pytest.mark.slow
def test_a_run_on_too_little_text_is_told_that_it_has_overfitted(learner):
    letters = np.random.default_rng(0).choice(list("etaoin "), 2100)  # can only be learned by heart
    learner.open("".join(letters))
    sizes = "merges=32, d_model=48, layers=1, context=16, steps=400, passes=1000"
    assert "It has overfitted" in learner.run(
        "train-your-model", "files, rng)", f"files, rng, {sizes}, lr=0.01, weight_decay=0)"
    )


@pytest.mark.slow
@pytest.mark.sweep
@pytest.mark.parametrize(("size", "beats"), [(10_000, False), (50_000, True), (200_000, True)])
def test_the_defaults_do_on_real_prose_what_the_lesson_says(learner, size, beats):
    pages = sorted((ROOT / "docs/lessons").glob("*.md"))
    learner.open("".join(page.read_text("utf-8") for page in pages)[:size])
    said = learner.run("train-your-model")
    run = Checkpoint.from_bytes(learner.saved())
    share = run.curves["held-out"][-1][1] / run.settings["bigram"]
    assert share < 0.85 if beats else share > 1
    assert ("longer text" in said) != beats
