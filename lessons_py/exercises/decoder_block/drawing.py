import numpy as np

from lessons_py.exercises.inputs import Draw
from lessons_py.exercises.paper_parts import ABOUT, PARTS, D, F, H, S, T
from lessons_py.tracing.declaration import Drawing
from lessons_py.transformer import causal_mask, decoder_block

draw = Draw(1)
DRAWING = Drawing(
    decoder_block,
    PARTS,
    f"{ABOUT}, a causal mask, and {S} memory tokens with the last one masked",
    inputs={"y": draw.array(1, T, D), "memory": draw.array(1, S, D)},
    p=draw.decoder_block(D, F),
    options=(H, causal_mask(T), (np.arange(S) < S - 1).reshape(1, 1, 1, S)),
)
