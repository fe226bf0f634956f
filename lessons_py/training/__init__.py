"""The training loop, dropout, and sampling from a trained model."""

# Released under these names too.
from lessons_py.gradients import NotDifferentiable, value_and_grad

__all__ = ["NotDifferentiable", "value_and_grad"]
