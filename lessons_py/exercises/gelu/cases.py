import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"x": "... T F"}

# Tight enough to tell the erf form apart, and loose enough for sqrt(2/pi) rounded to 0.798.
TOLERANCE = 2e-4


def cases() -> list[Case]:
    draw = Draw()
    return [
        case("four numbers", np.array([-2.0, -1.0, 0.0, 1.0])),
        case("negative numbers only", np.array([[-2.5, -1.5], [-0.75, -0.25]])),
        case("positive numbers only", np.array([[0.25, 1.5, 2.2, 3.05]])),
        case("numbers from -6 to 6", np.linspace(-6, 6, 81)),
        case("a single number", np.array([[[-0.5]]])),
        case("a batch of two sequences", draw.array(2, 3, 5, scale=2)),
        case("as many tokens as features", draw.array(4, 4)),
        case("two batch axes", draw.array(3, 2, 1, 4, scale=2)),
        case("tiny numbers", draw.array(2, 3, scale=1e-8)),
        case("numbers far from 0", np.array([-30.0, -12.0, 8.0, 12.0, 30.0])),
        case("large numbers", np.array([-1000.0, -100.0, 100.0, 1000.0])),
    ]
