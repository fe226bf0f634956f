from lessons_py.display.graph import Diagram, Edge, Graph, Node

nodes = [
    Node("x", "x", "data", "The T tokens that ask.", column=0),
    Node("source", "source", "data", "The S tokens that are read. Often x itself.", column=1.5),
]
edges = []
for column, (part, name) in enumerate([("q", "queries"), ("k", "keys"), ("v", "values")]):
    origin, length = ("x", "T") if part == "q" else ("source", "S")
    project = f"Multiplies by w_{part} and adds b_{part}, to make the {name} of all heads at once."
    split = f"Gives each head its own D/H features of the {name}."
    nodes += [
        Node(part, f"Project to {part}", "linear", project, column=column),
        Node(f"split-{part}", "Split", "step", split, column=column),
    ]
    edges += [
        Edge(origin, part),
        Edge(part, f"split-{part}", f"({length}, D)"),
        Edge(f"split-{part}", "attend", f"(H, {length}, D/H)"),
    ]

nodes += [
    Node(
        "attend",
        "Attend,\nin each head",
        "attention",
        "Each head has its own (T, S) attention weights, and sees nothing of the other heads.",
        column=1,
    ),
    Node("merge", "Merge", "step", "Lays each token's H results side by side.", column=1),
    Node("o", "Project", "linear", "Multiplies by w_o, which mixes the heads, and adds b_o."),
    Node("out", "output", "data", "One row for each token of x."),
]
edges += [
    Edge("attend", "merge", "(H, T, D/H)"),
    Edge("merge", "o", "(T, D)"),
    Edge("o", "out", "(T, D)"),
]

DIAGRAM = Diagram(
    "Project, split, attend, merge, project. Any batch axes go in front of every shape.",
    [Graph("Multi-head attention", nodes, edges)],
)
