"""The step generator, on which all training runs: gradient, clipping, schedule, Adam or AdamW.

It knows nothing of the page, so it also goes into the project that the learner takes home. Plots,
saves and when to stop are the business of whoever iterates over it.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.transformer.aliases import Array

Tree = Any  # arrays in nested dicts and lists. Gradients and Adam's means are laid out like p.
Vectors = dict[float | None, Array]  # one for each parameter group, by its weight decay


class Diverged(ValueError):
    __module__ = "builtins"  # so that the error reads "Diverged: ...", with no path before it

    def __init__(self, step: int, advice: str = "Try a lower learning rate.") -> None:
        self.step = step
        super().__init__(
            f"Training broke down at step {step:,}: the loss, its gradient or a weight is no "
            f"longer a finite number. {advice}"
        )


@dataclass(frozen=True)
class Step:
    number: int
    loss: float  # before the update
    p: Tree  # after it
    means: Callable[[], tuple[Tree, Tree]]  # Adam's (m, v), which only a checkpoint needs


def training_steps(
    course: Any,
    loss_and_grads: Callable[[Tree, int], tuple[Any, Tree]],
    p: Tree,
    numbers: Iterable[int],
    schedule: Callable[[int], float],
    *,
    means: tuple[Tree, Tree] | None = None,
    weight_decay: float | None = None,
    max_norm: float | None = None,
) -> Iterator[Step]:
    """Take a step for each of `numbers`, which count from 1, or on from a checkpoint's `means`.

    `loss_and_grads(p, number)` finds its own batch, and `schedule(number)` is the learning rate.
    The update is the course's adam_step, or its adamw_step if there is a `weight_decay`.
    A step with a number that is not finite raises Diverged, so it is never there to be saved.
    """
    groups = _ParameterGroups(p, weight_decay)
    w = groups.flatten(p)
    m, v = map(groups.flatten, means or [map_leaves(np.zeros_like, p)] * 2)
    p = groups.unflatten(w)
    for t in numbers:
        loss, grads = loss_and_grads(p, t)
        grads, norm = (grads, 0.0) if max_norm is None else clip_gradients(grads, max_norm)
        grad, w, m, v = groups.flatten(grads), dict(w), dict(m), dict(v)
        for decay in w:
            before = (w[decay], grad[decay], m[decay], v[decay], t, schedule(t))
            new = course.adam_step(*before) if decay is None else course.adamw_step(*before, decay)
            w[decay], m[decay], v[decay] = (np.asarray(each, np.float32) for each in new)
        # A gradient that is not finite shows in v, and so does one whose square overflows.
        updated = [*w.values(), *v.values()]
        if not (math.isfinite(loss + norm) and all(np.isfinite(each).all() for each in updated)):
            raise Diverged(t)
        p = groups.unflatten(w)
        yield Step(t, float(loss), p, groups.unflatten_later(m, v))


def linear_schedule(steps: int, peak: float, warmup: int) -> Callable[[int], float]:
    """Rise in a straight line to `peak` at step `warmup`, then fall in one to nearly 0."""
    return lambda t: (
        peak * t / warmup if t <= warmup else peak * (steps + 1 - t) / (steps + 1 - warmup)
    )


def clip_gradients(grads: Tree, limit: float) -> tuple[Tree, float]:
    """Gradient clipping: scale all the gradients by one factor, to a norm of at most `limit`.

    Return them, and the norm that they had as one long vector.
    """
    norm = sum(float((grad * grad).sum()) for grad in arrays_in(grads)) ** 0.5
    if norm > limit:
        grads = map_leaves(lambda grad: grad * (limit / norm), grads)
    return grads, norm


def arrays_in(tree: Tree) -> list[Array]:
    """In the order of their names, so that a sum over them is the same after a save and a load."""
    if isinstance(tree, np.ndarray):
        return [tree]
    parts = [tree[key] for key in sorted(tree)] if isinstance(tree, dict) else tree
    return [array for part in parts for array in arrays_in(part)]


class _ParameterGroups:
    """Adam treats each number alone, so one call on one long vector can serve many arrays."""

    def __init__(self, p: Tree, weight_decay: float | None) -> None:
        self.p, self.weight_decay, self.arrays = p, weight_decay, dict(leaves(p))

    def decay_of(self, w: Array) -> float | None:
        """Only matrices decay: a norm's gamma belongs near 1, and not near 0."""
        return 0.0 if self.weight_decay and w.ndim < 2 else self.weight_decay

    def flatten(self, tree: Tree) -> Vectors:
        """By name and shape, or a transposed gradient would train the wrong weights unseen."""
        given = dict(leaves(tree))
        parts: dict[float | None, list[Array]] = {}
        for path, w in self.arrays.items():
            if given.get(path) is None:
                raise ValueError(
                    f"There is no gradient for p{path}. The gradients must be laid out like p."
                )
            if (shape := np.shape(given[path])) != w.shape:
                raise ValueError(
                    f"The gradient of p{path} has the shape {shape}. It must have that array's own "
                    f"shape, {w.shape}."
                )
            parts.setdefault(self.decay_of(w), []).append(np.ravel(given[path]))
        return {decay: np.concatenate(each, dtype=np.float32) for decay, each in parts.items()}

    def unflatten(self, vectors: Vectors) -> Tree:
        rest = dict(vectors)

        def take(w: Array) -> Array:
            vector = rest[decay := self.decay_of(w)]
            rest[decay] = vector[w.size :]
            return vector[: w.size].reshape(w.shape)

        return map_leaves(take, self.p)

    def unflatten_later(self, m: Vectors, v: Vectors) -> Callable[[], tuple[Tree, Tree]]:
        return lambda: (self.unflatten(m), self.unflatten(v))
