"""What the benchmark of slow answers times. `bind` is a cell's, which has the passed answers."""

import time

import numpy as np

from lessons_py import in_float32, palindromes, value_and_grad
from lessons_py.grading.speed import slowdown
from lessons_py.models.smol.model import MODEL
from lessons_py.runner.slow_answers import SLOW

SECONDS = 5


def training(course):
    """Return what takes a step like those of the lesson that fills in blanks."""
    rng = np.random.default_rng(0)
    p = course.init_encoder_only(rng, len(palindromes.ALPHABET), d_model=48, layers=1, d_ff=64)
    ids, targets = palindromes.batch(rng, 32)
    step = value_and_grad(lambda p: course.cross_entropy(course.encoder_only(ids, p, 4), targets))
    return lambda: step(p)


def writing(course):
    smol = MODEL.glue(course)
    cache = smol.new_cache()
    return lambda: cache.next_logits(smol.forward, [*cache.ids, 1000])


def reading(course):
    smol = MODEL.glue(course)
    return lambda: smol.new_cache().next_logits(smol.forward, list(range(1000, 1032)))


def seconds_of(step):
    began = time.perf_counter()
    step()
    return time.perf_counter() - began


def compare(work, bind):
    """The median seconds of a step that is watched, and of one that is not, by turns."""
    watched = work(bind(wrap=in_float32))
    bind.__self__.slow_answers = None
    steps = [watched, work(bind(wrap=in_float32))]
    turns, end = [], time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        order = 1 if len(turns) % 2 else -1
        turns.append([seconds_of(step) for step in steps[::order]][::order])
    print(*np.median(turns, axis=0))


def repeat(work, bind):
    step, end = work(bind(wrap=in_float32)), time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        step()


def slowdowns(variants):
    """Print the variants that are at least half way to being called slow."""
    for name, sources in variants.items():
        for variant, source in sources.items():
            if (times := slowdown(name, (name, source))) > SLOW / 2:
                print(f"  {name + ', ' + variant:48} {times:.0f}×", "slow" * (times >= SLOW))
