import numpy as np

from lessons_py.exercises.inputs import WEIGHT_AXES, Case, Draw, case

AXES = WEIGHT_AXES | {"x": "... T D", "update": "... T D"}


def cases() -> list[Case]:
    draw = Draw()
    x = np.array([[1.0, 2.0, 6.0], [-3.0, 0.0, 9.0]])
    update = np.array([[0.5, -4.0, 1.0], [2.0, 5.0, -1.5]])
    p = {"gamma": np.array([2.0, -1.0, 0.5]), "beta": np.array([1.0, 3.0, -2.0])}

    def drawn(*shape: int, scale: float = 1.0) -> tuple[np.ndarray, np.ndarray, dict]:
        x, update = draw.array(2, *shape, scale=scale)
        return x, update, draw.norm(shape[-1])

    return [
        case("two tokens of three features", x, update, p),
        case("tiny values, where eps matters", x / 1000, update / 1000, p),
        case("an update of zeros", x, np.zeros_like(x), p),
        case("an input of zeros", np.zeros_like(x), update, p),
        case("an update that cancels x", x, -x, p),
        case("a dict in another order", x, update, dict(reversed(p.items()))),
        case("a batch of two sequences", *drawn(2, 3, 5)),
        case("equal B, T and D", *drawn(4, 4, 4)),
        case("a batch of one sequence of one token", *drawn(1, 1, 6)),
        case("two batch axes", *drawn(3, 2, 4, 7)),
        case("tokens with one feature", *drawn(3, 1)),
        case("values far from 0", x + 100, update, p),
        case("huge values", *drawn(2, 5, scale=1e6)),
        case("one feature far above 199 others", np.eye(2, 200) * 50, *drawn(2, 200)[1:]),
    ]
