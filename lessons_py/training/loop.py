"""The training loop that every lesson shares."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.precision import narrow
from lessons_py.display import plots
from lessons_py.numerics.gradients import value_and_grad
from lessons_py.transformer.aliases import Array, Weights


def learning_rate(step: int, steps: int, peak: float, warmup: int) -> float:
    """Rise in a straight line to `peak` at step `warmup`, then fall in one to nearly 0."""
    if step <= warmup:
        return peak * step / warmup
    return peak * (steps + 1 - step) / (steps + 1 - warmup)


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
    runs, by name, to draw in the same plot.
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
    w = _flatten(p)  # Adam treats each number alone, so one call can serve all the weights
    m, v = np.zeros_like(w), np.zeros_like(w)
    losses: list[float] = []
    for t in range(1, steps + 1):
        value, grads = loss_and_grads(_unflatten(w, p))
        grad = _flatten(_in_order_of(p, grads))
        updated = course.adam_step(w, grad, m, v, t, learning_rate(t, steps, lr, warmup))
        w, m, v = (narrow(part) for part in updated)
        losses.append(float(value))
        events.progress(t, steps, "Training")
        if title is not None:
            plot_losses({**(beside or {}), name: losses}, title)
    plots.flush()
    return _unflatten(w, p), losses


def plot_losses(curves: Mapping[str, list[float]], title: str = "Loss") -> None:
    """Draw the losses in place of the last plot of that title, thinned if there are too many."""
    longest = max(map(len, curves.values()))
    every = longest // plots.MAX_POINTS + 1
    thinned = {name: losses[::every] for name, losses in curves.items()}
    plots.lines(thinned, title, "step", "loss", x=range(1, longest + 1, every), live=True)


def _in_order_of(p: Weights, grads: Weights) -> list[Array]:
    """Once flattened, a gradient in another order or shape would train the wrong weights unseen."""
    given, ordered = dict(leaves(grads)), []
    for path, weight in leaves(p):
        if given.get(path) is None:
            raise ValueError(
                f"There is no gradient for p{path}. The gradients must be laid out like p."
            )
        if (shape := np.shape(given[path])) != weight.shape:
            raise ValueError(
                f"The gradient of p{path} has the shape {shape}. It must have that array's own "
                f"shape, {weight.shape}."
            )
        ordered.append(given[path])
    return ordered


def _flatten(tree: Weights | list[Array]) -> Array:
    return np.concatenate([np.ravel(leaf) for _, leaf in leaves(tree)], dtype=np.float32)


def _unflatten(flat: Array, like: Weights) -> Weights:
    end = 0

    def take(leaf: Array) -> Array:
        nonlocal end
        end += leaf.size
        return flat[end - leaf.size : end].reshape(leaf.shape)

    return map_leaves(take, like)
