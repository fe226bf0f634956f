"""The layer behind a case of a backward pass, and what a nudge of one of its inputs does.

The exercise's cases.py declares the layer. From a case's arguments, of which the first is the
gradient of the output, it gives the inputs in the order of their gradients, and the forward pass:

    def forward_pass(grad, x, w):
        inputs = {"x": x, "w": w, "b": np.zeros(w.shape[1])}
        return inputs, lambda x, w, b: x @ w + b
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.course.registry import Function
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.outcome import quietly
from lessons_py.transformer.aliases import Array

NUDGE = 1e-6


@dataclass(frozen=True, eq=False)
class Layer:
    grad: Array
    inputs: dict[str, Array]
    forward: Function

    @classmethod
    def of(cls, exercise: Exercise, case: Case) -> "Layer":
        assert exercise.forward_pass
        args = map_leaves(_widened, case.args)  # float32 would round a nudge away
        with quietly():
            return cls(args[0], *exercise.forward_pass(*args))

    def slope(self, name: str, index: tuple[int, ...]) -> float:
        """How fast sum(grad * output) changes with one number of the input `name`.

        The nudge goes from just below that number to just above it, which is far more exact than
        starting from the number itself.
        """
        with quietly():
            change = self._output(name, index, NUDGE / 2) - self._output(name, index, -NUDGE / 2)
        return float((self.grad * change).sum() / NUDGE)

    def _output(self, name: str, index: tuple[int, ...], step: float) -> Array:
        moved = self.inputs[name].astype(np.float64)
        moved[index] += step
        return self.forward(*(self.inputs | {name: moved}).values())


def _widened(leaf: Any) -> Any:
    is_narrow = isinstance(leaf, np.ndarray) and leaf.dtype == np.float32
    return leaf.astype(np.float64) if is_narrow else leaf
