"""A run's file gives back what was saved, and a damaged one is refused with its cause."""

import json

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.base import saved_arrays
from lessons_py.base.saved_arrays import BadFile, Format
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.training.own_model.checkpoint import FORMAT, TABLE, Checkpoint, is_run
from lessons_py.transformer import init_llama

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
KEYS = "model.layers.1.self_attn.k_proj.weight"


def small_run(heads=2, groups=1, blocks=2):
    rng = np.random.default_rng(0)
    p = init_llama(rng, 258, 2 * heads, blocks, heads, groups, 3)
    m, v = (map_leaves(lambda w: rng.random(w.shape, np.float32), p) for _ in range(2))
    curves = {"training": [(1, 5.5), (7, 4.25)]}
    return Checkpoint(p, heads, 8, [("t", "h"), ("th", "e")], m, v, 7, curves, {"text": "é"})


DATA = small_run().to_bytes()


def contents(run):
    return [(path, np.asarray(leaf).tolist()) for path, leaf in leaves(vars(run))]


def with_header(change):
    length = int.from_bytes(DATA[:8], "little")
    header = json.loads(DATA[8 : 8 + length])
    change(header)
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + DATA[8 + length :]


def resealed(arrays=(), **metadata):
    """The file with other contents and a checksum that fits them. None takes an array out."""
    old = FORMAT.from_bytes(DATA)
    kept = {name: x for name, x in (old.arrays | dict(arrays)).items() if x is not None}
    return FORMAT.to_bytes(kept, old.metadata | metadata)


@pytest.mark.parametrize("sizes", [(1, 1, 1), (4, 2, 3), (3, 3, 11)])
def test_a_run_comes_back_as_it_was_saved(sizes):
    run = small_run(*sizes)
    assert contents(Checkpoint.from_bytes(run.to_bytes())) == contents(run)


def test_a_run_may_lack_adams_means():
    run = small_run()
    run.m = run.v = None
    assert contents(Checkpoint.from_bytes(run.to_bytes())) == contents(run)


def test_the_safetensors_library_reads_a_run_and_writes_one_that_opens(tmp_path):
    (path := tmp_path / "run.safetensors").write_bytes(DATA)
    with safetensors.safe_open(path, "np") as file:
        rewritten = safetensors.numpy.save(safetensors.numpy.load(DATA), file.metadata())
    assert contents(Checkpoint.from_bytes(rewritten)) == contents(small_run())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Once upon a time", "is not a safetensors file"),
        (DATA[:100], "cut short"),
        (DATA[:-1], "cut short"),
        (DATA + b"\0", "goes on after"),
        (DATA[:-1] + bytes([DATA[-1] ^ 1]), "checksum"),
        ((2**60).to_bytes(8, "little") + DATA[8:], "header claims"),
        ((10**5).to_bytes(8, "little") + b'{"a":' + b"[" * 10**5, "header cannot be read"),
        (safetensors.numpy.save({"x": np.ones(2)}), "a program other than this course"),
        (Format("adapter", 1, "").to_bytes({}, {}), "another part of this course"),
        (Format("run", 2, "").to_bytes({}, {}), "version 2 .* newer release"),
        (with_header(lambda h: h[TABLE].update(shape=[2**30, 2**30])), "describe an array"),
        (with_header(lambda h: h[TABLE].update(shape=[4, 258])), "checksum"),
        (with_header(lambda h: h.update(again=h[TABLE])), "overlap"),
        (resealed({KEYS: None}), f"it has no {KEYS}"),
        (resealed({"extra": np.ones(1, "f4")}), "no part of a Llama"),
        (resealed({KEYS: np.ones((4, 2), "f4")}), r"\(4, 2\), and should have \(2, 4\)"),
        (resealed({KEYS: np.ones((2, 4), "f2")}), "holds float16"),
        (resealed({TABLE: np.ones(4, "f4")}), "should be a matrix"),
        (resealed({f"adam.v.{KEYS}": -np.ones((2, 4), "f4")}), "below 0"),
        (resealed(num_heads=4), "4 heads do not fit"),
        (resealed(merges=[]), "258 tokens, for 256 bytes and 0 merges"),
        (resealed(merges=[["t", "h"], ["é中", "e"]]), "list of merges"),
        (resealed(context=10**6), "context length"),
        (resealed(curves={"a": [[1, "2"]]}), "record of losses"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(data, cause):
    with pytest.raises(BadFile, match=f"^mine .*{cause}"):
        Checkpoint.from_bytes(data, "mine")


def test_nan_is_neither_saved_nor_read(monkeypatch):
    run = small_run()
    run.p["table"][3, 1] = np.nan
    with pytest.raises(BadFile, match="nothing was saved"):
        run.to_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(saved_arrays, "_not_finite", lambda arrays: None)
        data = run.to_bytes()
    with pytest.raises(BadFile, match=f"{TABLE} holds NaN"):
        Checkpoint.from_bytes(data)


def test_an_infinite_loss_is_not_saved():
    run = small_run()
    run.curves["training"].append((8, np.inf))
    with pytest.raises(BadFile, match="nothing was saved"):
        run.to_bytes()


def test_a_run_is_told_from_other_files():
    others = [b"", b"text", Format("adapter", 1, "").to_bytes({}, {})]
    assert [is_run(each) for each in (DATA, *others)] == [True, False, False, False]


@QUICK
@given(st.integers(0, 9000) | st.integers(0, len(DATA) - 1), st.integers(1, 255))
def test_a_changed_byte_is_refused_or_changes_nothing(place, flip):
    data = bytearray(DATA)
    data[place] ^= flip
    try:
        run = Checkpoint.from_bytes(bytes(data))
    except BadFile:
        return
    assert contents(run) == contents(small_run())
