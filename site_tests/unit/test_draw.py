"""`draw` on a cell's own input and weights, as the home page calls it."""

import numpy as np
import pytest

from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, scripts, unpack

HOME = scripts()["first-block"].code
CALL = "draw(block, x, p, num_heads=1, tokens=phrase.split())"
WHOLE_BLOCK = ["x", "Self-attention", "Add", "Layer norm", "Feed-forward", "Add", "Layer norm"]


def last(kind, code):
    return [event for event in events_of(code) if event["type"] == kind][-1]


def labels(diagram):
    return [node["label"] for node in diagram["figure"]["graphs"][0]["nodes"]]


def test_the_diagram_holds_the_cells_own_words_and_numbers():
    diagram = last("diagram", HOME)
    assert labels(diagram) == [*WHOLE_BLOCK, "output"]
    *_, output = diagram["tensors"].values()
    assert output["rows"] == ["river", "bank"]
    np.testing.assert_allclose(
        unpack(output["values"])[-3:], unpack(last("plot", HOME)["plot"]["values"])[-3:]
    )
    ((head,),) = diagram["heads"].values()
    assert head["columns"] == ["river", "bank"]


@pytest.mark.parametrize("phrase", ["bank", "river savings bank", "bank bank"])
def test_the_whole_block_is_drawn_though_attention_copies_or_tokens_match_features(phrase):
    diagram = last("diagram", edited(HOME, '"river bank"]', f'"{phrase}"]'))
    assert labels(diagram) == [*WHOLE_BLOCK, "output"]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("draw(block, x)", "needs p beside x"),
        ("draw(block, p=p)", "only with x"),
        ("draw(block, x[0], p)", "shape (T, D)"),
        ("draw(block, np.ones((2000, 3)), p)", "at most 4,096"),
        ("draw(block, x, p, 1, ['one'])", "needs 2 names"),
    ],
)
def test_a_call_that_cannot_be_drawn_says_why(call, said):
    assert said in last("error", edited(HOME, CALL, call))["summary"]
