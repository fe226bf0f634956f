"""Training a Llama on one long text: the split, the schedule, clipping, a step, the held-out loss.

`course` has the course's functions as attributes. Weights, gradients and Adam's two running means
are all nested dicts and lists of the same shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from lessons_py.base.trees import map_leaves, map_leaves_to_trees

PASSAGES = 8  # the held-out text comes from this many places
HELD_OUT_BYTES = 8_000  # at most about this much, so that measuring its loss stays quick
WARMUP = 30  # steps


@dataclass(frozen=True)
class Recipe:
    """How to train."""

    steps: int = 1000
    batch: int = 12  # B: the windows in one step
    context: int = 32  # T: the tokens in one window
    lr: float = 0.004
    weight_decay: float = 0.5
    clip: float = 1.0  # the longest that the gradient may be
    seed: int = 0


def split_text(text: str) -> tuple[str, str]:
    """Return (training text, held-out text). The end of each eighth of the text is held out."""
    share = min(0.1, HELD_OUT_BYTES / max(1, len(text.encode())))
    ends = [len(text) * number // PASSAGES for number in range(PASSAGES + 1)]
    training, held_out = "", ""
    for start, end in pairwise(ends):
        cut = end - round(share * (end - start))
        training, held_out = training + text[start:cut], held_out + text[cut:end]
    return training, held_out


def learning_rate(step: int, recipe: Recipe) -> float:
    """Rise during the warm-up, stay level, and fall to nearly 0 over the last half of the steps."""
    return recipe.lr * min(step / WARMUP, 1, (recipe.steps + 1 - step) / (recipe.steps / 2))


def clip(grads: Any, limit: float) -> tuple[Any, float]:
    """Scale all the gradients by one factor, to a length of at most `limit`.

    Return them, and the length that they had as one long vector.
    """
    length = sum(float((grad * grad).sum()) for grad in arrays_in(grads)) ** 0.5
    if length > limit:
        grads = map_leaves(lambda grad: grad * (limit / length), grads)
    return grads, length


def logits_of(course: Any, p: Any, num_heads: int, inputs: np.ndarray) -> np.ndarray:
    """(..., T, V), for windows that are each read from their start."""
    caches = course.init_caches(p["blocks"], num_heads, inputs.shape[:-1])
    return course.llama(inputs, caches, p, num_heads)[0]


def train_step(
    course: Any,
    value_and_grad: Callable,
    state: tuple[Any, Any, Any],
    num_heads: int,
    ids: np.ndarray,
    step: int,
    recipe: Recipe,
) -> tuple[tuple[Any, Any, Any], float, float]:
    """Step number `step`, from 1. `state` is (weights, m, v).

    Return the new state, the batch's loss, and the gradient's length before clipping. The batch
    depends on the seed and the step alone, so a run that is resumed equals an unbroken one.
    """
    rng = np.random.default_rng([recipe.seed, step])
    starts = rng.integers(0, len(ids) - recipe.context, recipe.batch)
    inputs, targets = course.shifted_windows(ids, starts, recipe.context)

    def loss(p: Any) -> Any:
        return course.cross_entropy(logits_of(course, p, num_heads, inputs), targets)

    def update(w: np.ndarray, grad: np.ndarray, m: np.ndarray, v: np.ndarray) -> tuple:
        decay = recipe.weight_decay if w.ndim > 1 else 0.0  # a norm's gamma belongs near 1, not 0
        stepped = course.adamw_step(w, grad, m, v, step, learning_rate(step, recipe), decay)
        return tuple(np.asarray(part, np.float32) for part in stepped)

    p, m, v = state
    value, grads = value_and_grad(loss)(p)
    grads, length = clip(grads, recipe.clip)
    p, m, v = map_leaves_to_trees(update, p, grads, m, v)
    return (p, m, v), float(value), length


def held_out_loss(course: Any, p: Any, num_heads: int, ids: np.ndarray, recipe: Recipe) -> float:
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


def arrays_in(tree: Any) -> list[np.ndarray]:
    """In the order of their names, so that a sum over them is the same after a save and a load."""
    if isinstance(tree, np.ndarray):
        return [tree]
    parts = [tree[key] for key in sorted(tree)] if isinstance(tree, dict) else tree
    return [array for part in parts for array in arrays_in(part)]
