"""The step generator and the token generator, against loops that are written out."""

from functools import partial
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py import train
from lessons_py import transformer as course
from lessons_py.base import events
from lessons_py.training.decoding import Sampler, generate_tokens
from lessons_py.training.kv_cache import CHUNK, KVCache
from lessons_py.training.steps import Diverged, clip_gradients, linear_schedule, training_steps

QUICK = settings(derandomize=True, deadline=None, max_examples=25, database=None)
LLAMA = course.init_llama(np.random.default_rng(0), 11, 8, 1, 2, 1)
EMPTY = course.init_caches(LLAMA["blocks"], 2)


def squares(p, t):
    return sum((w * w).sum() for w in p.values()), {name: 2 * t * p[name] for name in reversed(p)}


@QUICK
@given(
    st.lists(st.lists(st.integers(1, 4), max_size=3), min_size=1, max_size=4),
    st.sampled_from([None, 0.0, 0.5]),
    st.integers(1, 3),
)
def test_steps_equal_adam_on_each_array_to_the_bit_even_when_resumed(shapes, decay, pause):
    rng, schedule = np.random.default_rng(0), linear_schedule(4, 0.1, 2)
    p = {f"w{i}": rng.standard_normal(shape, np.float32) for i, shape in enumerate(shapes)}
    steps = partial(training_steps, course, squares, schedule=schedule, weight_decay=decay)
    paused = list(steps(p, range(1, 5)))[pause - 1]  # later steps leave its arrays alone
    *_, last = steps(paused.p, range(pause + 1, 5), means=paused.means())

    for name, w in p.items():
        w, m, v, own = w.ravel(), 0, 0, decay if decay and w.ndim > 1 else 0
        for t in range(1, 5):
            w, m, v = course.adamw_step(w, 2 * t * w, m, v, t, schedule(t), own)
        for found, expected in zip((last.p, *last.means()), (w, m, v), strict=True):
            np.testing.assert_array_equal(found[name], expected.reshape(p[name].shape), strict=True)


def test_the_linear_schedule_rises_then_falls():
    assert list(map(linear_schedule(5, 4, 2), range(1, 6))) == [2, 4, 3, 2, 1]


def test_clipping_scales_all_gradients_by_one_factor_and_leaves_short_ones():
    grads = {"b": [np.array([3.0])], "a": np.array([[4.0]])}
    clipped, norm = clip_gradients(grads, 1.0)
    assert (norm, clipped["b"][0][0], clipped["a"][0, 0]) == pytest.approx((5, 0.6, 0.8))
    assert clip_gradients(grads, 6.0) == (grads, 5)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("max_norm", [None, 1.0])
@pytest.mark.parametrize(
    "third",
    [(np.nan, 1, 1), (np.inf, 1, 1), (1, np.nan, 1), (1, -np.inf, 1), (1, 1e30, 1), (1, 1, 1e39)],
    ids=str,
)
def test_a_step_with_a_loss_gradient_or_weight_that_is_not_finite_is_never_yielded(third, max_norm):
    loss, grad, lr = zip((1, 1, 1), (1, 1, 1), third, strict=True)
    steps = training_steps(
        course,
        lambda _, t: (loss[t - 1], [np.float32([1, grad[t - 1]])]),
        [np.ones(2)],
        range(1, 4),
        lambda t: lr[t - 1],
        max_norm=max_norm,
    )
    assert [step.number for step in islice(steps, 2)] == [1, 2]
    with pytest.raises(Diverged, match="at step 3"):
        next(steps)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_cells_training_that_diverges_says_so_and_returns_its_last_finite_weights():
    with events.listening((seen := []).append):
        p, losses = train(course, {"w": np.ones(1)}, lambda p: np.log(p["w"]).sum(), 5, 0.7, 1)
    assert np.isnan(losses).tolist() == [False, False, True, True, True]
    assert -1 < p["w"][0] < 0
    assert "broke down at step 3" in next(e["text"] for e in seen if e["type"] == "notice")


def forward(ids, caches):
    return course.llama(ids, caches, LLAMA, 2)


def uncached(ids):
    return forward(np.array(ids), EMPTY)[0][-1]


def written(prompt, count, sampler, model=uncached, stop_ids=()):
    draws = generate_tokens(course, model, prompt, sampler, stop_ids)
    return [draw.id for draw in islice(draws, count)]


def test_temperature_0_is_greedy_decoding():
    expected = course.greedy_decode(lambda ids: forward(ids, EMPTY)[0], np.array([3, 1]), 6)
    assert written([3, 1], 6, Sampler(seed=5)) == expected[2:].tolist()


def test_a_sampled_text_is_the_same_when_cached_or_resumed_and_ends_before_a_stop_token():
    sampler = Sampler(3.0, seed=1)
    whole = written([3], 8, sampler)
    assert whole != written([3], 8, Sampler(3.0, seed=2))
    assert written([3], 8, sampler, partial(KVCache(EMPTY).next_logits, forward)) == whole
    assert written([3, *whole[:5]], 3, sampler) == whole[5:]
    assert written([3], 8, sampler, stop_ids=whole[4:5]) == whole[: whole.index(whole[4])]


def test_a_logit_of_minus_infinity_rules_a_token_out_and_nan_is_refused():
    assert set(written([0], 20, Sampler(1.0), lambda _: np.array([0, -np.inf, 0]))) == {0, 2}
    with pytest.raises(ValueError, match="not finite"):
        written([0], 1, Sampler(), lambda _: np.array([0, np.nan]))


@QUICK
@given(st.lists(st.lists(st.integers(0, 1), min_size=1, max_size=7), max_size=4), st.integers(1, 3))
def test_a_cache_gives_the_right_logits_after_any_texts_and_a_prefill_left_early(texts, chunk):
    cache = KVCache(EMPTY)
    for ids in texts:
        assert len(next(cache.prefill(forward, ids, chunk), [])) <= chunk
        np.testing.assert_allclose(cache.next_logits(forward, ids), uncached(ids), atol=1e-5)
        assert (cache.ids, list(cache.prefill(forward, ids))) == (ids, [])


def test_only_a_long_prefill_reports_its_progress():
    cache, ids = KVCache([]), [0] * (2 * CHUNK + 1)
    with events.listening((seen := []).append):
        for text in (ids[:1], ids, [*ids, 1]):
            cache.next_logits(lambda new, caches: (np.zeros((len(new), 2)), caches), text)
    assert [(e["done"], e["total"]) for e in seen] == [(CHUNK, 2 * CHUNK), (2 * CHUNK, 2 * CHUNK)]
