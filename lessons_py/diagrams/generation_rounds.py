from lessons_py.display.graph import Diagram, Graph, Grid, Node, Tone, chain

WORDS = ["^", "a", "yak", "sold"]
CANDIDATES = ["a", "yak", "sold", "stole"]
OLD: list[Tone] = ["a", "a", "a"]
LAST_ROW: list[Tone] = ["plain", "plain", "b", "plain"]
UNUSED: list[Tone] = ["off"] * 4
LOGITS = [["9", "0", "-1", "0"], ["-2", "5", "0", "-1"], ["0", "-1", "6", "5"]]

nodes = [
    Node(
        "text",
        "The text so far",
        "data",
        "The start token, ^, then the prompt and whatever has been written.",
        grid=Grid([OLD], [WORDS[:3]]),
    ),
    Node("model", "decoder_only", "block", "It predicts the next token at every position."),
    Node(
        "logits",
        "Logits",
        "data",
        "Made-up scores for four of the V tokens. The upper rows predict what is there already.",
        grid=Grid([UNUSED, UNUSED, LAST_ROW], LOGITS, WORDS[:3], CANDIDATES),
    ),
    Node(
        "longer",
        "One token longer",
        "data",
        "This is the next round's input.",
        grid=Grid([[*OLD, "b"]], [WORDS]),
    ),
]
edges = [
    *chain("text", "model", label="(T,)"),
    *chain("model", "logits", label="(T, V)"),
    *chain("logits", "longer", label="argmax of the last row"),
]
DIAGRAM = Diagram(
    "Only the last row of logits is used. Its choice joins the text, and the model runs again.",
    [Graph("One round of greedy decoding", nodes, edges)],
)
