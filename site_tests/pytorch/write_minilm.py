"""python -m site_tests.pytorch.write_minilm: store what Hugging Face's MiniLM and tokenizer give."""

import functools
import json
from itertools import groupby

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from addnorm.paths import LESSONS_PY
from lessons_py.models.minilm.model import MODEL
from site_tests.support.texts import FIXTURE, TEXTS

REPOSITORY, REVISION = MODEL.repository, MODEL.revision
PRETRAINED = LESSONS_PY / "models/minilm"
SURROGATES = range(0xD800, 0xE000)  # halves of a character, which the original refuses
LESSON_SENTENCES = [
    "The cat sat on the mat.",
    "Attention is all you need.",
    "Où est la gare ?",
    "A residual connection adds a sublayer's input to its output.",
]


@functools.cache
def tokenizer():
    return AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)


@functools.cache
def model():
    return AutoModel.from_pretrained(REPOSITORY, revision=REVISION, attn_implementation="eager")


def ids_of(text):
    return tokenizer()(text, truncation=True, max_length=256)["input_ids"]


@torch.no_grad()
def vectors_of(texts):
    """Each text alone, so that there is no padding and no mask to get wrong."""
    means = [model()(torch.tensor([ids_of(text)])).last_hidden_state[0].mean(0) for text in texts]
    return torch.nn.functional.normalize(torch.stack(means)).numpy()


def character_classes():
    """Ask the tokenizer what it does with each code point."""
    backend = tokenizer().backend_tokenizer
    classes = {"dropped": [], "alone": []}
    for point in range(0x110000):
        if point in SURROGATES or not (normal := backend.normalizer.normalize_str(chr(point))):
            classes["dropped"].append(point)
        elif len(backend.pre_tokenizer.pre_tokenize_str(f"a{normal}a")) == 3:
            classes["alone"].append(point)
    return "".join(f"{name}: {' '.join(_ranges(points))}\n" for name, points in classes.items())


def _ranges(points):
    for _, run in groupby(enumerate(points), lambda pair: pair[1] - pair[0]):
        (_, first), *rest = run
        yield f"{first:x}-{rest[-1][1]:x}" if rest else f"{first:x}"


def main():
    ids = json.dumps({name: ids_of(text) for name, text in TEXTS.items()})
    np.savez_compressed(FIXTURE, ids=ids, vectors=vectors_of(TEXTS.values()).astype(np.float16))
    lines = [
        f"{text}\t{' '.join(f'{value:.6f}' for value in vector)}\n"
        for text, vector in zip(LESSON_SENTENCES, vectors_of(LESSON_SENTENCES), strict=True)
    ]
    (PRETRAINED / "from_pytorch.txt").write_text("".join(lines), "utf-8")
    (PRETRAINED / "character_classes.txt").write_text(character_classes(), "utf-8")


if __name__ == "__main__":
    main()
