"""Writing text with a trained model."""

from types import SimpleNamespace

import numpy as np

from lessons_py.base import events
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.tokenizer import Tokenizer
from lessons_py.training.own_model.trainer import logits_of

MAX_PROMPT = 10_000  # characters


def write(
    course: SimpleNamespace,
    model: Checkpoint,
    prompt: str = "",
    tokens: int = 150,
    temperature: float = 0.8,
    seed: int = 0,
) -> str:
    """The prompt and what follows it. With no prompt, the model starts after a line break.

    It reads only the last `context` tokens, since it was never trained on a longer window.
    """
    if len(prompt) > MAX_PROMPT:
        raise ValueError(f"The prompt has {len(prompt):,} characters. The limit is {MAX_PROMPT:,}.")
    if not temperature > 0:
        raise ValueError(
            "The temperature must be above 0. At 0.1, the likeliest token mostly wins."
        )
    rng, tokenizer = np.random.default_rng(seed), Tokenizer(model.merges, course.bpe)
    ids = tokenizer.encode(prompt.encode(errors="replace").decode() or "\n").tolist()
    for done in range(tokens):
        logits = logits_of(course, model.p, model.num_heads, np.array(ids[-model.context :]))[-1]
        probabilities = course.sampling_probabilities(logits, temperature)
        ids.append(int(course.draw_token(probabilities, rng)))
        if tokens > 100:
            events.progress(done, tokens, "Writing")
    # All at once, since a character may be split over tokens. The last may still be cut short.
    return tokenizer.decode(ids if prompt else ids[1:]).removesuffix("�")


def printable(text: str, one_line: bool = False) -> str:
    """With � for each control character, of which an untrained model writes many."""
    controls = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "�")
    return text.translate(controls | ({10: "↵"} if one_line else {}))
