from lessons_py.exercises.encoder_block.cases import block_cases
from lessons_py.exercises.inputs import Case, Draw


def cases() -> list[Case]:
    draw = Draw(2)
    return block_cases(draw, draw.encoder_block)
