"""The training lesson's data, dropout and typed input."""

import numpy as np
import pytest

from lessons_py.base import events
from lessons_py.datasets import dates, palindromes
from lessons_py.training.dropout import with_dropout
from lessons_py.transformer import init_transformer
from site_tests.support.answers import right_answers
from site_tests.support.binding import bind
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, scripts, text_of, unpack

OWN_ATTENTION = """
def multi_head_attention(x, source, p, num_heads, mask=None):
    def heads(a, part):
        a = a @ p["w_" + part] + p["b_" + part]
        return a.reshape((*a.shape[:-1], num_heads, -1)).swapaxes(-2, -3)
    q, k, v = heads(x, "q"), heads(source, "k"), heads(source, "v")
    scores = q @ k.swapaxes(-1, -2) / np.sqrt(q.shape[-1])
    if mask is not None:
        scores = np.where(mask, scores, -1e9)
    return (softmax(scores) @ v).swapaxes(-2, -3).reshape(x.shape) @ p["w_o"] + p["b_o"]
"""


def briefly_trained(typed, **request):
    code = edited(scripts()["train-to-translate-dates"].code, "loss, 1500,", "loss, 2,")
    code = edited(code, "200, held_out", "2, held_out")
    events = events_of(code, controls={"Date": typed}, **request)
    assert [event for event in events if event["type"] == "error"] == []
    return events


def test_no_held_out_date_is_trained_on():
    rng = np.random.default_rng(0)
    seen, held = ({*map(tuple, dates.batch(rng, 5000, out)[1])} for out in (False, True))
    assert not seen & held


def test_no_held_out_palindrome_is_trained_on():
    def wholes(held_out):
        ids, targets = palindromes.batch(np.random.default_rng(0), 5000, held_out)
        return {*map(tuple, np.where(targets == palindromes.PAD, ids, targets))}

    assert not wholes(False) & wholes(True)


def test_dropout_follows_both_embeddings_and_all_five_sublayers():
    rng, lengths = np.random.default_rng(0), []

    def count(x, _rate, _rng):
        lengths.append(len(x))
        return x

    noisy = bind(wrap=with_dropout(count, 0.1, rng))
    noisy.transformer(np.arange(3), np.arange(2), init_transformer(rng, 5, 4, 1), 2)
    assert lengths == [3, 3, 3, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("  ", "Type a date"),
        ("3/4/2021", "no token for '/'"),
        ("3 märz 2021", "no token for 'ä'"),
        ("___", "no token for '_'"),
        ("the third of march 2021", "the limit is 18"),
        ("30 feb 2021", "do not trust"),
        ("4 july 1776", "do not trust"),
        ("x", "do not trust"),
    ],
)
def test_odd_input_gets_a_message(typed, message):
    assert message in text_of(briefly_trained(typed))


def test_map_is_drawn_for_an_answer_that_never_calls_attention():
    events = briefly_trained(" Oct  5, 1987", answers={"multi_head_attention": OWN_ATTENTION})
    plot = [event["plot"] for event in events if event["type"] == "plot"][-1]
    assert "".join(plot["columns"]) == "oct 5, 1987"
    assert np.allclose(unpack(plot["values"]).reshape(plot["shape"]).sum(axis=1), np.ones(10))
    assert "do not trust" not in text_of(events)


@pytest.mark.parametrize(("variant", "count"), [("from-scratch", 1), ("with-layer-norm", 0)])
def test_a_block_that_dropout_cannot_reach_is_told_so_once(variant, count):
    rng, seen = np.random.default_rng(0), []
    answers = {"encoder_block": right_answers("encoder_block")[variant]}
    noisy = bind(answers, with_dropout(bind().dropout, 0.1, rng))
    with events.listening(seen.append):
        noisy.transformer(np.arange(3), np.arange(2), init_transformer(rng, 5, 4, 2), 2)
    assert ["Your encoder_block does not call" in event["text"] for event in seen] == [True] * count
