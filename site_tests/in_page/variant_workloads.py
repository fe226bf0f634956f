"""What the benchmark of accepted variants times.

A workload takes passed answers and a hook, and returns the work to time.
"""

import copy
import functools
import json
import time
from statistics import median

import numpy as np

from lessons_py import dates, in_float32, palindromes, stories, train, with_dropout
from lessons_py import transformer as model
from lessons_py.base import events
from lessons_py.course.binding import link
from lessons_py.models.minilm.encoder import MiniLM
from lessons_py.models.smol.model import MODEL
from lessons_py.training.decoding import Sampler

rng = np.random.default_rng(0)


def training(p, logits_and_targets, pad_id):
    """A step of a lesson's training, with that lesson's sizes."""

    def workload(answers, hook):
        course = link(answers, [hook, in_float32])
        noisy = link(answers, [hook, with_dropout(course.dropout, 0.1, rng)])

        def loss(p):
            return course.cross_entropy(*logits_and_targets(noisy, p), pad_id)

        return lambda: train(course, p, loss, 1, title=None)

    return workload


def blanks():
    ids, targets = palindromes.batch(rng, 32)
    p = model.init_encoder_only(rng, len(palindromes.ALPHABET), 48, 1, 64)
    return training(p, lambda course, p: (course.encoder_only(ids, p, 4), targets), palindromes.PAD)


def translation():
    source, target = dates.batch(rng, 20)
    given = np.insert(target[:, :-1], 0, dates.START, axis=1)
    p = model.init_transformer(rng, len(dates.ALPHABET), 48, 1, 48)
    return training(
        p, lambda course, p: (course.transformer(source, given, p, 6, dates.PAD), target), None
    )


def storytelling():
    ids = rng.choice(stories.as_ids(), 16)
    p = model.init_decoder_only(rng, len(stories.WORDS), 48, 2, 48)
    return training(
        p, lambda course, p: (course.decoder_only(ids[:, :-1], p, 6), ids[:, 1:]), stories.PAD
    )


def sentence():
    text = " ".join(["the cat sat on the mat"] * 5)  # 32 tokens, with the two special ones
    return lambda answers, hook: functools.partial(
        MiniLM(link(answers, [hook, in_float32])).embed, [text]
    )


def chat(known, new):
    """Read `new` tokens after `known` ones, and draw the next as the chat box does."""
    smol, ids = MODEL.glue(link()), [*range(1000, 1000 + known), *range(500, 500 + new)]
    cache = smol.new_cache()
    cache.next_logits(smol.forward, ids[:known])

    def workload(answers, hook):
        course = link(answers, [hook, in_float32])
        forward = smol.using(course).forward

        def work():
            logits = copy.copy(cache).next_logits(forward, ids)
            Sampler(0.7, None, 0.9).choose(course, logits, 0)

        return work

    return workload


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(workload, variants, turns):
    """Print the ratio to the reference of each variant of a function that the workload calls."""
    used, ratios = set(), {}

    def note(name, function):  # a hook is applied at a function's first call
        used.add(name)
        return function

    with events.listening(lambda event: None):
        reference = workload({}, note)
        reference()
        for exercise in sorted(used & variants.keys()):
            for name, source in variants[exercise].items():
                work = workload({exercise: source}, lambda _, function: function)
                work()
                ratios[f"{exercise}: {name}"] = median(
                    seconds(work) / seconds(reference) for _ in range(turns)
                )
    print(json.dumps(ratios))
