"""Pretraining a Llama on one long text, in the page and in the take-home project.

`course` has the course's functions as attributes.
"""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.own_model.baseline import bigram_loss
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.corpus import Corpus, digest
from lessons_py.training.own_model.inference import logits_of
from lessons_py.training.steps import Diverged, training_steps
from lessons_py.transformer.aliases import Array, Weights

WARMUP = 30  # steps


@dataclass(frozen=True)
class Recipe:
    """How to train."""

    steps: int = 1000
    batch: int = 12  # B: the windows in one step
    context: int = 32  # T: the tokens in one window
    lr: float = 0.004
    weight_decay: float = 0.5
    clip: float = 1.0  # gradient clipping: the largest norm that the gradient may have
    seed: int = 0

    def schedule(self, step: int) -> float:
        """The learning rate: warm up, stay level, and fall to nearly 0 over the last half."""
        return self.lr * min(step / WARMUP, 1, (self.steps + 1 - step) / (self.steps / 2))


def train(course: Any, run: Checkpoint, ids: Array, recipe: Recipe) -> Iterator[float]:
    """Take the steps that are left. After each, update `run` and yield the loss per token.

    A batch depends on the seed and the step alone, so a run that is resumed equals an unbroken one.
    """

    # value_and_grad finds the learner's code through its arguments, so `course` is one of them.
    def loss(p: Weights, step: int, course: Any) -> Any:
        rng = np.random.default_rng([recipe.seed, step])
        starts = rng.integers(0, len(ids) - recipe.context, recipe.batch)
        inputs, targets = course.shifted_windows(ids, starts, recipe.context)
        return course.cross_entropy(logits_of(course, p, run.num_heads, inputs), targets)

    for step in training_steps(
        course,
        lambda p, step: value_and_grad(loss)(p, step, course),
        run.p,
        range(run.step + 1, recipe.steps + 1),
        recipe.schedule,
        means=(run.m, run.v) if run.m else None,
        weight_decay=recipe.weight_decay,
        max_norm=recipe.clip,
    ):
        run.p, (run.m, run.v), run.step = step.p, step.means(), step.number
        yield step.loss


def held_out_loss(course: Any, p: Weights, num_heads: int, ids: Array, recipe: Recipe) -> float:
    """The mean loss of every token but the first, read in windows that do not overlap."""
    whole, rest = divmod(len(ids) - 1, recipe.context)
    starts = np.arange(whole) * recipe.context
    batches = [
        (starts[i : i + recipe.batch], recipe.context) for i in range(0, whole, recipe.batch)
    ]
    if rest:
        batches.append((np.array([whole * recipe.context]), rest))
    total = 0.0
    for some, length in batches:
        inputs, targets = course.shifted_windows(ids, some, length)
        logits = logits_of(course, p, num_heads, inputs)
        total += float(course.cross_entropy(logits, targets)) * targets.size
    return total / (len(ids) - 1)


def held_out_per_byte(course: Any, run: Checkpoint, corpus: Corpus, recipe: Recipe) -> float:
    """Per byte, so that runs with different tokenizers can be compared."""
    loss = held_out_loss(course, run.p, run.num_heads, corpus.held_out, recipe)
    if not math.isfinite(loss):
        raise Diverged(run.step)
    return loss * corpus.tokens_per_byte(corpus.held_out)


def note_settings(run: Checkpoint, recipe: Recipe, name: str, text: str, corpus: Corpus) -> None:
    """Record what the run trains on from here. By the name and the hash, it finds its text again."""
    if (run.step or run.curves) and not is_its_text(run, text):
        run.settings["text_changed_at"] = run.step
    bigram = bigram_loss(corpus.training, corpus.held_out, len(corpus.tokenizer))
    run.settings |= {
        "recipe": asdict(recipe),
        "text": name,
        "text_sha256": digest(text),
        "bigram": bigram * corpus.tokens_per_byte(corpus.held_out),
    }


def is_its_text(run: Checkpoint, text: str) -> bool:
    return digest(text) == run.settings.get("text_sha256")
