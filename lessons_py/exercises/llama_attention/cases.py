from collections.abc import Callable

from lessons_py.exercises.inputs import Case, Draw, case
from lessons_py.exercises.llama_inputs import (
    LLAMA_AXES,
    LLAMA_INNER_AXES,
    draw_attention,
    draw_cache,
)
from lessons_py.transformer.aliases import Weights

AXES = LLAMA_AXES
INNER_AXES = LLAMA_INNER_AXES

EQUIVALENT = {
    "return sliced.swapaxes(-3, -2)": "a swap is the same both ways",
    "by_token = x.swapaxes(-3, -2)": "a swap is the same both ways",
    "return by_token.reshape((*by_token.shape[:-2], x.shape[-3] * by_token.shape[-1]))": (
        "the swap leaves the last axis alone"
    ),
    "groups, start = (cache['v'].shape[-3], cache['k'].shape[-2])": "k and v have one shape",
    "groups, start = (cache['k'].shape[-3], cache['v'].shape[-2])": "k and v have one shape",
    "position = np.arange(v.shape[-2])": "k and v have one shape",
}


def cached_cases(draw: Draw, weights: Callable[[Draw, int, int, int], Weights]) -> list[Case]:
    """For a function of (x, cache, p, num_heads, base). `weights(draw, H, G, d)` makes its p."""

    def inputs(*batch: int, t: int = 5, s: int = 7, h: int = 6, g: int = 2, d: int = 4) -> tuple:
        cache = draw_cache(draw, batch, g, s, d)
        return draw.array(*batch, t, h * d), cache, weights(draw, h, g, d), h

    return [
        case("five new tokens after seven cached ones", *inputs()),
        case("a base of 50", *inputs(), 50.0),
        case("an empty cache", *inputs(t=3, s=0, h=4)),
        case("one new token", *inputs(t=1, s=4, g=3), 100000.0),
        case("a batch", *inputs(3, t=4, s=1, h=4, d=6), 500.0),
        case("two batch axes, and one group", *inputs(2, 3, t=2, s=3, h=2, g=1)),
        case("B, T, S, H and G all equal", *inputs(2, t=2, s=2, h=2)),
        case("a long cache", *inputs(1, t=2, s=70, h=1, g=1, d=8)),
    ]


def cases() -> list[Case]:
    draw = Draw()
    ordinary = cached_cases(draw, draw_attention)
    x, cache, p, num_heads = ordinary[2].args
    full = draw.array(2, 2), draw_cache(draw, (), 1, 2046, 2), draw_attention(draw, 1, 1, 2), 1
    return [
        *ordinary,
        case("large scores", x * 300, cache, p, num_heads),
        case("the last two of the chat model's 2,048 positions", *full),
    ]
