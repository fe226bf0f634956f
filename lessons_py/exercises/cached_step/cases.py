from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw, case, scaled
from lessons_py.transformer import positional_encoding

AXES = WEIGHT_AXES | {"ids": "... 1", "k": "... T D", "v": "... T D"}
INNER_AXES = HEAD_WIDTH | {"T+1": lambda T: T + 1}

EQUIVALENT = {
    "x = embed(ids, p['table'], caches[-1]['k'].shape[-2])": "every cache has the same length",
    "for block, cache in zip(p['blocks'], caches, strict=False):": "each block has a cache",
    "for block, cache in zip(p['blocks'], caches):": "each block has a cache",
}


def cases() -> list[Case]:
    draw = Draw()

    def inputs(batch: tuple, cached: int, d: int, layers: int, vocab: int = 7) -> tuple:
        p = {
            "table": draw.array(vocab, d, scale=0.5),
            "blocks": [draw.encoder_block(d, 5) for _ in range(layers)],
            "norm": draw.norm(d),
        }
        caches = [{part: draw.array(*batch, cached, d) for part in "kv"} for _ in range(layers)]
        return draw.ids(*batch, 1, below=vocab), caches, p

    ids, caches, p = inputs((), 2, 4, 1)
    # Every row of this table nearly cancels position 2, so each norm gets a tiny token.
    cancelling = -positional_encoding(3, 4)[2] / 4**0.5 + draw.array(7, 4, scale=1e-3)
    tiny = p | {"table": cancelling, "blocks": scaled(p["blocks"], 1e-3)}
    return [
        case("three cached tokens, and one block", *inputs((), 3, 4, 1, vocab=5), 2),
        case("empty caches, and two blocks", *inputs((), 0, 6, 2), 3),
        case("a batch, and three blocks", *inputs((2,), 5, 6, 3), 2),
        case("a batch with empty caches", *inputs((3,), 0, 4, 1), 1),
        case("B, T, D and V all equal", *inputs((4,), 4, 4, 2, vocab=4), 4),
        case("two batch axes", *inputs((2, 3), 1, 8, 2), 2),
        case("long caches", *inputs((1,), 70, 6, 2), 1),
        case("a tiny token, where the norms' eps matters", ids, caches, tiny, 2),
        case("a cache of more than 1,024 tokens", *inputs((), 1030, 4, 1), 1),
    ]
