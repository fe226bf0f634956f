from lessons_py.exercises.paper_parts import encoder_drawing
from lessons_py.transformer import pre_norm_block

DRAWING = encoder_drawing(pre_norm_block)
