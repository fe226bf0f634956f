"""The loss to beat: that of a bigram model, which predicts each token from the one before it."""

import numpy as np

from lessons_py.transformer.aliases import Array

DISCOUNT = 0.75


def bigram_probabilities(ids: Array, vocab_size: int) -> Array:
    """(V, V), with Kneser-Ney smoothing. Row i has the probability of each token after token i.

    Plain counts would give an unseen pair no chance, and make the baseline too easy to beat. So each
    pair that was seen gives up a part of one count. That is shared out among all the tokens, and
    most goes to those that follow many different tokens.
    """
    pairs = ids[:-1] * vocab_size + ids[1:]
    counts = np.bincount(pairs, minlength=vocab_size**2).reshape(vocab_size, vocab_size)
    shares = (counts > 0).sum(axis=0) + 0.1  # a token that was never seen gets a little too
    kept = np.maximum(counts - DISCOUNT, 0)
    spare = np.maximum((counts - kept).sum(axis=1, keepdims=True), DISCOUNT)
    smoothed = kept + spare * shares / shares.sum()
    return smoothed / smoothed.sum(axis=1, keepdims=True)


def bigram_loss(training: Array, held_out: Array, vocab_size: int) -> float:
    """Its mean loss on every held-out token but the first, which is how the model is scored too."""
    probabilities = bigram_probabilities(training, vocab_size)
    return float(-np.log(probabilities[held_out[:-1], held_out[1:]]).mean())
