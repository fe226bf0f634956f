"""Train an adapter, and hand it over after every step, so that Stop loses nothing."""

from collections.abc import Iterator, Sequence

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import leaves, map_leaves, map_leaves_to_trees
from lessons_py.display import plots
from lessons_py.models.llama.chat_model import Smol
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.loop import learning_rate, plot_losses

from .adapter import Adapter, check_positive, check_whole
from .loss import ReplyLoss
from .pairs import Pair, checked_pairs

MAX_STEPS = 1000
WARMUP = 3


def train(
    smol: Smol, adapter: Adapter, pairs: Sequence[Pair], steps: int, lr: float
) -> Iterator[tuple[Adapter, float]]:
    """Yield the new adapter after each step of Adam, and the loss just before that step.

    Every step sees all the pairs. The learning rate rises to `lr`, and then falls to nearly 0.
    """
    check_whole("steps", steps, MAX_STEPS)
    check_positive("lr", lr)
    pairs = checked_pairs(smol, pairs)
    loss_and_grads = value_and_grad(ReplyLoss(smol, pairs, len(adapter.weights), adapter.alpha))
    weights, losses = adapter.weights, []
    m = v = map_leaves(np.zeros_like, weights)
    for t in range(1, steps + 1):
        events.progress(t - 1, steps, "Training")
        loss, grads = loss_and_grads(weights)
        rate = learning_rate(t, steps, lr, WARMUP)
        weights, m, v = _adam(smol, t, rate, weights, grads, m, v)
        if not all(np.isfinite(w).all() for _, w in leaves([loss, weights])):
            raise ValueError(
                f"Training broke down at step {t}: the loss or a weight is no longer a finite "
                "number. Try a smaller lr or alpha."
            )
        losses.append(float(loss))
        plot_losses({"loss": losses})
        yield Adapter(weights, adapter.alpha, adapter.steps + t, pairs), losses[-1]
    plots.flush()


def _adam(smol: Smol, t: int, rate: float, *trees: list) -> tuple[list, ...]:
    """From the trees (w, grad, m, v) to the new (w, m, v)."""
    return map_leaves_to_trees(lambda *arrays: smol.course.adam_step(*arrays, t, rate), *trees)
