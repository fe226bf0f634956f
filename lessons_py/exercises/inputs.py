"""What an exercise's cases.py is written with."""

from typing import Any

import numpy as np

from lessons_py.base.trees import map_leaves
from lessons_py.grading.case import Case
from lessons_py.transformer.aliases import Array, Weights

# The axes of the weights that Draw makes, for an exercise's AXES.
WEIGHT_AXES = {
    **{f"w_{part}": "D D" for part in "qkvo"},
    **dict.fromkeys(["b_q", "b_k", "b_v", "b_o", "b2", "gamma", "beta"], "D"),
    **{"w1": "D F", "b1": "F", "w2": "F D", "table": "V D", "num_heads": "H"},
}
HEAD_WIDTH = {"d": lambda D, H: D / H}  # for INNER_AXES


def case(about: str, *args: Any) -> Case:
    """One call. Arguments go by position; leave out the last ones to test their defaults."""
    return Case(about, args)


class Draw:
    """Seeded float64 inputs in which nothing is 0, 1 or symmetric, so that no error can hide."""

    def __init__(self, seed: int = 0) -> None:
        self.rng = np.random.default_rng(seed)

    def array(self, *shape: int, scale: float = 1.0) -> Array:
        """Numbers of about the size `scale`, with few digits so that they read well in feedback."""
        values = self.rng.normal(size=shape).round(2)
        return np.where(values == 0, 0.37, values) * scale

    def ids(self, *shape: int, below: int, start: int = 0) -> Array:
        return self.rng.integers(start, below, shape, dtype=np.int32)

    def mask(self, *shape: int) -> Array:
        """Every row shows at least one key and, if it has several, hides at least one."""
        rank = self.rng.random(shape).argsort(axis=-1)
        return rank < self.rng.integers(1, max(shape[-1], 2), (*shape[:-1], 1))

    def matrix(self, rows: int, columns: int) -> Array:
        """Small enough that a softmax after it does not saturate."""
        return self.array(rows, columns, scale=round(rows**-0.5, 1))

    def norm(self, d: int) -> Weights:
        return {"gamma": 1 + self.array(d, scale=0.5), "beta": self.array(d, scale=0.5)}

    def attention(self, d: int) -> Weights:
        matrices = {f"w_{part}": self.matrix(d, d) for part in "qkvo"}
        return matrices | {f"b_{part}": self.array(d, scale=0.5) for part in "qkvo"}

    def feed_forward(self, d: int, f: int) -> Weights:
        return {
            "w1": self.matrix(d, f),
            "b1": self.array(f, scale=0.5),
            "w2": self.matrix(f, d),
            "b2": self.array(d, scale=0.5),
        }

    def encoder_block(self, d: int, f: int) -> Weights:
        return {
            "attention": self.attention(d),
            "norm1": self.norm(d),
            "feed_forward": self.feed_forward(d, f),
            "norm2": self.norm(d),
        }

    def decoder_block(self, d: int, f: int) -> Weights:
        attentions = {f"{kind}_attention": self.attention(d) for kind in ("self", "cross")}
        norms = {f"norm{i}": self.norm(d) for i in (1, 2, 3)}
        return attentions | norms | {"feed_forward": self.feed_forward(d, f)}

    def swiglu(self, d: int, f: int) -> Weights:
        return {"w_gate": self.matrix(d, f), "w_up": self.matrix(d, f), "w_down": self.matrix(f, d)}


def scaled(weights: Any, factor: float) -> Any:
    """Every array times `factor`. Tiny weights keep a block's sums tiny, where eps matters."""
    return map_leaves(lambda leaf: leaf * factor, weights)
