"""The generation lesson's stories, baseline, samplers and typed prompts."""

import numpy as np
import pytest

from lessons_py.datasets import stories as text
from lessons_py.datasets.bigram import bigram_logits
from lessons_py.training.dropout import with_dropout
from lessons_py.training.sampling import with_cache, with_temperature
from lessons_py.transformer import decoder_only, init_decoder_only, softmax
from site_tests.support.answers import right_answers
from site_tests.support.binding import bind
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, scripts, text_of

STORY = "a grumpy goose stole a pie from a yak, so the yak chased the goose."


def briefly_trained(controls, **request):
    code = scripts()["train-to-tell-stories"].code
    code = edited(edited(code, "loss, 1000,", "loss, 2,"), "range(40)", "range(2)")
    events = events_of(code, controls=controls, **request)
    assert [event for event in events if event["type"] == "error"] == []
    return events


def plots(held_out):
    stories = map(text.decode, text.as_ids(held_out))
    return {" ".join(word for word in each.split() if word not in text.MOODS) for each in stories}


def test_no_held_out_plot_is_trained_on_in_any_mood():
    assert not plots(False) & plots(True)


def test_the_lessons_prompt_is_held_out():
    assert edited(STORY, "grumpy ", "") in plots(True)


def test_typed_text_survives_encoding():
    assert text.decode(text.encode(f"  {STORY.upper()} ")) == STORY


@pytest.mark.parametrize(
    ("old", "new"),
    [("from", "to"), ("chased", "paid"), ("the yak", "the fox"), ("goose.", "yak."), (".", "")],
)
def test_one_broken_rule_spoils_a_story(old, new):
    assert text.is_story(text.encode(STORY))
    assert not text.is_story(text.encode(edited(STORY, old, new)))


def test_bigram_counts_repeated_pairs():
    chances = softmax(bigram_logits(np.array([[0, 1, 0, 1], [0, 1, 0, 2]]), 3))
    assert np.allclose(chances[0], [0, 0.75, 0.25], atol=0.01)


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_noise_samples_from_the_tempered_softmax(temperature):
    row = np.array([1.0, 0.0, -1.0])
    noisy = with_temperature(lambda ids: np.tile(row, (len(ids), 1)), temperature, 0)
    shares = np.bincount(noisy(np.zeros(20_000)).argmax(axis=-1)) / 20_000
    assert np.allclose(shares, softmax(row / temperature), atol=0.015)


def test_cache_computes_only_new_tokens_and_goes_back_to_where_another_text_differs():
    p, steps = init_decoder_only(np.random.default_rng(0), 9, 8, 2), []

    def count(name, function):
        return lambda *args: (steps.append(name), function(*args))[1]

    model = with_cache(bind(wrap=count), p, 2)
    for ids, new in [([1, 2], 2), ([1, 2, 3], 1), ([1, 2, 3], 0), ([1, 5, 3], 2), ([1], 1)]:
        steps.clear()
        assert np.allclose(model(np.array(ids)), decoder_only(np.array(ids), p, 2), atol=1e-5)
        assert steps.count("cached_step") == new


def test_dropout_follows_the_embedding_and_all_four_sublayers():
    rng, dropped = np.random.default_rng(0), []
    noisy = bind(wrap=with_dropout(lambda x, *_: dropped.append(x) or x, 0.1, rng))
    noisy.decoder_only(np.arange(3), init_decoder_only(rng, 5, 4, 2), 2)
    assert len(dropped) == 5


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a dragon", "no token for 'dragon'"),
        ("a dragon", "Its words are: a, at, bought"),
        ("a yak!", "no token for 'yak!'"),
        ("^ _", "no token for '^'"),
        (STORY, "A full stop ends the story"),
        ("a " * 17, "17 tokens, and the limit is 16"),
        ("a " * 16, "No story begins like that"),
        ("the yak", "No story begins like that"),
    ],
)
def test_odd_prompt_gets_a_message(typed, message):
    assert message in text_of(briefly_trained({"Prompt": typed}))


@pytest.mark.parametrize("typed", ["", "  ", " A  Smug crab SOLD", STORY[:-1]])
def test_good_prompt_is_continued(typed):
    printed = text_of(briefly_trained({"Prompt": typed}))
    assert "keep every rule" in printed
    assert "No story begins" not in printed


def test_other_settings_do_not_train_again():
    kept = {e["key"]: e["value"] for e in briefly_trained({}) if e["type"] == "remember"}
    controls = {"Prompt": "a yak", "Temperature": "2", "KV cache": "true"}
    events = briefly_trained(controls, memory=kept)
    assert "progress" not in {event["type"] for event in events}
    assert "\na yak " in text_of(events)


@pytest.mark.parametrize("exercise", ["greedy_decode", "cached_attention", "cached_step"])
def test_every_accepted_answer_tells_the_same_stories(exercise):
    expected = text_of(briefly_trained({}))
    for source in right_answers(exercise).values():
        events = briefly_trained({"KV cache": "true"}, answers={exercise: source})
        assert text_of(events) == expected
