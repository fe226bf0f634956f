"""all-MiniLM-L6-v2, run by the course's functions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import copy_tree
from lessons_py.course.registry import Function
from lessons_py.models.minilm.weights import D_MODEL, MAX_TOKENS, NUM_HEADS, Unpacked, load_model
from lessons_py.transformer.aliases import Array, Weights

MAX_LINES = 500
TOKENS_A_BATCH = 256  # padding included; it bounds the memory and the time between reports
PADDING = -1  # not the id of [PAD], which is a real token if a text spells it out
# A line is a sentence, a tab, and its vector. site_tests/pytorch/write_minilm.py writes them.
FROM_PYTORCH = Path(__file__).with_name("from_pytorch.txt")


class MiniLM:
    """A pretrained sentence encoder. Try minilm.embed(["some text", "some more"])."""

    def __init__(self, course: SimpleNamespace) -> None:
        self.course = course

    @cached_property
    def _loaded(self) -> Unpacked:
        return load_model()

    @property
    def blocks(self) -> list[Weights]:
        """The six blocks' weights, as `encoder` takes them. The arrays are read-only."""
        return copy_tree(self._loaded.blocks)

    def tokens(self, text: str) -> list[str]:
        """The tokens of a text, from [CLS] to [SEP]. There are at most 256."""
        return _tokenize([text])[0]

    def ids(self, tokens: Sequence[str]) -> Array:
        """Each token's place in the vocabulary."""
        if isinstance(tokens, str):
            raise TypeError("ids takes tokens, as in minilm.ids(minilm.tokens(text))")
        return np.array(self._loaded.tokenizer.ids(tokens), np.int32)

    def inputs(self, ids: Array) -> Array:
        """What the first block reads: (..., T) ids -> (..., T, 384)."""
        model = self._loaded
        x = model.rows(ids) + model.arrays["positions"][: ids.shape[-1]]
        return self.course.layer_norm(x, model.arrays["gamma"], model.arrays["beta"])

    def embed(self, texts: Iterable[str], block: Function | None = None) -> Array:
        """A vector of length 1 for each of up to 500 texts: (n, 384).

        `block`, if given, runs in the place of encoder_block and takes the same arguments.
        """
        if isinstance(texts, str | bytes):
            raise TypeError('embed takes a list of texts, as in minilm.embed(["some text"])')
        lines = list(islice(texts, MAX_LINES + 1))
        if len(lines) > MAX_LINES:
            raise ValueError(f"embed takes at most {MAX_LINES} lines at once. Give it fewer.")
        ids = [self.ids(tokens) for tokens in _tokenize(lines)]
        vectors = np.empty((len(ids), D_MODEL), np.float32)
        done = 0
        for batch in _batches([len(row) for row in ids]):
            events.progress(done, len(ids), "Embedding")
            vectors[batch] = self._encode(_padded([ids[i] for i in batch]), block)
            done += len(batch)
        return vectors

    @staticmethod
    def pytorch_vectors() -> tuple[list[str], Array]:
        """A few sentences, and the (n, 384) vectors that PyTorch gives them at full precision."""
        rows = [line.split("\t") for line in FROM_PYTORCH.read_text("utf-8").splitlines()]
        return [text for text, _ in rows], np.array([vector.split() for _, vector in rows], float)

    def _encode(self, ids: Array, block: Function | None) -> Array:
        course = self.course
        x, mask = self.inputs(ids), course.padding_mask(ids, PADDING)
        if block is None:
            x = course.encoder(x, copy_tree(self._loaded.in_8_bits), NUM_HEADS, mask, course.gelu)
        else:  # not through `encoder`: a learner's need not call encoder_block
            for p in self.blocks:
                x = block(x, p, NUM_HEADS, mask, course.gelu)
        pooled = course.mean_pool(x, ids != PADDING).astype(np.float64)  # its squares may be huge
        return pooled / np.linalg.norm(pooled, axis=-1, keepdims=True)


def _tokenize(texts: Sequence[str]) -> list[list[str]]:
    tokenizer, room = load_model().tokenizer, MAX_TOKENS - 2
    rows, cut = [], []
    for number, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise TypeError(f"Text {number} is {type(text).__name__}, and must be str.")
        pieces = list(islice(tokenizer.split(text), room + 1))
        rows.append(["[CLS]", *pieces[:room], "[SEP]"])
        if len(pieces) > room:
            cut.append(number)
    if cut:
        others = f" and {len(cut) - 1} more were" if cut[1:] else " was"
        notice = (
            f"Text {cut[0]}{others} truncated: the model takes at most {MAX_TOKENS} tokens of each."
        )
        events.emit("notice", text=notice)
    return rows


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indices in groups of similar length, so that little time goes on padding."""
    waiting = sorted(range(len(lengths)), key=lambda i: -lengths[i])
    while waiting:
        count = TOKENS_A_BATCH // lengths[waiting[0]]
        yield waiting[:count]
        waiting = waiting[count:]


def _padded(rows: Sequence[Array]) -> Array:
    ids = np.full((len(rows), max(map(len, rows))), PADDING, np.int32)
    for padded, row in zip(ids, rows, strict=True):
        padded[: len(row)] = row
    return ids
