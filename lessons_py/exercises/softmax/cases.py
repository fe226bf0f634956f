import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"x": "... T N"}

TOLERANCE = 3e-8  # an answer has no constants to round, so a small error here is a real one
EXACT_ZEROS = True  # masks rely on -inf getting no weight at all


def cases() -> list[Case]:
    draw = Draw()
    apart = np.array([[[0.0], [3000.0], [-3000.0]], [[-1e5], [1e5], [0.0]]])
    hidden = np.where(draw.mask(2, 3, 5), draw.array(2, 3, 5), -np.inf)
    return [
        case("two rows of three scores", np.array([[2.0, 1.0, -1.0], [0.5, 4.0, 3.0]])),
        case("as many rows as columns", draw.array(3, 3)),
        case("a single row, with one axis", np.array([1.0, 3.0, -2.0, 0.5])),
        case("a batch of two sequences", draw.array(2, 3, 5)),
        case("three axes of one length", draw.array(3, 3, 3)),
        case("two batch axes", draw.array(3, 2, 4, 5)),
        case("a batch of one sequence of one row", draw.array(1, 1, 4)),
        case("rows of one score", draw.array(3, 1)),
        case("a single score", np.array([-2.5])),
        case("equal scores", np.array([[0.0, 0.0, 0.0], [5.0, 5.0, -1.0]])),
        case("scores that already sum to 1", np.array([[0.1, 0.2, 0.7], [0.0, 1.0, 0.0]])),
        case("tiny scores", draw.array(2, 4, scale=1e-3)),
        case("large scores", np.array([[1000.0, 1001.0, 998.0], [1002.0, 999.0, 1000.0]])),
        case("very negative scores", np.array([[-1000.0, -1001.0, -998.0]])),
        case("a single row of large scores", np.array([1000.0, 1001.0])),
        case("rows of very different size", np.array([[1.0, 2.0, 4.0], [2000.0, 2001.0, 1999.0]])),
        case("a batch with rows of very different size", draw.array(2, 3, 4) + apart),
        case("scores of -inf", np.array([[1.0, -np.inf, 2.0], [-np.inf, -np.inf, -3.0]])),
        case("scores far apart in one row", np.array([[-1e6, 0.0, 1e6, 1e6 - 1]])),
        case("one score far above 199 others", np.eye(2, 200) * [[12.0], [40.0]]),
        case("-inf beside very negative scores", np.array([-np.inf, -1e10, -2e10])),
        case("a batch with scores of -inf", hidden),
        case("scores near 100, in float32", np.array([[100.0, 101.0, 98.0]], np.float32)),
    ]
