from lessons_py.exercises.encoder_block.cases import block_cases
from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw, case
from lessons_py.transformer import causal_mask, gelu
from lessons_py.transformer.aliases import Weights

AXES = WEIGHT_AXES | {"x": "... T D", "mask": "... H T T"}
INNER_AXES = HEAD_WIDTH


def cases() -> list[Case]:
    draw = Draw(1)

    def stack(d: int, *widths: int) -> list[Weights]:
        return [draw.encoder_block(d, width) for width in widths]

    return [
        *block_cases(draw, lambda d, f: stack(d, f, f)),
        case("one block", draw.array(3, 4), stack(4, 5), 2, causal_mask(3), gelu),
        case("three blocks of different widths", draw.array(2, 3, 6), stack(6, 4, 7, 5), 3),
        case("seven blocks", draw.array(3, 8), stack(8, *[4] * 7), 2, causal_mask(3), gelu),
        case("the same weights three times", draw.array(3, 6), stack(6, 5) * 3, 2),
        case("no blocks", draw.array(3, 4), [], 2),
    ]
