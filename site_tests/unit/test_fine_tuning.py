"""LoRA's loss and gradient, on a tiny Llama with 8-bit weights."""

import functools
from types import MappingProxyType

import numpy as np
import pytest

from lessons_py import fine_tuning, in_float32, stop_gradient, value_and_grad
from lessons_py import transformer as reference
from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.registry import called_by, exercise_ids
from lessons_py.models.llama.chat_model import ChatModel
from lessons_py.models.llama.fine_tuning.adapter import MATRICES
from lessons_py.models.llama.fine_tuning.applying import beside
from lessons_py.models.llama.fine_tuning.loss import ReplyLoss
from lessons_py.models.smol.model import MODEL
from lessons_py.numerics import int8
from lessons_py.numerics.int8 import Int8Matrix, Int8Rows
from site_tests.support.answers import right_answers
from site_tests.support.binding import bind

D, F, V, RANK, ALPHA = 64, 128, 200, 3, 5.0
PAIRS = [("Is it red?", "No."), ("Is it tall, then?", "Yes, very")]
USED = {"llama_block", "lora_linear", "merge_lora", "cross_entropy", *called_by("llama_block")}


def matrix(rng, rows, columns):
    steps = rng.integers(-127, 128, (columns, rows), np.int8)
    return Int8Matrix.of(steps, rng.uniform(0.001, 0.003, (columns, rows // 64))).T


def thin_pair(rng, w):
    shapes = {"a": (len(w), RANK), "b": (RANK, w.shape[1])}
    return {name: rng.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}


def tiny_weights():
    rng = np.random.default_rng(0)

    def norm():
        return {"gamma": rng.uniform(0.5, 1.5, D).astype(np.float32)}

    def block():
        widths = {"w_q": D, "w_k": D // 2, "w_v": D // 2, "w_o": D}
        swiglu = {"w_gate": (D, F), "w_up": (D, F), "w_down": (F, D)}
        return {
            "attention": {name: matrix(rng, D, width) for name, width in widths.items()},
            "feed_forward": {name: matrix(rng, *shape) for name, shape in swiglu.items()},
            "norm1": norm(),
            "norm2": norm(),
        }

    p = {"table": matrix(rng, D, V).T, "blocks": [block() for _ in range(3)], "norm": norm()}
    thin = [
        {name: thin_pair(rng, each[sublayer][name]) for name, sublayer in MATRICES.items()}
        for each in p["blocks"][1:]
    ]
    return p, thin


P, THIN = tiny_weights()


class Tiny(ChatModel):
    """Three blocks. A character is a token, and the template is two short markers."""

    weights, special_ids = P, MappingProxyType({"<|im_end|>": 2})

    def __init__(self, course):
        super().__init__(MODEL, course)
        self.num_heads = 4
        self.tokenizer.encode = lambda text, special=False: np.array([ord(c) for c in text])

    def prompt(self, messages):
        return self.tokenizer.encode(f"<s>{messages[0]['content']}<a>")


@functools.cache
def the_plain_way(pairs=tuple(PAIRS)):
    """In float64: merged matrices, each whole text through `llama`, and every logit."""

    def loss(thin):
        p = map_leaves(lambda w: w.floats() * np.float64(1) if w.ndim == 2 else w, P)
        for block, updates in zip(p["blocks"][1:], thin, strict=True):
            for name, sublayer in MATRICES.items():
                a, b = updates[name].values()
                block[sublayer][name] = block[sublayer][name] + ALPHA / RANK * a @ b
        rows, targets = [], []
        for pair in pairs:
            prompt, reply = fine_tuning.ids_of(Tiny(bind()), pair)
            caches = reference.init_caches(p["blocks"], 4)
            logits, _ = reference.llama(
                np.array(prompt + reply), caches, p, 4, MODEL.config.rope_theta
            )
            rows.append(logits[len(prompt) - 1 : -1])
            targets += reply
        return reference.cross_entropy(np.concatenate(rows), np.array(targets))

    return value_and_grad(loss)(map_leaves(np.float64, THIN))


def assert_close(got, wanted):
    for (path, ours), (_, theirs) in zip(leaves(got), leaves(wanted), strict=True):
        assert np.abs(ours - theirs).max() < 1e-4 * np.abs(theirs).max(), path


def ours(course, pairs=PAIRS):
    return value_and_grad(ReplyLoss(Tiny(course), pairs, 2, ALPHA))(THIN)


@pytest.mark.parametrize(
    "pairs", [PAIRS, PAIRS[:1], [("Same?", "a"), ("Same?", "bc")], [("A", "b"), ("A<a>c", "d")]]
)
def test_the_shortcuts_change_neither_the_loss_nor_the_gradient(pairs):
    assert_close(ours(bind(), pairs), the_plain_way(tuple(pairs)))


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        pytest.param(name, variant, marks=[] if "lora" in name else pytest.mark.slow)
        for name in sorted(USED & set(exercise_ids()))
        for variant in right_answers(name)
    ],
)
def test_every_accepted_answer_trains_the_adapter_alike(name, variant):
    sliced = (
        "def swiglu(x, p):\n    return silu(x @ p['w_gate']) * (x @ p['w_up']) @ p['w_down'][:, :]"
    )
    answers = {"swiglu": sliced} if name == "merge_lora" else {}  # or nothing would call it
    course = bind(answers | {name: right_answers(name)[variant]}, in_float32)
    assert_close(ours(course), the_plain_way())


DIRECT = [
    *("x @ w", "np.matmul(x, w)", "np.dot(x, w)", "x.dot(w)", "x[0, 0] @ w", "(w.T @ x[0].T).T"),
    *("np.einsum('...d,df->...f', x, w)", "np.einsum('df,btd->tbf', w, x)", "np.inner(x, w.T)"),
    *("np.tensordot(x, w, 1)", "np.einsum('...d,...d,df->...f', x, x, w)"),
    *("x @ np.concatenate([frozen, w], axis=1)", "x @ np.hstack([w, frozen, w])"),
]
BY_WAY_OF_FLOATS = [
    *("x @ w[:, 2:5]", "x @ w.reshape(64, 2, -1)[:, 1]", "(x[..., None] * w).sum(-2)", "w.T[3]"),
    *("x @ np.asarray(w)", "x @ np.array(w)", "x @ w.astype(float)", "x @ w.copy()", "x @ (w / 2)"),
    *("x[0] @ np.stack([frozen, w])", "np.vecmat(x, w)", "x @ np.split(w, 2, axis=1)[1]"),
    *("x @ np.hstack([frozen, w])[:, 3:]", "x @ np.concatenate([w, x[0].T], axis=1)"),
]


@pytest.mark.parametrize("way", DIRECT + BY_WAY_OF_FLOATS)
def test_no_use_of_an_adapted_matrix_misses_the_update_or_its_gradient(way, monkeypatch):
    monkeypatch.setattr(int8, "HAS_ROOM", False)  # as in the page
    monkeypatch.setattr(int8, "WEIGHTS_AT_ONCE", 4 * D)
    rng = np.random.default_rng(0)
    frozen, x = matrix(rng, D, 10), rng.normal(size=(2, 3, D)).astype(np.float32)
    floats, scope = np.array(frozen), {"np": np}
    exec(f"def use(x, w, frozen): return {way}", scope)
    use = scope["use"]

    def adapted(t):
        return np.sin(use(t["x"], beside(bind(), frozen, t["a"], t["b"], ALPHA), frozen)).sum()

    def merged(t):
        return np.sin(use(t["x"], floats + t["a"] @ t["b"] * ALPHA / RANK, floats)).sum()

    tree, before = thin_pair(rng, frozen) | {"x": x}, Int8Rows.dequantizations
    got, wanted = (value_and_grad(f)(tree) for f in (adapted, merged))
    assert (Int8Rows.dequantizations == before) == (way in DIRECT)
    for (_, a), (_, b) in zip(leaves(got), leaves(wanted), strict=True):
        np.testing.assert_allclose(a, b, atol=1e-4 * np.abs(b).max())
    assert adapted(tree) == pytest.approx(wanted[0], abs=1e-3)  # outside training too


def test_stop_gradient_reaches_the_weights_inside_an_adapted_matrix():
    rng = np.random.default_rng(0)
    frozen = matrix(rng, D, 10)

    def loss(t):
        w = beside(bind(), frozen, t["a"], t["b"], ALPHA)
        return (np.ones(D) @ stop_gradient(w)).sum() + t["b"].sum()

    _, gradient = value_and_grad(loss)(thin_pair(rng, frozen))
    assert not gradient["a"].any() and (gradient["b"] == 1).all()
    assert stop_gradient(frozen) is frozen  # it stays in 8 bits


def test_the_frozen_blocks_run_once_and_the_shared_opening_once_for_each_step():
    tokens = []

    def counted(x, *others):
        tokens.append(len(x))
        return reference.llama_block(x, *others)

    loss = ReplyLoss(Tiny(bind({"llama_block": counted})), PAIRS, 2, ALPHA)
    pieces = [len("<s>Is it "), len("red?<a>No."), len("tall, then?<a>Yes, very")]
    assert tokens == pieces
    loss(THIN)
    assert tokens == pieces * 3


def steps_of(course=None, pairs=PAIRS, steps=12, lr=0.02):
    start = fine_tuning.Adapter(THIN, ALPHA, steps=100)
    return fine_tuning.train(Tiny(course or bind()), start, pairs, steps, lr)


@pytest.mark.parametrize("variant", right_answers("adam_step"))
def test_training_lowers_the_loss_and_hands_over_an_adapter_after_each_step(variant):
    course = bind({"adam_step": right_answers("adam_step")[variant]}, in_float32)
    (first, before), _, (last, after) = steps_of(course, steps=3)
    assert before == pytest.approx(the_plain_way()[0], rel=1e-5)
    assert after < before - 0.2
    assert (first.steps, last.steps, list(last.pairs)) == (101, 103, PAIRS)
    assert {w.dtype for _, w in leaves(last.weights)} == {np.dtype(np.float32)}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"steps": 0}, "steps must be a whole number from 1 to 1,000"),
        ({"lr": -1}, "lr must be a number above 0"),
        ({"lr": 1e38}, "broke down at step"),
        ({"pairs": []}, "one or more pairs"),
        ({"pairs": "Q: Hi?\nA: Hello"}, "one or more pairs"),
        ({"pairs": PAIRS * 5}, "Pair 9: the limit is 8"),
        ({"pairs": [("Hi?", "o" * 300)]}, "Pair 1: .* the limit is 250"),
    ],
)
def test_training_names_what_is_wrong(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        list(steps_of(**arguments))
