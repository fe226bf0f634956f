from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw, case

AXES = WEIGHT_AXES | {"x": "... 1 D", "k": "... T D", "v": "... T D"}
INNER_AXES = HEAD_WIDTH | {"T+1": lambda T: T + 1}

EQUIVALENT = {
    "return sliced.swapaxes(-3, -2)": "a swap is the same both ways",
    "by_token = x.swapaxes(-3, -2)": "a swap is the same both ways",
    "return by_token.reshape((*by_token.shape[:-2], x.shape[-3] * by_token.shape[-1]))": (
        "the swap leaves the last axis alone"
    ),
    "return x.reshape((*by_token.shape[:-2], x.shape[-3] * x.shape[-1]))": (
        "with one token, the swap moves no number"
    ),
}


def cases() -> list[Case]:
    draw = Draw()

    def step(about: str, batch: tuple, cached: int, d: int, heads: int, scale: float = 1) -> Case:
        cache = {part: draw.array(*batch, cached, d, scale=scale) for part in "kv"}
        return case(about, draw.array(*batch, 1, d, scale=scale), cache, draw.attention(d), heads)

    return [
        step("two cached tokens and two heads", (), 2, 6, 2),
        step("an empty cache", (), 0, 4, 2),
        step("a batch", (2,), 5, 12, 3),
        step("a batch with an empty cache", (3,), 0, 6, 3),
        step("one head and one cached token", (), 1, 5, 1),
        step("B, T, D and H all equal", (4,), 4, 4, 4),
        step("two batch axes", (2, 3), 4, 10, 2),
        step("a long cache", (1,), 70, 8, 4),
        step("large scores", (), 3, 4, 2, scale=60),
        step("a cache of 2,047 tokens", (), 2047, 2, 1),
    ]
