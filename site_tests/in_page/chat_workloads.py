"""What the chat model's benchmark times. Each function prints its figures on one line."""

import time
from statistics import median

import numpy as np

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.binding import bind
from lessons_py.models.llama.kv_cache import Reader


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def read_and_write(smol, prompt, steps, **sampling):
    """The seconds for each token read, and for each one written after the first."""
    ids = smol.encode(prompt)
    tokens = smol.stream(ids, steps + 1, **sampling)
    reading, rest = seconds(lambda: next(tokens)), []
    writing = seconds(lambda: rest.extend(tokens))
    print(reading / len(ids), writing / len(rest))


def early_and_late(smol, early, late):
    """The seconds for a token at two places in a text, by turns."""
    readers = [Reader(), Reader()]
    for reader, length in zip(readers, (early, late), strict=True):
        for chunk in np.arange(1000, 1000 + length).reshape(-1, 50).tolist():
            smol.read(reader, chunk)
    turns = [[seconds(lambda r=r: smol.read(r, [500])) for r in readers] for _ in range(15)]
    print(*map(median, zip(*turns, strict=True)))


def kernel_alone(smol, tokens):
    """The seconds that the products with the weights take, for each token."""
    p = smol.weights
    matrices = [w for _, w in leaves(p["blocks"]) if w.ndim == 2]
    x = {len(w): np.ones((tokens, len(w)), np.float32) for w in matrices}

    def products():
        for w in matrices:
            w.rows.dot(x[len(w)])
        p["table"].rows.dot(x[576][-1:])

    print(median(seconds(products) for _ in range(5)) / tokens)


def in_float32_on_stock(prompt):
    """Return a function that prints the seconds for a token, with the weights as plain arrays."""
    from lessons_py.models.llama.chat_model import Smol

    smol, reader = Smol(bind()), Reader(every_token=True)
    reader.p = map_leaves(np.ascontiguousarray, reader.p)
    smol.read(reader, smol.encode(prompt).tolist())
    return lambda: print(median(seconds(lambda: smol.read(reader, [500])) for _ in range(3)))
