"""`train`, as the lessons' cells call it: the step generator with a progress bar and a live plot."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from lessons_py.base import events
from lessons_py.display import plots
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.training.steps import Diverged, linear_schedule, training_steps
from lessons_py.transformer.aliases import Weights


def train(
    course: SimpleNamespace,
    p: Weights,
    loss: Callable[[Weights], Any],
    steps: int,
    lr: float = 3e-3,
    warmup: int = 20,
    title: str | None = "Loss",
    name: str = "loss",
    beside: Mapping[str, list[float]] | None = None,
) -> tuple[Weights, list[float]]:
    """Return new weights and each step's loss. `loss(p)` draws its own batch.

    The losses are plotted as they come, unless `title` is None. `beside` has the losses of earlier
    runs, by name, to draw in the same plot. If training diverges, the rest of the losses are nan.
    """
    return train_with(course, p, value_and_grad(loss), steps, lr, warmup, title, name, beside)


def train_with(
    course: SimpleNamespace,
    p: Weights,
    loss_and_grads: Callable[[Weights], tuple[Any, Weights]],
    steps: int,
    lr: float = 3e-3,
    warmup: int = 20,
    title: str | None = "Loss",
    name: str = "loss",
    beside: Mapping[str, list[float]] | None = None,
) -> tuple[Weights, list[float]]:
    """Like `train`, for a function that returns the loss and a gradient for each array of p."""
    losses: list[float] = []
    numbers, schedule = range(1, steps + 1), linear_schedule(steps, lr, warmup)

    def show() -> None:
        events.progress(len(losses), steps, "Training")
        if title is not None:
            plot_losses({**(beside or {}), name: losses}, title)

    try:
        for step in training_steps(course, lambda p, _: loss_and_grads(p), p, numbers, schedule):
            p = step.p
            losses.append(step.loss)
            show()
    except Diverged as error:  # in an experiment that is a result, so the cell goes on
        events.emit("notice", text=f"{error} The weights are those from before that step.")
        losses += [math.nan] * (steps - len(losses))
        show()
    plots.flush()
    return p, losses


def plot_losses(curves: Mapping[str, list[float]], title: str = "Loss") -> None:
    """Draw the losses in place of the last plot of that title, thinned if there are too many."""
    longest = max(map(len, curves.values()))
    every = longest // plots.MAX_POINTS + 1
    thinned = {name: losses[::every] for name, losses in curves.items()}
    plots.lines(thinned, title, "step", "loss", x=range(1, longest + 1, every), live=True)
