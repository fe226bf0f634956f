"""What the chat model's benchmark times. Each function prints its figures on one line."""

import time
from functools import partial
from statistics import median

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.binding import link
from lessons_py.models.smol.model import MODEL


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def decode_seconds(forward, cache):
    return seconds(lambda: cache.next_logits(forward, [*cache.ids, 500]))


def read_and_write(smol, prompt, steps, **sampling):
    """The seconds for each token read, and for each one written after the first."""
    ids = smol.encode(prompt)
    tokens = smol.stream(ids, steps + 1, **sampling)
    reading, rest = seconds(lambda: next(tokens)), []
    writing = seconds(lambda: rest.extend(tokens))
    print(reading / len(ids), writing / len(rest))


def bare_loop(smol, context, steps):
    """The seconds for each greedy token after `context` others, with no text and no sampling."""
    cache = smol.new_cache()
    logits = cache.next_logits(smol.forward, list(range(1000, 1000 + context)))
    start = time.perf_counter()
    for _ in range(steps):
        logits = cache.next_logits(smol.forward, [*cache.ids, int(logits.argmax())])
    print((time.perf_counter() - start) / steps)


def early_and_late(smol, early, late):
    """The seconds for a token at two places in a text, by turns."""
    caches = [smol.new_cache(), smol.new_cache()]
    for cache, length in zip(caches, (early, late), strict=True):
        cache.next_logits(smol.forward, list(range(1000, 1000 + length)))
    turns = [[decode_seconds(smol.forward, cache) for cache in caches] for _ in range(15)]
    print(*map(median, zip(*turns, strict=True)))


def kernel_alone(smol, tokens):
    """The seconds that the products with the weights take, for each token."""
    p = smol.weights
    matrices = [w for _, w in leaves(p["blocks"]) if w.ndim == 2]
    x = {len(w): np.ones((tokens, len(w)), np.float32) for w in matrices}

    def products():
        for w in matrices:
            w.rows.dot(x[len(w)])
        p["table"].rows.dot(x[p["table"].shape[1]][-1:])

    print(median(seconds(products) for _ in range(5)) / tokens)


def in_float32_on_stock(prompt):
    """Return a function that prints the seconds for a token, with the weights as plain arrays."""
    smol = MODEL.glue(link())
    forward = partial(smol.forward, p=map_leaves(np.ascontiguousarray, smol.weights))
    cache = smol.new_cache()
    cache.next_logits(forward, smol.encode(prompt).tolist())
    return lambda: print(median(decode_seconds(forward, cache) for _ in range(3)))
