"""The same work here and in wllama, ONNX Runtime and jax-js, each at its fastest settings."""

import json
import shutil

import numpy as np
from huggingface_hub import hf_hub_download

from addnorm.build.models import download
from addnorm.paths import ROOT
from lessons_py.base.trees import map_leaves
from lessons_py.course.binding import link
from lessons_py.models.smol.model import MODEL as SMOL
from lessons_py.models.whisper.speech_model import Whisper
from lessons_py.transformer import positional_encoding
from site_tests.bench.chat import CELL, LONG, PAGE, SHORT, STEPS, figures
from site_tests.bench.gguf_file import write_gguf
from site_tests.bench.peer_sites import Peer, both_of_ours, both_of_theirs, medians, site_of
from site_tests.bench.real_models import CELLS, sample_of_speech
from site_tests.bench.sites import WORKLOADS
from site_tests.in_page.peer_workloads import some_of
from site_tests.in_page.workloads import training_inputs

OUR_SIDE = WORKLOADS + (ROOT / "site_tests/in_page/peer_workloads.py").read_text("utf-8")
# Q4_0 is slower than Q8_0, and a KV cache of float16 is slower than one of float32.
WLLAMA = {
    "model": "model.gguf",
    "options": {"flash_attn": True, "cache_type_k": "f32", "cache_type_v": "f32"},
}
# The repository, its revision, and the file. Those in float32 are slower, and no option of a
# session is faster than its default.
ONNX_FILES = {
    "minilm": (
        "Xenova/all-MiniLM-L6-v2",
        "751bff37182d3f1213fa05d7196b954e230abad9",
        "onnx/model_quantized.onnx",
    ),
    "whisper": (
        "Xenova/whisper-tiny",
        "5332fcc35e32a33b86612b9a57a89be7906102b1",
        "onnx/encoder_model_quantized.onnx",
    ),
}
PLAIN = "The days of the week are Monday, Tuesday,"  # what follows is no near tie
TURN_SECONDS = 0.5
# As `mean_seconds` of peer_workloads.py.
MEAN_SECONDS = """async (seconds) => {
  await work();
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < seconds * 1000; calls++) await work();
  return (performance.now() - start) / 1000 / calls;
}"""


def _rows(row, name, target, times):
    ours, ours_alone, theirs, theirs_alone = times
    slower = f"; its threads are slower, at {theirs * 1e3:.4g} ms" if theirs > theirs_alone else ""
    row(name, ours, min(theirs, theirs_alone), note=f"target: {target}×{slower}")
    row("  both on one thread", ours_alone, theirs_alone)


def _compare(bench, where, work, folder, settings):
    """The times of our `work` and the page's, then some of our output, and all of the peer's."""

    def seconds(site):
        if isinstance(site, Peer):
            return site.page.evaluate(MEAN_SECONDS, TURN_SECONDS)
        return site.numbers(f"{OUR_SIDE}\nprint(mean_seconds({work}, {TURN_SECONDS}))")[0]

    with both_of_ours(bench, *where) as ours, both_of_theirs(bench, folder, settings) as theirs:
        expected = ours[0].numbers(f"{OUR_SIDE}\nprint(*some_of({work}()))")
        output = theirs[0].page.evaluate("async () => JSON.stringify([...await work()])")
        return medians(seconds, ours + theirs), expected, some_of(np.array(json.loads(output)))


def wllama(bench, row):
    """Its times are llama.cpp's own, which leave out the way to the page and back."""

    def complete(site, prompt, steps):
        return site.page.evaluate("(args) => complete(...args)", [prompt, steps + 1])

    def seconds(site, prompt, steps):
        """For a token read, and for one written."""
        if not isinstance(site, Peer):
            return figures(site, f"read_and_write(smol, {prompt!r}, {steps})")
        timings = complete(site, prompt, steps)["timings"]
        assert timings["cache_n"] == 0
        return [timings[f"{of}_per_token_ms"] / 1e3 for of in ("prompt", "predicted")]

    with site_of("wllama") as folder:
        write_gguf(download(SMOL), folder / WLLAMA["model"])
        with (
            both_of_ours(bench, PAGE, CELL) as ours,
            both_of_theirs(bench, folder, WLLAMA) as theirs,
        ):
            text = ours[0].run(f"print(smol.decode(smol.generate(smol.encode({PLAIN!r}), 6)))")
            their_text = complete(theirs[0], PLAIN, 5)["choices"][0]["text"]
            assert their_text.strip() == text.strip(), (their_text, text)
            writing = medians(lambda site: seconds(site, SHORT, STEPS)[1], ours + theirs)
            reading = medians(lambda site: seconds(site, LONG, 1)[0], ours + theirs)
    _rows(row, "Writing a token (stock: wllama)", 2.5, writing)
    _rows(row, "Reading a token of a prompt (stock: wllama)", 6.5, reading)


def _against_onnx(bench, model, work, inputs):
    repository, revision, file = ONNX_FILES[model]
    tensors = {
        name: {"type": str(array.dtype), "values": array.ravel().tolist(), "shape": array.shape}
        for name, array in inputs.items()
    }
    settings = {"model": "model.onnx", "inputs": tensors}
    with site_of("onnx") as folder:
        shutil.copy(hf_hub_download(repository, file, revision=revision), folder / "model.onnx")
        times, ours, theirs = _compare(bench, CELLS[model], work, folder, settings)
    # Whisper's 8-bit file correlates with its own float32 one by only 0.93.
    assert (agreement := np.corrcoef(ours, theirs)[0, 1]) > 0.9, agreement
    return times


def onnx_minilm(bench, row):
    ids = np.random.default_rng(0).integers(2000, 8000, (8, 32))
    ids[:, 0], ids[:, -1] = 101, 102  # [CLS] and [SEP]
    inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    times = _against_onnx(bench, "minilm", f"minilm_encoder(minilm, {ids.tolist()})", inputs)
    _rows(row, "MiniLM, 8 texts of 32 tokens (stock: ONNX Runtime)", 1, times)


def onnx_whisper(bench, row):
    spectrogram = Whisper(link()).spectrogram(sample_of_speech(30))
    inputs = {"input_features": spectrogram.T[None].astype(np.float32)}
    times = _against_onnx(bench, "whisper", "whisper_encoder(whisper)", inputs)
    _rows(row, "Whisper's encoder, 30 s (stock: ONNX Runtime)", 1.1, times)


def jax(bench, row):
    p, ids = training_inputs()
    positions = positional_encoding(ids.shape[1], p["table"].shape[1])
    settings = map_leaves(np.ndarray.tolist, {"weights": p, "ids": ids, "positions": positions})
    with site_of("jax") as folder:
        times, ours, theirs = _compare(bench, (), "training_step(value_and_grad)", folder, settings)
    np.testing.assert_allclose(theirs, ours, atol=1e-4)  # the loss, and the table's gradient
    _rows(row, "A training step (stock: jax-js)", 1.5, times)
