"""Looking inside the chat model. site_tests/pytorch/test_inside.py compares it with `transformers`."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py import inside
from lessons_py.course.precision import in_float32
from lessons_py.course.registry import called_by, exercise_ids
from lessons_py.models.smol.model import MODEL
from lessons_py.numerics import int8
from lessons_py.transformer import induction_score
from site_tests.support.answers import each_right_answer, right_answers
from site_tests.support.binding import bind

smol = MODEL.glue(bind())
seeded = settings(derandomize=True, deadline=None, max_examples=25)
IDS = np.array([504, 2644, 2643, 504, 2644])


def two_blocks(course):
    """The model cut down to its first two blocks and 4,096 tokens, so that a test is quick."""
    p = smol.weights
    table = p["table"].rows
    p |= {"table": int8.Int8Matrix.of(table.values[:4096], table.scales[:4096])}
    sizes = {"num_heads": smol.num_heads, "base": smol.base}
    return SimpleNamespace(course=course, weights=p | {"blocks": p["blocks"][:2]}, **sizes)


def figures(model):
    """One figure of each kind that the lesson shows."""
    course, p = model.course, model.weights
    seen = inside.sublayers(model, IDS)
    streams = inside.streams(model, p["table"][IDS], p["blocks"])
    return {
        **seen._asdict(),
        "streams": streams,
        "lens": course.logit_lens(streams[1], p),
        "scores": course.induction_score(seen.weights, 3),
        "a block skipped": inside.logits(model, IDS, p | {"blocks": p["blocks"][1:]}),
        "heads off": inside.logits(model, IDS, inside.without_heads(p, [(0, 2), (1, 8)])),
    }


@pytest.fixture(scope="module")
def with_the_reference():
    return figures(two_blocks(bind()))


USED = sorted({"llama", "logit_lens", "induction_score", *called_by("llama")} & set(exercise_ids()))


@pytest.mark.parametrize(("exercise", "variant"), each_right_answer(USED))
def test_a_right_answer_gives_the_same_figures_and_keeps_the_weights_in_8_bits(
    exercise, variant, with_the_reference, monkeypatch
):
    model = two_blocks(bind({exercise: right_answers(exercise)[variant]}, wrap=in_float32))
    monkeypatch.setattr(int8, "HAS_ROOM", False)  # as in the page
    monkeypatch.setattr(int8.Int8Rows, "floats", lambda _: pytest.fail("a matrix became floats"))
    for name, found in figures(model).items():
        expected = with_the_reference[name]
        np.testing.assert_allclose(found, expected, atol=1e-4 * abs(expected).max(), err_msg=name)


def test_the_row_and_the_updates_add_up_to_the_stream(with_the_reference):
    streams, updates = with_the_reference["streams"], with_the_reference["updates"]
    np.testing.assert_allclose(
        streams[0] + updates.sum(axis=1).cumsum(axis=0), streams[1:], atol=1e-4
    )


def test_the_weights_and_values_give_attentions_update(with_the_reference):
    seen = with_the_reference
    read = seen["weights"][1] @ seen["values"][1].repeat(3, axis=0)  # (H, T, d)
    update = np.hstack(read) @ smol.weights["blocks"][1]["attention"]["w_o"]
    np.testing.assert_allclose(update, seen["updates"][1, 0], atol=1e-4)


@seeded
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 8)), max_size=6))
def test_only_the_chosen_heads_rows_become_zero_and_only_in_the_copy(heads):
    p = two_blocks(bind()).weights
    changed = inside.without_heads(p, heads)
    for block in range(2):
        before, after = (
            np.array(each["blocks"][block]["attention"]["w_o"]) for each in (p, changed)
        )
        assert before.any(axis=1).all()
        is_on = np.repeat([(block, head) not in heads for head in range(9)], 64)
        np.testing.assert_array_equal(after, before * is_on[:, None])


@pytest.mark.parametrize("head", [(30, 0), (0, 9), (-1, 0), (0, -1), (0, 1.5)])
def test_a_head_that_does_not_exist_is_refused(head):
    with pytest.raises(ValueError, match="blocks go from 0 to 29, and heads from 0 to 8"):
        inside.without_heads(smol.weights, [head])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "is empty"),
        ("\n", "is empty"),
        ("Paris", "is a single token"),
        (" a" * 65, r"has 65\. Shorten"),
        ("猫" * 40, "one character may take several"),
        ("a" * 10**6, "has 1,000,000 characters"),
    ],
    ids=["empty", "blank", "one", "65", "Chinese", "huge"],
)
def test_a_prompt_outside_the_limits_is_refused_with_the_cause(text, said):
    with pytest.raises(ValueError, match=f"2 to 64 tokens.*{said}"):
        inside.encode(smol, text)


@pytest.mark.parametrize("count", [0, 65])
def test_ids_that_were_made_by_hand_have_the_same_limit(count):
    ids, p = np.full(count, 504), smol.weights
    for call in (
        lambda: inside.sublayers(smol, ids),
        lambda: inside.logits(smol, ids, p),
        lambda: inside.streams(smol, np.ones((count, 576)), p["blocks"]),
    ):
        with pytest.raises(ValueError, match=f"1 to 64 tokens, and got {count}"):
            call()


def test_text_in_place_of_ids_is_told_how_to_get_them():
    with pytest.raises(TypeError, match=r"inside\.encode\(smol, text\)"):
        inside.sublayers(smol, "some text")


@pytest.mark.parametrize("text", ["a b", " a" * 64, "Привет, мир", "مرحبا", "猫が好き", "🙂\t\r\n"])
def test_a_prompt_in_any_script_is_taken_whole_and_each_token_can_be_seen(text):
    ids = inside.encode(smol, text)
    assert smol.decode(ids) == text
    assert all(
        label.isprintable() and label.split() == [label] for label in inside.labels(smol, ids)
    )


@seeded
@given(st.integers(0, 99), st.integers(2, 32))
def test_a_head_that_follows_the_rule_scores_1_on_repeated_tokens(seed, period):
    ids = inside.repeated_tokens(np.random.default_rng(seed), period)
    comes_after = np.append(-1, ids[:-1])
    follows_the_rule = np.tril(ids[:, None] == comes_after)
    assert follows_the_rule.sum(axis=-1).tolist() == [0] * period + [1] * period
    assert induction_score(follows_the_rule, period) == 1
    assert induction_score(np.tril(ids[:, None] == ids, -1), period) == 0
