"""Load and save this folder's model, and write text with it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lessons_py.transformer as course
from lessons_py.base.saved_arrays import BadFile
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.tokenizer import Tokenizer
from lessons_py.training.own_model.trainer import logits_of
from lessons_py.training.take_home.weight_files import MODEL, OPTIMIZER, join, split

FOLDER = Path(__file__).parent


def load(with_optimizer: bool = False) -> tuple[Checkpoint, Tokenizer]:
    """The weights are the checkpoint's `p`. A BadFile says why they cannot be used."""
    model, optimizer = FOLDER / MODEL, FOLDER / OPTIMIZER
    if not model.is_file():
        raise BadFile(f"{model} is missing. Unzip the whole project into one folder.")
    means = optimizer.read_bytes() if with_optimizer and optimizer.is_file() else None
    run = join(model.read_bytes(), means)
    return run, Tokenizer(run.merges, course.bpe)


def save(run: Checkpoint) -> None:
    for name, content in split(run).items():
        replace_file(FOLDER / name, content)


def replace_file(path: Path, content: bytes) -> None:
    """It is written under another name first, so that a crash cannot leave half of a file."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f"{path.name}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def next_logits(run: Checkpoint, ids: np.ndarray) -> np.ndarray:
    """(V,). The model reads only as many of the last tokens as a training window had."""
    return logits_of(course, run.p, run.num_heads, ids[-run.context :])[-1]


def write(
    run: Checkpoint, ids: np.ndarray, count: int, temperature: float, rng: np.random.Generator
) -> Iterator[int]:
    """Yield `count` tokens that go on from `ids`. A temperature of 0 takes the likeliest."""
    for _ in range(count):
        logits = next_logits(run, ids)
        if temperature == 0:
            token = int(logits.argmax())
        else:
            token = course.draw_token(course.sampling_probabilities(logits, temperature), rng)
        ids = np.append(ids[-run.context :], token)
        yield int(token)
