"""What the benchmark of slow answers times. `bind` is a cell's, which has the passed answers."""

import time

import numpy as np

from lessons_py import in_float32, palindromes, value_and_grad
from lessons_py.models.llama.kv_cache import Reader

SECONDS = 7


def training(course):
    """Return what takes a step like those of the lesson that fills in blanks."""
    rng = np.random.default_rng(0)
    p = course.init_encoder_only(rng, len(palindromes.ALPHABET), d_model=48, layers=1, d_ff=64)
    ids, targets = palindromes.batch(rng, 32)
    step = value_and_grad(lambda p: course.cross_entropy(course.encoder_only(ids, p, 4), targets))
    return lambda: step(p)


def writing(course):
    reader = Reader()
    return lambda: reader.read(course, [1000])


def reading(course):
    return lambda: Reader().read(course, range(1000, 1032))


def seconds_of(step):
    began = time.perf_counter()
    step()
    return time.perf_counter() - began


def compare(work, bind):
    """The mean seconds of a step with the stopwatch and without: in its first second, and after."""
    watched = work(bind(wrap=in_float32))
    bind.__self__.stopwatch = None
    steps = [watched, work(bind(wrap=in_float32))]
    turns, end = [], time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        order = 1 if len(turns) % 2 else -1
        turns.append([seconds_of(step) for step in steps[::order]][::order])
    times = np.array(turns[1:])
    is_early = times[:, 0].cumsum() < 1
    print(*times[is_early].mean(axis=0), *times[~is_early].mean(axis=0))


def repeat(work, bind):
    step, times = work(bind(wrap=in_float32)), []
    while sum(times) < SECONDS:
        times.append(seconds_of(step))
    print(np.mean(times[1:]))
