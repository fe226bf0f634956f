from lessons_py.diagrams._parts import ADD, part
from lessons_py.display.graph import Diagram, Edge, Graph, Node

nodes = [
    Node(
        "before",
        "blocks.13.stream",
        "data",
        "The stream after block 13, (T, D). Before block 0, the name is embedding.",
        column=0,
        row=0,
    ),
    Node(
        "attention",
        "attention.\nnormed, q, k, v,\nscores, weights, heads",
        "attention",
        "Seven hook points, such as blocks.14.attention.heads: each head's output, (H, T, d).",
        column=1,
        row=1,
    ),
    part(ADD, "add1", about="This sum is blocks.14.middle.", column=0, row=2),
    Node(
        "swiglu",
        "feed_forward.\nnormed, gate,\nup, hidden",
        "feed-forward",
        "Four hook points, such as blocks.14.feed_forward.hidden: the gate times up, (T, F).",
        column=1,
        row=3,
    ),
    part(ADD, "add2", about="This sum is the block's output.", column=0, row=4),
    Node("after", "blocks.14.stream", "data", "The stream after block 14, (T, D)."),
]
edges = [Edge("add2", "after")]
for source, sublayer, add in [("before", "attention", "add1"), ("add1", "swiglu", "add2")]:
    edges += [
        Edge(source, add, "residual", residual=True),
        Edge(source, sublayer),
        Edge(sublayer, add, "update"),
    ]

DIAGRAM = Diagram(
    "The hook points of block 14. Most names join the block, the sublayer and a word from a box or "
    "an arrow, as in blocks.14.attention.q or blocks.14.feed_forward.residual. The first sum is "
    "blocks.14.middle.",
    [Graph("The hook points of block 14", nodes, edges)],
)
