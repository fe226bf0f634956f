from lessons_py.exercises.encoder_block.cases import block_cases
from lessons_py.exercises.inputs import HEAD_WIDTH, WEIGHT_AXES, Case, Draw

AXES = WEIGHT_AXES | {"x": "... T D", "mask": "... H T T"}
INNER_AXES = HEAD_WIDTH


def cases() -> list[Case]:
    draw = Draw(2)
    return block_cases(draw, draw.encoder_block)
