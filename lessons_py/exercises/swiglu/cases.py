import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case, scaled

AXES = {"x": "... T D", "w_gate": "D F", "w_up": "D F", "w_down": "F D"}


def cases() -> list[Case]:
    draw = Draw()
    x = np.array([[1.0, 2.0], [-3.0, 0.5]])
    p = {
        "w_gate": np.array([[1.0, -2.0, 0.5], [0.5, 0.5, -1.0]]),
        "w_up": np.array([[2.0, 1.0, -1.0], [-0.5, 3.0, 2.0]]),
        "w_down": np.array([[2.0, -1.0], [-0.5, 3.0], [1.5, -2.0]]),
    }

    def drawn(*shape: int, f: int, scale: float = 1.0) -> tuple[np.ndarray, dict]:
        return draw.array(*shape, scale=scale), draw.swiglu(shape[-1], f)

    return [
        case("two tokens of two features", x, p),
        case("a batch of two sequences", *drawn(2, 3, 5, f=7)),
        case("equal B, T, D and F", *drawn(4, 4, 4, f=4)),
        case("a hidden layer narrower than a token", *drawn(3, 6, f=2)),
        case("a hidden layer far wider than a token", *drawn(3, 2, f=21)),
        case("a batch of one sequence of one token", *drawn(1, 1, 4, f=9)),
        case("two batch axes", *drawn(3, 2, 4, 5, f=6)),
        case("one feature and one hidden unit", *drawn(3, 1, f=1)),
        case("a dict in another order", x, dict(reversed(p.items()))),
        case("a token of zeros", np.zeros((1, 2)), p),
        # No gate is so far below 0 that exp(-gate) overflows: silu may be written out with it.
        case("large values", *drawn(2, 3, f=8, scale=20)),
        case("tiny weights", x, scaled(p, 1e-4)),
        case("gates far above 0", np.array([[1000.0, 800.0]]), p | {"w_gate": abs(p["w_gate"])}),
    ]
