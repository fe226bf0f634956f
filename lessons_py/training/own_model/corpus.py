"""A text made ready for training: split in two, and turned into ids."""

from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

import numpy as np

from lessons_py.base import events
from lessons_py.training.own_model.baseline import bigram_loss
from lessons_py.training.own_model.tokenizer import Pair, Tokenizer, learn_merges
from lessons_py.training.own_model.trainer import split_text
from lessons_py.transformer.aliases import Array


@dataclass
class Corpus:
    tokenizer: Tokenizer
    training: Array  # ids
    held_out: Array

    def tokens_per_byte(self, ids: Array) -> float:
        """What turns a mean loss on these ids into a loss per byte. The first id is no target."""
        sizes = np.array([len(piece) for piece in self.tokenizer.pieces])
        return (len(ids) - 1) / int(sizes[ids[1:]].sum())

    def bigram_loss(self) -> float:
        """Per token."""
        return bigram_loss(self.training, self.held_out, len(self.tokenizer))

    def labels(self, ids: Array) -> list[str]:
        """Each token's text. A byte that is not a whole character is shown like \\xe4."""
        return [self.tokenizer.to_bytes([each]).decode(errors="backslashreplace") for each in ids]


def prepare(course: SimpleNamespace, text: str, merges: int | list[Pair]) -> Corpus:
    """`merges` is how many to learn, from the training text alone, or those of an earlier run."""
    training, held_out = split_text(text)
    if isinstance(merges, int):
        learning = partial(events.progress, label="Learning merges")
        merges = learn_merges(training, merges, course.learn_merge, learning)
    tokenizer = Tokenizer(merges, course.bpe)
    ids = tokenizer.encode(training, partial(events.progress, label="Cutting the text into tokens"))
    return Corpus(tokenizer, ids, tokenizer.encode(held_out))
