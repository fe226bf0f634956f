"""Run a trained Llama, in the page and in the take-home project: its logits, and the text it writes."""

import codecs
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from lessons_py.training.decoding import Sampler, generate_tokens
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.tokenizer import Tokenizer
from lessons_py.transformer.aliases import Array, Weights


def logits_of(course: Any, p: Weights, num_heads: int, inputs: Array) -> Array:
    """(..., T, V), for windows that are each read from their start."""
    caches = course.init_caches(p["blocks"], num_heads, inputs.shape[:-1])
    return course.llama(inputs, caches, p, num_heads)[0]


def next_logits(course: Any, run: Checkpoint, ids: Sequence[int] | Array) -> Array:
    """(V,). It reads only the last `context` tokens, since it was never trained on more."""
    return logits_of(course, run.p, run.num_heads, np.array(ids[-run.context :]))[-1]


def first_logits(course: Any, run: Checkpoint, prompt: str) -> str:
    """The logits of the ids 0 to 4, by which a learner sees that two copies are the same model."""
    ids = Tokenizer(run.merges, course.bpe).encode(prompt or "\n")
    return " ".join(f"{logit:.4f}" for logit in next_logits(course, run, ids)[:5])


def generate_text(
    course: Any, run: Checkpoint, prompt: str, tokens: int, sampler: Sampler
) -> Iterator[str]:
    """The characters that each new token completes. With no prompt, the model starts a new line."""
    tokenizer = Tokenizer(run.merges, course.bpe)
    characters = codecs.getincrementaldecoder("utf-8")("replace")  # one may span several tokens
    model, ids = partial(next_logits, course, run), tokenizer.encode(prompt or "\n")
    for draw in islice(generate_tokens(course, model, ids, sampler), tokens):
        yield characters.decode(tokenizer.to_bytes([draw.id]))
