import numpy as np

from lessons_py.display.graph import Diagram, Edge, Graph, Grid, Node, Tone
from lessons_py.transformer import attention

Q = np.array([[2, 0, 2, 0], [0, 2, 0, 0]])
K = np.array([[1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 0, 0]])
V = np.array([[10, 0], [0, 10], [5, 5]])
OUTPUT, WEIGHTS = attention(Q, K, V)
TONES: list[Tone] = ["a", "b", "c"]
QUERIES, KEYS = ["q0", "q1"], ["k0", "k1", "k2"]


def texts(values: np.ndarray, digits: int) -> list[list[str]]:
    return [[f"{v:.{digits}f}" for v in row] for row in values]


def row_per_query(values: np.ndarray, digits: int = 0) -> Grid:
    return Grid([["plain"] * values.shape[1]] * 2, texts(values, digits), QUERIES)


def row_per_key(values: np.ndarray, labels: list[str]) -> Grid:
    return Grid([[tone] * values.shape[1] for tone in TONES], texts(values, 0), labels)


def column_per_key(values: np.ndarray, digits: int) -> Grid:
    return Grid([TONES] * 2, texts(values, digits), QUERIES, KEYS)


nodes = [
    Node("q", "queries q", "data", "What each token looks for.", 0, grid=row_per_query(Q)),
    Node(
        "k", "keys k", "data", "What the queries are matched against.", 1, grid=row_per_key(K, KEYS)
    ),
    Node(
        "scores",
        "scores = q @ k.T / √d",
        "step",
        "q0 and k0 have the dot product 4. Here d is 4, so their score is 4 / 2 = 2.",
        column=0,
        grid=column_per_key(Q @ K.T / 2, 0),
    ),
    Node(
        "weights",
        "weights = softmax(scores)",
        "step",
        "Each query's row sums to 1.",
        column=0,
        grid=column_per_key(WEIGHTS, 2),
    ),
    Node(
        "v",
        "values v",
        "data",
        "What is handed over: one value for each key.",
        column=1,
        grid=row_per_key(V, ["v0", "v1", "v2"]),
    ),
    Node(
        "output",
        "output = weights @ v",
        "attention",
        "The first row is 0.67 of v0, plus 0.09 of v1, plus 0.24 of v2.",
        column=0,
        grid=row_per_query(OUTPUT, 1),
    ),
]
edges = [
    Edge("q", "scores", "(Tq, d)"),
    Edge("k", "scores", "(Tk, d)"),
    Edge("scores", "weights", "(Tq, Tk)"),
    Edge("weights", "output", "(Tq, Tk)"),
    Edge("v", "output", "(Tk, dv)"),
]

DIAGRAM = Diagram(
    "Two queries read from three keys. One colour follows a key, its scores, its weights and its value.",
    [Graph("Attention, with numbers", nodes, edges)],
)
