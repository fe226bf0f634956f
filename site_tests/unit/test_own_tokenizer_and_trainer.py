"""The parts of "Your own model" that know nothing of the page."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py import transformer as course
from lessons_py.training.own_model import tokenizer, trainer
from lessons_py.training.own_model.baseline import bigram_loss, bigram_probabilities
from lessons_py.training.own_model.checkpoint import Checkpoint
from lessons_py.training.own_model.corpus import HELD_OUT_BYTES, digest, make_corpus, split_text
from lessons_py.training.own_model.curves import record_training_loss
from lessons_py.training.own_model.inference import logits_of
from lessons_py.training.own_model.sample import sample_text
from lessons_py.training.steps import arrays_in

QUICK = settings(derandomize=True, deadline=None, max_examples=40, database=None)
MIXED = st.lists(st.sampled_from("ab \n\t\r1.éяक中🦔\u200d\0"), max_size=200).map("".join)


@QUICK
@given(
    MIXED, MIXED | st.binary().map(lambda data: data.decode(errors="replace")), st.integers(0, 60)
)
def test_any_text_comes_back_from_its_ids_whatever_the_merges_came_from(seen, text, count):
    merges = tokenizer.learn_merges(seen, count, course.learn_merge)
    made = tokenizer.Tokenizer(merges, course.bpe)
    assert made.decode(made.encode(text)) == text
    assert len(set(made.pieces)) == 256 + len(merges) <= 256 + count


@pytest.mark.parametrize("letters", ["ACGT", "的一是不了人我在", "กขคงจ", "🦔🌍", " \t"])
def test_the_work_of_one_call_stays_small_in_a_long_text_without_spaces(letters):
    text = "".join(np.random.default_rng(0).choice(list(letters), 60_000))
    sizes = []

    def learn_merge(words):
        sizes.append(sum(map(len, words)))
        return course.learn_merge(words)

    assert len(tokenizer.learn_merges(text, 1, learn_merge)) == 1
    assert sizes[0] < 1.1 * tokenizer.SAMPLE_BYTES
    assert max(len(word.encode()) for word in tokenizer.WORD.findall(text)) <= 37


@QUICK
@given(st.integers(200, 40_000))
def test_each_character_is_either_trained_on_or_held_out(length):
    text = "".join(map(chr, range(0x10000, 0x10000 + length)))  # all differ, and take 4 bytes
    training, held_out = split_text(text)
    assert "".join(sorted(training + held_out)) == text
    assert len(held_out) == pytest.approx(min(length / 10, HELD_OUT_BYTES / 4), abs=5)


def test_the_merges_learn_nothing_from_the_held_out_text():
    corpus = make_corpus(course, ("ab " * 30 + "xy xy xy x") * 8, 20)
    assert corpus.tokenizer.decode(corpus.held_out) == "xy xy xy x" * 8
    assert corpus.tokenizer.merges == [("a", "b"), ("Ġ", "ab")]
    assert corpus.tokens_per_byte(corpus.held_out) == 1
    assert corpus.tokens_per_byte(corpus.tokenizer.encode("x ab ab")) == 1 / 3


@QUICK
@given(st.lists(st.integers(0, 5), min_size=2, max_size=50))
def test_the_bigram_gives_every_token_a_chance(ids):
    probabilities = bigram_probabilities(np.array(ids), 8)
    assert probabilities.min() > 0
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)


def test_the_bigram_is_no_straw_man():
    """It does at least as well as adding any one number to every count."""
    corpus = make_corpus(course, sample_text()[:20_000], 16)
    training, held_out, size = corpus.training, corpus.held_out, len(corpus.tokenizer)
    counts = np.zeros((size, size))
    np.add.at(counts, (training[:-1], training[1:]), 1)
    for added in (1e-4, 1e-3, 0.01, 0.1, 1):
        plain = (counts + added) / (counts + added).sum(axis=1, keepdims=True)
        loss = -np.log(plain[held_out[:-1], held_out[1:]]).mean()
        assert bigram_loss(training, held_out, size) < loss


def test_the_rate_warms_up_stays_level_and_falls_over_the_second_half():
    recipe = trainer.Recipe(steps=1000, lr=1.0)
    rates = [recipe.schedule(step) for step in (1, 30, 500, 751, 1000)]
    assert rates == pytest.approx([1 / 30, 1, 1, 0.5, 0.002])


def small_llama():
    return course.init_llama(np.random.default_rng(0), 11, 8, 1, 2, 2)


def test_a_step_decays_the_matrices_and_not_the_norms():
    p = small_llama()

    def after(decay):
        recipe = trainer.Recipe(context=4, lr=0.3, weight_decay=decay)
        run = Checkpoint(p, 2, 4, [])
        next(trainer.train(course, run, np.arange(5), recipe))  # exactly one window fits
        return arrays_in(run.p)

    for w, plain, decayed in zip(arrays_in(p), after(0), after(10), strict=True):
        np.testing.assert_allclose(plain - decayed, 0.1 * w * (w.ndim > 1), atol=1e-6)


@pytest.mark.parametrize("length", [2, 5, 9, 15])
def test_the_held_out_loss_scores_every_token_but_the_first_once(length):
    p, ids = small_llama(), np.random.default_rng(1).integers(0, 11, length)
    losses = [
        course.cross_entropy(logits_of(course, p, 2, ids[i - i % 4 : i + 1])[-1:], ids[[i + 1]])
        for i in range(length - 1)
    ]
    found = trainer.held_out_loss(course, p, 2, ids, trainer.Recipe(batch=2, context=4))
    assert found == pytest.approx(np.mean(losses), rel=1e-5)


def test_a_point_of_the_training_curve_is_the_mean_of_ten_steps():
    curve = []
    for step in range(1, 24):
        record_training_loss(curve, step, step)
    assert curve == [(10, 5.5), (20, 15.5), (23, 22)]


def test_the_sample_stays_the_same_since_saved_runs_go_on_with_it():
    assert digest(sample_text())[:12] == "1271869aa29b"
