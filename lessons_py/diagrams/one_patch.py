from lessons_py.display.graph import Diagram, Edge, Graph, Node, chain

EARLY = "The same blocks, with the same weights, run on each prompt."

nodes = [
    Node("clean", "Clean:\n… France …", "data", "People in France mostly speak", 0, 0),
    Node("corrupted", "Corrupted:\n… Japan …", "data", "People in Japan mostly speak", 1, 0),
    Node("clean-early", "Blocks 0 to n", "block", EARLY, 0, 1),
    Node("early", "Blocks 0 to n", "block", EARLY, 1, 1),
    Node("saved", "Save the\nstreams", "step", "smol.activations reads them, as (T, D).", 0, 2),
    Node(
        "patch",
        "Overwrite one\ntoken's stream",
        "step",
        "A hook puts in the clean run's vector. The other tokens keep their corrupted streams.",
        column=1,
        row=3,
    ),
    Node("late", "The later blocks", "block", "They run as usual, on the patched streams.", 1, 4),
    Node("answer", "French or\nJapanese?", "data", "The last token's logit difference.", 1, 5),
]
edges = [
    *chain("clean", "clean-early", "saved"),
    *chain("corrupted", "early"),
    *chain("early", "patch", "late", label="(T, D)"),
    Edge("saved", "patch", "(D,)"),
    Edge("late", "answer"),
]
DIAGRAM = Diagram(
    "One vector crosses from the clean run into the corrupted run. Does the answer come with it?",
    [Graph("One patch", nodes, edges)],
)
