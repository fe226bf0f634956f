"""Answers that return text: what Check says of them, and that a loop with no end is stopped."""

import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.grading.kinds.text_diff import describe_text_difference, laid_out, same_text
from lessons_py.runner.submission import Submission
from lessons_py.transformer import bpe, learn_merge
from site_tests.support.answers import right_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of

quick = settings(max_examples=60, derandomize=True, deadline=None)
texts = st.text("ab \n\"'\\é\xa0", max_size=40)
pieces = st.lists(st.text("ab'", min_size=1, max_size=3), max_size=12)
results = texts | pieces | st.tuples(st.tuples(texts, texts), st.lists(pieces, max_size=3))

BPE = right_answers("bpe")["keeps-the-best-so-far"]
MERGE = right_answers("learn_merge")["with-an-index"]
TEMPLATE = right_answers("chat_template")["reference"]


@quick
@given(results)
def test_a_value_is_laid_out_as_python_that_gives_it_back(value):
    assert eval(laid_out(value)) == value


@quick
@given(results | st.lists(st.integers() | st.none(), min_size=1), results)
def test_a_difference_is_described_whenever_there_is_one(mine, right):
    assert describe_text_difference(right, right) is None
    assert same_text(mine, right) or describe_text_difference(mine, right)


@quick
@given(st.text("ab \né", max_size=40), texts)
def test_the_caret_is_under_the_first_character_that_differs(before, after):
    _, evidence = describe_text_difference(f"{before}X{after}", f"{before}Y{after}")
    _, expected, yours, caret, *_ = evidence.split("\n")
    assert (expected[len(caret) - 1], yours[len(caret) - 1]) == ("Y", "X")


@quick
@given(pieces, pieces)
def test_the_caret_is_under_the_first_piece_that_differs(before, after):
    mine, right = ([["a"], [*before, piece, *after]] for piece in "XY")
    words, expected, yours, caret, *_ = describe_text_difference(mine, right)[1].split("\n")
    assert f"result[1][{len(before)}]" in words
    assert (expected[len(caret)], yours[len(caret)]) == ("Y", "X")


@pytest.mark.parametrize(
    ("mine", "right", "words"),
    [
        ("a b", "a\nb", "Yours has a space where a newline belongs, in line 1"),
        ("a\nb", "a\nb\n", "Yours ends where a newline should follow, in line 2"),
        ("a\xa0", "a", r'Yours goes on with "\xa0" where it should end'),
        (["a"], ["a", "b"], "result has length 1, and should have length 2"),
        ([[]], [], "result has length 1, and should have length 0"),
        ([["a"], []], [["a"]], "result has length 2, and should have length 1"),
        ("", [], 'Expected: []\nYours:    ""'),
    ],
)
def test_what_is_invisible_is_put_into_words(mine, right, words):
    assert not same_text(mine, right)
    assert words in describe_text_difference(mine, right)[1]


def test_a_huge_result_is_cut_short():
    for mine, right in [("a\n" * 10**4, "b"), (["a" * 10**4] * 100, ["b"])]:
        assert len(describe_text_difference(mine, right)[1]) < 3000


@pytest.mark.parametrize(
    ("exercise", "source", "old", "new", "mistake"),
    [
        ("chat_template", TEMPLATE, "start|>{each", "start|> {each", "wrong-text"),
        ("chat_template", TEMPLATE, '"".join', '"\\n".join', "wrong-text"),
        ("chat_template", TEMPLATE, "helpful AI", "helpful", "wrong-text"),
        ("chat_template", TEMPLATE, '[f"', '["', "not-an-f-string"),
        ("bpe", BPE, "place:place + 2", "place:place + 3", "off-by-one"),
        ("bpe", BPE, "(pieces[i], pieces[i + 1])", "pieces[i:i + 2]", "list-as-a-key"),
        ("learn_merge", MERGE, "i += 1", "i += 0", "off-by-one"),
    ],
    ids=lambda value: value[:16],
)
def test_a_slip_is_named_with_its_line(exercise, source, old, new, mistake):
    verdict = Submission(edited(source, old, new)).diagnose(exercise)
    line = source[: source.index(old)].count("\n") + 1
    assert (verdict.mistake, verdict.suspect_line) == (mistake, line), verdict.message


def test_advice_on_an_error_fits_text_and_arrays_each():
    code = "def f(x):\n    a, b, c = x\nf({})"
    on_text, on_arrays = (
        Submission(code.format(x)).failure.hint for x in ('["a", "b"]', "np.ones(2)")
    )
    assert "batch axes" in on_arrays
    assert "The number of names" in on_text and "batch axes" not in on_text


ENDLESS = """def bpe(pieces, ranks):
    while True:
        try:
            print(len(pieces))
        except Exception:
            pass
"""


def test_check_stops_a_loop_with_no_end_even_in_the_lines_that_try_it():
    before = sys.gettrace()
    events = events_of(ENDLESS + "bpe([], {})", action="check", cell="bpe")
    (verdict,) = (event for event in events if event["type"] == "diagnosis")
    assert (verdict["title"], verdict["mistake"]) == ("It does not end", "endless-loop")
    assert re.match(r"(5\n)+", next(event["prints"] for event in events if event["type"] == "case"))
    assert sys.gettrace() is before


def test_trying_a_right_answer_on_a_long_word_does_not_cost_the_pass():
    assert Submission(BPE + '\nbpe(["a"] * 2000, {("a", "a"): 0})').check("bpe").passed


@quick
@given(st.lists(st.text("abc", min_size=1, max_size=9), min_size=1, max_size=6))
def test_applying_the_learned_merges_cuts_the_training_words_as_learning_did(text):
    words, ranks = [list(word) for word in text], {}
    while len(ranks) < 5 and any(len(word) > 1 for word in words):
        pair, words = learn_merge(words)
        ranks.setdefault(pair, len(ranks))
    assert [bpe(list(word), ranks) for word in text] == words
    assert ["".join(word) for word in words] == text
