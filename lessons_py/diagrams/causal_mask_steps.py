import numpy as np

from lessons_py.diagrams._masks import mask_grid, tones_of
from lessons_py.display.graph import Diagram, Edge, Graph, Grid, Node, Tone, chain
from lessons_py.transformer import causal_mask, softmax

WORDS = ["the", "cat", "sat", "down"]
SCORES = np.array([[1, 3, 0, 2], [2, 2, 4, 1], [0, 2, 1, 3], [0, 1, 3, 2]])
MASK = causal_mask(4)
PLAIN: list[list[Tone]] = [["plain"] * 4] * 4
MASKED = np.where(MASK, SCORES, -np.inf)


def grid(values: np.ndarray, tones: list[list[Tone]], form: str = "g") -> Grid:
    texts = [[format(value, form).replace("-inf", "−∞") for value in row] for row in values]
    return Grid(tones, texts, WORDS, WORDS)


nodes = [
    Node(
        "scores",
        "scores",
        "data",
        "How well each query (a row) matches each key (a column). These numbers are made up.",
        column=0,
        grid=grid(SCORES, PLAIN),
    ),
    Node(
        "mask",
        "causal mask",
        "data",
        "True where the key is no later than the query: on the diagonal and below it.",
        column=1,
        grid=mask_grid(MASK, WORDS, WORDS),
    ),
    Node(
        "masked",
        "masked scores",
        "data",
        "np.where(mask, scores, -np.inf) keeps the allowed scores and replaces the rest.",
        column=0.5,
        grid=grid(MASKED, tones_of(MASK)),
    ),
    Node("softmax", "Softmax of each row", "step", "e to the power of −∞ is 0."),
    Node(
        "weights",
        "weights",
        "data",
        "Each row still sums to 1. The first token can attend only to itself.",
        grid=grid(softmax(MASKED), tones_of(MASK), ".2f"),
    ),
]
edges = [
    Edge("mask", "masked", "(T, T)"),
    *chain("scores", "masked", "softmax", "weights", label="(T, T)"),
]

DIAGRAM = Diagram(
    'Rows are queries and columns are keys. "cat" scores "sat" highest, but may not attend to it.',
    [Graph("A causal mask at work", nodes, edges)],
)
