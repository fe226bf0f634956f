from lessons_py.exercises.paper_parts import encoder_drawing
from lessons_py.transformer import encoder_block

DRAWING = encoder_drawing(encoder_block)
