import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case
from lessons_py.transformer.aliases import Array

AXES = dict.fromkeys(["w", "grad", "m", "v"], "... M N")


def cases() -> list[Case]:
    draw = Draw()
    w, grad, zeros = np.array([0.5, -0.2, 0.1]), np.array([2.0, -0.5, 0.25]), np.zeros(3)
    m, v = np.array([0.4, 0.3, -0.1]), np.array([0.2, 0.05, 0.1])

    def state(*shape: int, scale: float = 1.0) -> list[Array]:
        grad, m, root = (draw.array(*shape, scale=scale) for _ in range(3))
        return [draw.array(*shape, scale=0.1), grad, m, root**2]

    return [
        case("the third step", w, grad, m, v, 3, 0.1),
        case("the first step", w, grad, zeros, zeros.copy(), 1, 0.1),
        case("a first gradient of 0", w, np.array([0.0, 1.0, 0.0]), zeros, zeros.copy(), 1, 0.1),
        case("a gradient of 0 after others", w, zeros, m, v, 2, 0.3),
        case("a matrix, late in training", *state(3, 4), 5000, 0.05),
        case("other betas", *state(3, 3), 7, 0.2, 0.6, 0.999),
        case("step 2,000, with a beta2 of 0.999", w, grad, m, v, 2000, 0.1, 0.9, 0.999),
        case("betas of 0", *state(2, 1), 4, 0.2, 0.0, 0.0),
        case("a large eps", *state(2, 3, 4), 2, 0.5, 0.8, 0.9, 0.3),
        case("an eps of 0", *state(4, scale=1e-9), 2, 0.5, 0.8, 0.9, 0.0),
        case("tiny gradients, where eps matters", *state(5, scale=1e-9), 20, 0.1),
        case("huge gradients", *state(5, scale=1e6), 60, 1.5),
        case("one weight and a learning rate of 0", *state(1), 2, 0.0),
    ]
