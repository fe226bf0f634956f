"""A task for an encoder-only model: fill in the blanks of a palindrome, as in ab_de__dcb_."""

from __future__ import annotations

import numpy as np

from lessons_py.transformer.aliases import Array

ALPHABET = "._abcdefgh"
PAD, BLANK, FIRST_LETTER = 0, 1, 2
HALF, BLANKS = 5, 3


def batch(rng: np.random.Generator, size: int, held_out: bool = False) -> tuple[Array, Array]:
    """Return (ids, targets), each (B, 10). A target is PAD wherever there is no blank.

    One palindrome in five is held out, with every way of blanking it.
    """
    letters = len(ALPHABET) - FIRST_LETTER
    number = 5 * rng.integers(0, letters**HALF // 5, size)
    if not held_out:
        number += rng.integers(1, 5, size)
    half = number[:, None] // letters ** np.arange(HALF) % letters + FIRST_LETTER
    whole = np.concatenate([half, half[:, ::-1]], axis=1)
    chosen = rng.random((size, HALF)).argsort(axis=1) < BLANKS
    on_left = rng.random((size, HALF)) < 0.5  # a letter and its twin are never both blank
    blank = np.concatenate([chosen & on_left, (chosen & ~on_left)[:, ::-1]], axis=1)
    return np.where(blank, BLANK, whole), np.where(blank, whole, PAD)


def problem(text: str) -> str | None:
    """Why the model cannot read what a learner typed, if it cannot."""
    if len(text) == 2 * HALF and set(text) <= set(ALPHABET[BLANK:]):
        return None
    letters = f"{ALPHABET[FIRST_LETTER]} to {ALPHABET[-1]}"
    return f"Type {2 * HALF} characters: the letters {letters}, and _ for a blank."


def encode(text: str) -> Array:
    return np.array([ALPHABET.index(character) for character in text])


def decode(ids: Array) -> str:
    return "".join(ALPHABET[i] for i in ids)
