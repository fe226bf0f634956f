"""Train an adapter, and hand it over after every step, so that Stop loses nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lessons_py.base import events
from lessons_py.display import plots
from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.models.llama.hookable import refuse_hooks
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.decoding import check_count
from lessons_py.training.loop import plot_losses
from lessons_py.training.steps import linear_schedule, training_steps

from .adapter import Adapter, check_adapter, check_positive
from .loss import ReplyLoss
from .pairs import Pair, checked_pairs

MAX_STEPS = 1000
WARMUP = 3


def train(
    model: ChatModel, adapter: Adapter, pairs: Sequence[Pair], steps: int, lr: float
) -> Iterator[tuple[Adapter, float]]:
    """Yield the new adapter after each step of Adam, and the loss just before that step.

    Every step sees all the pairs. The learning rate rises to `lr`, and then falls to nearly 0.
    """
    refuse_hooks(model, "fine_tuning.train")
    check_adapter(adapter, model)
    check_count("steps", steps, 1, MAX_STEPS)
    check_positive("lr", lr)
    pairs = checked_pairs(model, pairs)
    loss_and_grads = value_and_grad(ReplyLoss(model, pairs, len(adapter.weights), adapter.alpha))
    numbers, schedule = range(1, steps + 1), linear_schedule(steps, lr, WARMUP)
    losses = []
    events.progress(0, steps, "Training")
    for step in training_steps(
        model.course, lambda weights, _: loss_and_grads(weights), adapter.weights, numbers, schedule
    ):
        losses.append(step.loss)
        events.progress(step.number, steps, "Training")
        plot_losses({"loss": losses})
        trained = replace(adapter, weights=step.p, steps=adapter.steps + step.number, pairs=pairs)
        yield trained, step.loss
    plots.flush()
