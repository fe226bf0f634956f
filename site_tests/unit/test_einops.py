"""An answer that uses einops works wherever any other does. test_one_verdict.py grades it."""

import einops
import numpy as np
import pytest

from lessons_py.course.export import as_one_file
from lessons_py.numerics.gradients import value_and_grad
from site_tests.support.answers import WITH_EINOPS
from site_tests.support.expectations import events_of, text_of

BLOCK = """
rng = np.random.default_rng(0)
x, p = rng.normal(size=(2, 3, 8)), init_encoder_block(rng, 8)
loss, gradient = value_and_grad(lambda x: (encoder_block(x, p, 2) ** 3).sum())(x)
print(round(loss, 6), gradient)
draw(encoder_block)
"""


@pytest.mark.parametrize(
    "f",
    [
        lambda x: einops.rearrange(x, "t (h d) -> h t d", h=2),
        lambda x: einops.rearrange([x, 2 * x], "n t d -> t (n d)"),
        lambda x: einops.repeat(x, "t d -> (t n) d m", n=2, m=3),
        *(
            lambda x, how=how: einops.reduce(x, "t (h d) -> h 1", how, h=2)
            for how in ("sum", "mean", "max", "min", "prod")
        ),
        lambda x: einops.einsum(x, x, "query d, key d -> query key"),
        lambda x: einops.unpack(*einops.pack([x, x[:, 0]], "t *"), "t *")[1],
    ],
)
def test_a_gradient_through_einops_is_the_finite_difference(f):
    x, direction = np.random.default_rng(0).normal(size=(2, 3, 4))

    def loss(x):
        y = f(x).ravel()
        return (np.sin(y) * np.arange(1, y.size + 1)).sum()

    expected = (loss(x + 1e-6 * direction) - loss(x - 1e-6 * direction)) / 2e-6
    assert (value_and_grad(loss)(x)[1] * direction).sum() == pytest.approx(expected, rel=1e-5)


def test_later_cells_differentiate_and_draw_it_as_they_do_the_reference():
    ours, theirs = events_of(BLOCK), events_of(BLOCK, answers=WITH_EINOPS)
    assert theirs[-1]["functions"]["multi_head_attention"]
    assert text_of(theirs) == text_of(ours) != ""
    figures = [[e["figure"] for e in each if e["type"] == "diagram"] for each in (ours, theirs)]
    assert figures[0] == figures[1] != []


def test_it_takes_a_pretrained_models_int8_weights():
    code = """
from einops import rearrange, reduce, repeat
from lessons_py.numerics.int8 import Int8Matrix
w = Int8Matrix.of(np.arange(128, dtype=np.int8).reshape(2, 64), np.ones((2, 1), np.float32)).T
for f in (
    lambda x: rearrange(x, "(h d) e -> h e d", h=2),
    lambda x: rearrange(x, "d e -> e d"),
    lambda x: reduce(x, "d e -> e", "mean"),
    lambda x: repeat(x, "d e -> d (e 2)"),
):
    print(np.array_equal(f(w), f(np.array(w))), end=" ")
"""
    assert text_of(events_of(code)) == "True True True True "


def test_the_download_says_when_it_needs_einops():
    assert "pip install einops" in as_one_file(WITH_EINOPS).partition("\n")[0]
    unused = {"gelu": "import einops\ndef gelu(x):\n    return x  # no einops"}
    assert "NumPy and nothing else" in as_one_file(unused).partition("\n")[0]
