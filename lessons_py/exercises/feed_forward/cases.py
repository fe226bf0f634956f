import numpy as np

from lessons_py.exercises.inputs import WEIGHT_AXES, Case, Draw, case, scaled
from lessons_py.transformer import gelu, relu

AXES = WEIGHT_AXES | {"x": "... T D"}


def leaky_relu(x: np.ndarray) -> np.ndarray:
    return np.maximum(x, 0.2 * x)


def cases() -> list[Case]:
    draw = Draw()
    x = np.array([[1.0, 2.0], [-3.0, 0.5]])
    p = {
        "w1": np.array([[1.0, -2.0, 0.5], [2.0, 0.5, -1.0]]),
        "b1": np.array([0.5, -1.0, 3.0]),
        "w2": np.array([[2.0, -1.0], [-0.5, 3.0], [1.5, -2.0]]),
        "b2": np.array([-1.0, 4.0]),
    }

    def drawn(*shape: int, f: int, scale: float = 1.0) -> tuple[np.ndarray, dict]:
        return draw.array(*shape, scale=scale), draw.feed_forward(shape[-1], f)

    return [
        case("two tokens of two features", x, p),
        case("gelu as the activation", x, p, gelu),
        case("np.tanh as the activation", *drawn(3, 4, f=16), np.tanh),
        case("a batch of two sequences", *drawn(2, 3, 5, f=7)),
        case("a batch, with gelu", *drawn(2, 5, 3, f=12), gelu),
        case("equal B, T, D and F", *drawn(4, 4, 4, f=4), relu),
        case("a hidden layer narrower than a token", *drawn(3, 6, f=2), leaky_relu),
        case("a hidden layer far wider than a token", *drawn(3, 2, f=21)),
        case("a batch of one sequence of one token", *drawn(1, 1, 4, f=9), gelu),
        case("two batch axes", *drawn(3, 2, 4, 5, f=6), np.cos),
        case("one feature and one hidden unit", *drawn(3, 1, f=1), leaky_relu),
        case("a dict in another order", x, dict(reversed(p.items()))),
        case("a token of zeros", np.zeros((1, 2)), p),
        case("huge values", *drawn(2, 3, f=8, scale=1e6)),
        case("tiny weights", x, scaled(p, 1e-6)),
    ]
