"""Turn the model's checkpoint into the one file that weights.py reads. Only the build runs it."""

from pathlib import Path

import numpy as np
import safetensors.numpy

from lessons_py import transformer as course
from lessons_py.models.minilm.weights import LAYERS, MAX_TOKENS, NUM_HEADS
from lessons_py.models.rounding import round_for, round_rows
from lessons_py.transformer.aliases import Array, Weights
from lessons_py.transformer.multi_head import merge_heads, split_heads

CREDIT = (
    "sentence-transformers/all-MiniLM-L6-v2, by the Sentence Transformers project, Apache-2.0. "
    "Changed by Add & Norm: renamed, rounded to 8 bits, and without the parts that it does not use."
)

# The course's part, its weight and bias, and the checkpoint's module that holds them.
BLOCK = [
    ("attention", "w_q", "b_q", "attention.self.query"),
    ("attention", "w_k", "b_k", "attention.self.key"),
    ("attention", "w_v", "b_v", "attention.self.value"),
    ("attention", "w_o", "b_o", "attention.output.dense"),
    ("norm1", "gamma", "beta", "attention.output.LayerNorm"),
    ("feed_forward", "w1", "b1", "intermediate.dense"),
    ("feed_forward", "w2", "b2", "output.dense"),
    ("norm2", "gamma", "beta", "output.LayerNorm"),
]
# Places in the vocabulary.
SPECIAL = PAD, UNK, CLS, SEP, MASK = 0, 100, 101, 102, 103
FIRST_CHARACTER, FIRST_WORD = 999, 1996


def read_checkpoint(folder: Path) -> tuple[dict[str, Array], list[Weights]]:
    """The input layer and the blocks at full precision, as the course's functions take them."""
    theirs = safetensors.numpy.load_file(folder / "model.safetensors")
    segment = theirs["embeddings.token_type_embeddings.weight"][0]  # the same for every token
    first = {
        "table": theirs["embeddings.word_embeddings.weight"],
        "positions": theirs["embeddings.position_embeddings.weight"][:MAX_TOKENS] + segment,
        "gamma": theirs["embeddings.LayerNorm.weight"],
        "beta": theirs["embeddings.LayerNorm.bias"],
    }
    blocks: list[Weights] = [{} for _ in range(LAYERS)]
    for layer, p in enumerate(blocks):
        for part, weight, bias, module in BLOCK:
            p.setdefault(part, {})[weight] = theirs[f"encoder.layer.{layer}.{module}.weight"].T
            p[part][bias] = theirs[f"encoder.layer.{layer}.{module}.bias"]
    return first, blocks


def pack(folder: Path) -> bytes:
    first, blocks = read_checkpoint(folder)
    arrays = first | {"vocabulary": np.frombuffer((folder / "vocab.txt").read_bytes(), np.uint8)}
    arrays["table"], arrays["table.scales"] = round_rows(first["table"])
    arrays["table.exact"] = first["table"][: MASK + 1]  # the special tokens' rows round badly
    samples = _sample_texts(first)
    for layer, p in enumerate(blocks):
        seen, samples = zip(*(_watch_block(x, p) for x in samples), strict=True)
        for part, weights in p.items():
            for key, values in weights.items():
                name = f"{layer}.{part}.{key}"
                if values.ndim == 1:
                    arrays[name] = values
                else:
                    inputs = np.concatenate([each[key] for each in seen])
                    arrays[name], arrays[f"{name}.scales"] = round_for(inputs, values.T)
    return safetensors.numpy.save(arrays, {"credit": CREDIT})


def _sample_texts(first: dict[str, Array]) -> tuple[Array, ...]:
    """The first block's input for random texts, short and long, varied and repetitive."""
    rng = np.random.default_rng(0)
    samples = []
    for length in np.geomspace(1, MAX_TOKENS - 2, 100).astype(int):
        # The vocabulary lists its words from common to rare.
        words = FIRST_WORD - 1 + (len(first["table"]) - FIRST_WORD) ** rng.random(length)
        characters = FIRST_CHARACTER + rng.integers(64, size=length)
        kinds = [words.astype(int), characters, rng.choice(SPECIAL, length)]
        pool = np.choose(rng.choice(3, length, p=[0.7, 0.2, 0.1]), kinds)
        ids = [CLS, *rng.choice(pool[: round(length ** rng.random())], length), SEP]
        x = first["table"][ids] + first["positions"][: len(ids)]
        samples.append(course.layer_norm(x, first["gamma"], first["beta"]))
    return tuple(samples)


def _watch_block(x: Array, p: Weights) -> tuple[dict[str, Array], Array]:
    """What each matrix of a block is applied to, and the block's output."""
    a, f = p["attention"], p["feed_forward"]
    q, k, v = (split_heads(x @ a[f"w_{part}"] + a[f"b_{part}"], NUM_HEADS) for part in "qkv")
    heads = merge_heads(course.attention(q, k, v)[0])
    middle = course.add_and_norm(x, heads @ a["w_o"] + a["b_o"], p["norm1"])
    hidden = course.gelu(middle @ f["w1"] + f["b1"])
    inputs = {"w_q": x, "w_k": x, "w_v": x, "w_o": heads, "w1": middle, "w2": hidden}
    return inputs, course.add_and_norm(middle, hidden @ f["w2"] + f["b2"], p["norm2"])
