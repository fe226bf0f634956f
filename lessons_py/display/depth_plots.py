"""What the depth lab measures, block by block."""

import numpy as np

from lessons_py.display import plots
from lessons_py.transformer.aliases import Array, Weights


def size(x: Array) -> float:
    """The root of the mean square, in float64 so that a tiny square does not round to 0."""
    return float(np.sqrt(np.square(x, dtype=np.float64).mean()))


def likeness(x: Array) -> float:
    """The mean cosine between different tokens."""
    unit = x / np.linalg.norm(x, axis=-1, keepdims=True)
    return float((unit @ unit.T)[~np.eye(len(x), dtype=bool)].mean())


def plot_by_block(outputs: list[Array], gradients: list[Weights]) -> None:
    """Each block's gradients hold "probe", which is the gradient at its input."""
    sizes, alike = [size(x) for x in outputs], [likeness(x) for x in outputs]
    at_input = [size(g["probe"]) for g in gradients]
    at_w_q = [size(g["attention"]["w_q"]) for g in gradients]
    print(f"Output size:              {sizes[-1]:.2g}")
    print(f"Likeness of the tokens:   {alike[-1]:.2f}")
    print(f"Gradient at the input:    {at_input[0]:.2g}")
    print(f"Gradient of the last w_q: {at_w_q[-1]:.2g}")
    blocks = range(1, len(outputs) + 1)
    norms = {"at its input": at_input, "of its w_q": at_w_q}
    plots.lines(sizes, "Size of each block's output", "block", "size", blocks, log=True)
    plots.lines(alike, "Likeness of the tokens", "block", "cosine", blocks)
    plots.lines(norms, "Size of each block's gradient", "block", "size", blocks, log=True)
