"""What the benchmarks time. The same text runs in our page, on stock Pyodide and on the desktop."""

import time

import numpy as np

from lessons_py import transformer as model
from lessons_py.base.trees import map_leaves

rng = np.random.default_rng(0)


def report(work, seconds=0.05):
    """Print the median time of a call, over three rounds."""
    work()
    rounds = []
    for _ in range(3):
        calls, start = 0, time.perf_counter()
        while (passed := time.perf_counter() - start) < seconds:
            work()
            calls += 1
        rounds.append(passed / calls)
    print(sorted(rounds)[1])


def matmul(dtype, left, right, transposed=""):
    def operand(shape, flip):
        values = rng.random(shape, dtype) - 0.5
        return values.reshape(*shape[:-2], shape[-1], shape[-2]).mT if flip else values

    a, b = operand(left, "a" in transposed), operand(right, "b" in transposed)
    repeats = range(100 if a.size + b.size < 5000 else 1)  # so that the clock's own cost is small

    def work():
        for _ in repeats:
            a @ b

    report(work, 0.03)


def touch_each_cache_line(shape):
    report(np.ones(shape, np.float32).view(np.uint8).reshape(-1, 64)[:, 0].max)


def expression(text, dtype="float32", positive=False, wrap=lambda f: f):
    x = rng.normal(size=(512, 256)).astype(dtype)
    f, x = wrap(eval(f"lambda x: {text}", {"np": np})), np.abs(x) if positive else x
    report(lambda: f(x), 0.02)


def expression_and_gradient(text, dtype, positive):
    from lessons_py.numerics.gradients import value_and_grad

    expression(f"({text}).sum()", dtype, positive, value_and_grad)


def one_block():
    p, x = model.init_encoder_block(rng, 64), rng.normal(size=(32, 16, 64)).astype(np.float32)
    report(lambda: model.encoder_block(x, p, 4, None, model.gelu))


def training_inputs():
    """The weights of 2 blocks with D = 64, and a batch of 32 by 16."""
    rng = np.random.default_rng(0)
    return model.init_encoder_only(rng, 32, 64, 2), rng.integers(32, size=(32, 16))


def training_step(value_and_grad):
    """The gradient and Adam's update. A step returns the loss, followed by the table's gradient."""
    p, ids = training_inputs()
    gradient = value_and_grad(lambda p: model.cross_entropy(model.encoder_only(ids, p, 4), ids))

    def step():
        loss, grads = gradient(p)
        map_leaves(lambda w, g: model.adam_step(w, g, w, w * w, 1, 1e-3), p, grads)
        return np.append(loss, grads["table"])

    return step


def sentence_encoder():
    from lessons_py.course.binding import link
    from lessons_py.models.minilm.encoder import MiniLM

    return MiniLM(link()).embed


SENTENCE = " ".join(["the cat sat on the mat"] * 5)  # 32 tokens, with the two special ones
