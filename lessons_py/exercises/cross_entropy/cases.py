import numpy as np

from lessons_py.exercises.inputs import Case, Draw, case

AXES = {"logits": "... T V", "targets": "... T"}

EQUIVALENT = {
    "is_target = targets[..., None] == np.arange(shifted.shape[-1])": "the shapes are the same",
    "losses = np.log(np.exp(shifted).sum(axis=-1)) - (shifted * is_target).min(axis=-1)": (
        "one entry is at most 0, and the others are 0"
    ),
}


def cases() -> list[Case]:
    draw = Draw()
    small = np.array([[2.0, 0.5, -1.0], [0.0, 1.0, 3.0]])
    padded = np.array([[3, 1, 4, 2], [2, 0, 0, 0]])
    far = np.array([[1000.0, 0.0, 999.0], [-1000.0, -1001.0, -2000.0]])
    return [
        case("two positions and three tokens", small, np.array([1, 2])),
        case("a target of 0, with no pad_id", small, np.array([0, 1])),
        case("a pad_id of None", small, np.array([2, 0]), None),
        case("one target that is padding", small, np.array([1, 2]), 2),
        case("a batch", draw.array(2, 4, 5), padded),
        case("a batch padded with 0", draw.array(2, 4, 5), padded, 0),
        case("padding between real targets", draw.array(2, 4, 6), padded, 1),
        case("a pad_id that no target has", draw.array(2, 4, 6), padded, 5),
        case("a sequence of only padding", draw.array(2, 2, 3), np.array([[1, 1], [0, 2]]), 1),
        case("axes of equal size", draw.array(3, 3, 3), draw.ids(3, 3, below=3)),
        case("two batch axes", draw.array(2, 3, 4, 5), draw.ids(2, 3, 4, below=5), 3),
        case("one sequence of one position", draw.array(1, 1, 4), np.array([[2]])),
        case("sequences of one position", draw.array(3, 1, 4), np.array([[2], [0], [3]]), 0),
        case("large logits", small + 1000, np.array([1, 2])),
        case("a target with a tiny probability", small * 15, np.array([2, 0])),
        case("logits 1,000 apart", far, np.array([1, 2])),
        case("one logit far above the rest", np.eye(2, 6) * 1000, np.array([0, 3])),
    ]
