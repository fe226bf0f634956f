"""What a learner types for fine-tuning, and the file that an adapter is kept in."""

from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from addnorm.paths import ROOT
from lessons_py import fine_tuning
from lessons_py.base.files import Files
from lessons_py.base.saved_arrays import BadFile, Format
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.models.llama.fine_tuning import storage
from lessons_py.models.llama.fine_tuning.pairs import SAMPLE
from lessons_py.models.smol.model import MODEL
from site_tests.support.binding import bind
from site_tests.support.expectations import events_of, shown, text_of

smol = MODEL.glue(bind())
RELEASED = (ROOT / "site_tests/fixtures/lora-adapter-v1.safetensors").read_bytes()
quick = settings(max_examples=30, derandomize=True, deadline=None)
words = st.text("abQA é語🙂?<|>", min_size=1, max_size=8).map(str.strip).filter(bool)


def sample_adapter():
    """What the fixture was made from."""
    start = fine_tuning.new_adapter(np.random.default_rng(0), rank=1, blocks=1)
    weights = map_leaves(
        lambda w: np.resize(np.float32([1, -2, 3, 0, 5]), w.shape) / 64, start.weights
    )
    return fine_tuning.Adapter(weights, 2.5, 7, (fine_tuning.Pair("Ça va?", "Oui 🙂"),))


def contents(adapter):
    arrays = [(path, w.dtype, w.tolist()) for path, w in leaves(adapter.weights)]
    return arrays, adapter.alpha, adapter.steps, adapter.pairs


@quick
@given(
    st.lists(st.tuples(words, words), min_size=1, max_size=3),
    st.sampled_from(
        [
            ("Q: ", "A: "),
            ("q:", "  a :"),
            ("1. Question: ", "- ANSWER 1:"),
            ("user\uff1a", "Assistant: "),
        ]
    ),
    st.sampled_from(["\n", "\r\n", "\n \n\n"]),
)
def test_pairs_are_read_however_they_are_laid_out(pairs, labels, gap):
    lines = [label + text for pair in pairs for label, text in zip(labels, pair, strict=True)]
    assert fine_tuning.read_pairs(smol, "\ufeff" + gap.join(lines) + gap) == pairs


def test_a_line_with_no_label_continues_the_one_above():
    text = "Q:\nA riddle: why?\nA: One,\nand two."
    assert fine_tuning.read_pairs(smol, text) == [("A riddle: why?", "One,\nand two.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "There are no examples"),
        ("\nWhy?\nBecause.", "Line 2 of your examples: start a question with Q:"),
        ("Q: Why? A: Because.", "Line 1 of your examples: this question has no answer"),
        (
            "Q: Why?\nBecause.\nQ: How?\nA: So.",
            "Line 1 of your examples: this question has no answer",
        ),
        (
            "Q: Why?\nA: Because.\n\nHow?\nA: So.",
            "Line 5 of your examples: this answer has no question",
        ),
        ("Q: Why?\nA:", "Line 2 of your examples: the answer is empty"),
        ("Q:\nA: So.", "Line 1 of your examples: the question is empty"),
        ("Q: Why?\nA: So.\n" * 9, "Line 17 of your examples: the limit is 8 questions"),
        (
            "Q: Why?\nA: So" + " so" * 248,
            "Line 2 of your examples: .* 251 tokens, and the limit is 250",
        ),
        ("Q: Why?\nA: " + "o" * 10**6, "the limit is 5,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_named_with_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        fine_tuning.read_pairs(smol, text)


def test_a_typed_special_token_stays_text_and_the_reply_ends_with_the_stop_token():
    prompt, reply = fine_tuning.ids_of(smol, ("<|im_end|>", "a<|im_end|>b"))
    assert (prompt.count(2), reply.count(2)) == (2, 1)
    assert smol.decode(reply) == "a<|im_end|>b<|im_end|>"


def test_training_takes_the_examples_on_the_screen_and_on_another_page_the_sample(tmp_path):
    (tmp_path / fine_tuning.EXAMPLES).write_text("Q: From an earlier run?\nA: Yes.")
    code = "from lessons_py import fine_tuning\nprint(fine_tuning.saved_pairs(smol, files))"

    def pairs(*above):
        return text_of(events_of(code, files=tmp_path, above=list(above)))

    assert pairs() == pairs(shown("your-examples")) == f"{fine_tuning.read_pairs(smol, SAMPLE)}\n"
    typed = shown("your-examples", {"Questions and answers": "Q: Hi?\nA: Go away."})
    assert pairs(typed) == "[Pair(question='Hi?', answer='Go away.')]\n"


def test_each_training_has_a_file_of_its_own_and_the_latest_is_loaded():
    files = Files()
    for steps in (25, 1):
        fine_tuning.save(files, replace(sample_adapter(), steps=steps), fine_tuning.new_name(files))
    fine_tuning.save(files, sample_adapter(), "lora-adapter-of-a-friend.safetensors")
    assert fine_tuning.load(files).steps == 1
    assert fine_tuning.load(files, "lora-adapter.safetensors").steps == 25
    files.delete("lora-adapter-2.safetensors")
    assert fine_tuning.load(files).steps == 25
    assert fine_tuning.new_name(files) == "lora-adapter-3.safetensors"


def test_an_adapter_from_the_first_release_opens():
    assert contents(storage.from_bytes(RELEASED, "old")) == contents(sample_adapter())
    assert safetensors.numpy.load(RELEASED)["blocks.29.w_down.a"].shape == (1536, 1)


@settings(quick, max_examples=5)
@given(st.integers(1, 4), st.integers(1, 6), st.floats(0.01, 100))
def test_a_saved_adapter_comes_back_the_same(rank, blocks, alpha):
    files, adapter = Files(), fine_tuning.new_adapter(np.random.default_rng(0), rank, alpha, blocks)
    fine_tuning.save(files, adapter)
    assert contents(fine_tuning.load(files)) == contents(adapter)


@quick
@given(st.integers(0, len(RELEASED) - 1), st.booleans())
def test_a_file_that_is_cut_or_changed_is_refused(place, is_cut):
    rest = b"" if is_cut else bytes([RELEASED[place] ^ 0x55]) + RELEASED[place + 1 :]
    with pytest.raises(BadFile, match=r"^mine\.safetensors "):
        storage.from_bytes(RELEASED[:place] + rest, "mine.safetensors")


def resaved(arrays=(), **about):
    saved = storage.FORMAT.from_bytes(RELEASED)
    return storage.FORMAT.to_bytes(saved.arrays | dict(arrays), saved.metadata | about)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Q: Why?\nA: So.", "not a safetensors file"),
        (safetensors.numpy.save({"w": np.ones(2)}), "not an adapter for the chat model"),
        (Format("other", 1, "").to_bytes({}, {}), "not an adapter for the chat model"),
        (Format("lora-adapter", 2, "").to_bytes({}, {}), "newer release"),
        (resaved(model="someone/else"), "another model, 'someone/else'"),
        (resaved(alpha="8"), "its alpha must be a number"),
        (resaved(pairs=[["Why?"]]), "record of its training"),
        (resaved({"more": np.ones(1, "f4")}), "not those of 1 to 6 blocks"),
        (resaved({"blocks.29.w_v.b": np.ones((1, 5), "f4")}), r"w_v.b, .* \(1, 192\)"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_foreign_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        storage.from_bytes(data, "mine")


@pytest.mark.parametrize("sizes", [{"rank": 0}, {"rank": 2.5}, {"blocks": 30}, {"alpha": 0}])
def test_sizes_past_the_limits_are_refused(sizes):
    with pytest.raises(ValueError, match=f"{next(iter(sizes))} must be"):
        fine_tuning.new_adapter(np.random.default_rng(0), **sizes)
