"""Hook points, mostly on the tiny checkpoint. site_tests/pytorch/test_inside.py has `transformers`."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from addnorm.paths import ROOT
from lessons_py import fine_tuning, inside
from lessons_py.base.files import Files
from lessons_py.base.trees import map_leaves
from lessons_py.course.precision import in_float32
from lessons_py.course.registry import called_by, exercise_ids
from lessons_py.models.llama.hooked_pass import hook_points
from lessons_py.numerics import int8
from lessons_py.training.kv_cache import CHUNK
from site_tests.support.answers import each_right_answer, right_answers
from site_tests.support.binding import bind
from site_tests.support.checkpoints import TINY, installed
from site_tests.support.expectations import events_of, run_on_desktop

seeded = settings(derandomize=True, deadline=None, max_examples=20)
IDS = np.array([504, 264, 643, 504, 264, 77])
POINTS = hook_points(3)
KINDS = [point for point in POINTS if not point.startswith(("blocks.0", "blocks.2"))]
STREAM = "blocks.1.stream"
ASKED = [{"role": "user", "content": "Who?"}]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    with installed("tiny", tmp_path_factory.mktemp("tiny")):
        yield TINY.glue(bind())


def assert_close(found, expected, name=""):
    size = abs(expected[np.isfinite(expected)]).max()
    np.testing.assert_allclose(found, expected, atol=1e-4 * size, err_msg=name)


def scaling(position):
    def hook(x):
        x[..., position, :] *= 3

    return hook


def without_a_cache(model, ids, steps):
    for _ in range(steps):
        ids = np.append(ids, model.activations(ids, "logits")[-1].argmax())
    return ids[-steps:].tolist()


def test_hooks_that_only_look_see_each_activation_in_order_and_change_nothing(tiny):
    seen = []
    model = tiny.hooked(
        {name: lambda x, name=name: seen.append((name, x)) for name in POINTS[::-1]}
    )
    np.testing.assert_array_equal(model.logits(IDS), tiny.logits(IDS))
    assert [name for name, _ in seen] == tiny.hook_points
    for name, x in seen:
        np.testing.assert_array_equal(x, tiny.activations(IDS, name))
        assert x.dtype == np.float32


def test_a_star_stands_for_every_block(tiny):
    streams, logits = tiny.activations(IDS, "blocks.*.stream", "logits")
    p = tiny.weights
    assert_close(streams, inside.streams(tiny, p["table"][IDS], p["blocks"])[1:])
    assert_close(logits, tiny.logits(IDS))
    idle = tiny.hooked(
        {f"blocks.*.{s}.update": np.zeros_like for s in ("attention", "feed_forward")}
    )
    np.testing.assert_array_equal(*idle.activations(IDS, "blocks.2.stream", "embedding"))


@pytest.mark.parametrize("point", KINDS)
def test_a_change_reaches_its_own_token_and_no_earlier_one_with_the_cache_or_without(tiny, point):
    seen, model = [], tiny.hooked({point: scaling(2)})
    changed, plain = model.logits(IDS), tiny.logits(IDS)
    assert_close(changed[:2], plain[:2])
    assert abs(changed[2] - plain[2]).max() > 0.01

    watched = tiny.hooked([(point, seen.append), (point, scaling(2))])
    written = watched.generate(IDS, 3)
    assert written.tolist() == without_a_cache(model, IDS, 3)
    assert [x.shape[-2] for x in seen] == [6, 7, 8]
    assert_close(seen[-1], tiny.activations([*IDS, *written[:2]], point))


@seeded
@given(st.sampled_from(KINDS), st.integers(1, CHUNK + 20), st.integers(0, 99))
def test_a_position_is_the_same_token_in_a_long_prompt_and_in_each_decode_step(
    tiny, point, length, seed
):
    rng = np.random.default_rng(seed)
    ids, start = rng.integers(20, 1000, length + 2).tolist(), rng.integers(length + 2)
    model = tiny.hooked({point: scaling(slice(start, start + 2))})
    cache, whole = model.new_cache(), model.activations(ids, "logits")
    for end in range(length, length + 3):
        assert_close(cache.next_logits(model.forward, ids[:end]), whole[end - 1])


def test_the_last_token_of_a_long_prompt_is_not_the_last_of_each_chunk(tiny):
    ids = np.arange(100, 110 + CHUNK)
    changed = tiny.hooked({STREAM: scaling(-1)}).logits(ids)
    assert_close(changed[:-1], tiny.logits(ids)[:-1])
    assert_close(changed, tiny.hooked({STREAM: scaling(len(ids) - 1)}).logits(ids))


def test_a_reply_keeps_nothing_from_when_a_hooks_variable_had_another_value(tiny):
    direction = np.random.default_rng(0).normal(size=128)  # in float64
    model, replies = tiny.hooked({STREAM: lambda x: x + strength * direction}), []
    for strength in 0, 5, 0:  # noqa: B007
        replies.append(model.reply(ASKED, 3))
    assert replies[0] == replies[2] == tiny.reply(ASKED, 3) != replies[1]


def test_a_hook_on_the_logits_can_force_a_token(tiny):
    def force(logits):
        logits[:, 500] = 100

    assert [token.id for token in tiny.hooked({"logits": force}).stream(IDS, 3)] == [500] * 3


def test_hooks_run_in_the_order_given_and_leave_the_model_that_they_came_from(tiny):
    plain, first = tiny.activations(IDS, STREAM), tiny.hooked({STREAM: lambda x: x + 1})
    second = first.hooked(zip([STREAM], [lambda x: 2 * x], strict=True))
    for model, expected in [
        (second, 2 * (plain + 1)),
        (second.using(bind()), 2 * (plain + 1)),
        (first, plain + 1),
        (tiny, plain),
    ]:
        np.testing.assert_array_equal(model.activations(IDS, STREAM), expected)


def test_a_head_or_a_block_that_is_hooked_off_is_as_if_its_weights_were_gone(tiny):
    def switch_off(heads):
        heads[3] = 0

    p = tiny.weights
    assert_close(
        tiny.hooked({"blocks.1.attention.heads": switch_off}).logits(IDS),
        inside.logits(tiny, IDS, inside.without_heads(p, [(1, 3)], 4)),
    )
    skip = {f"blocks.0.{s}.update": np.zeros_like for s in ("attention", "feed_forward")}
    assert_close(
        tiny.hooked(skip).logits(IDS), inside.logits(tiny, IDS, p | {"blocks": p["blocks"][1:]})
    )


@pytest.mark.parametrize("join", [fine_tuning.adapted, fine_tuning.merged])
def test_an_adapter_and_hooks_both_apply_whichever_comes_first(tiny, join):
    adapter = fine_tuning.new_adapter(np.random.default_rng(0), rank=2, blocks=2, model=tiny)
    adapter = replace(adapter, weights=map_leaves(lambda w: w + 0.05, adapter.weights))
    hooks = {"blocks.2.attention.q": scaling(3), "blocks.2.feed_forward.hidden": scaling(3)}
    tuned = join(tiny, adapter)
    both = tuned.hooked(hooks).logits(IDS)
    assert_close(join(tiny.hooked(hooks), adapter).logits(IDS), both)
    assert_close(both[:3], tuned.logits(IDS)[:3])
    for alone in tuned, tiny.hooked(hooks):
        assert abs(both[3] - alone.logits(IDS)[3]).max() > 0.01


def test_a_trained_run_can_be_read_and_steered(tmp_path):
    shutil.copy(ROOT / "site_tests/fixtures/run-v1.safetensors", tmp_path / "run-1.safetensors")
    model = inside.open_run(bind(), Files(str(tmp_path)), "run-1")
    ids = model.encode("cat")
    assert_close(model.activations(ids, "logits"), model.logits(ids))
    steered = model.hooked({"blocks.0.stream": lambda x: -x})
    written = steered.generate(ids, 3).tolist()
    assert written == without_a_cache(steered, ids, 3) != model.generate(ids, 3).tolist()


def every_activation(model):
    """As they are, and with a change at each point, in a prefill and in a decode step."""
    changed = model.hooked({point: lambda x: 0.9 * x for point in POINTS})
    cache = changed.new_cache()
    steps = [cache.next_logits(changed.forward, IDS[:end].tolist()) for end in (5, 6)]
    return [*model.activations(IDS, *POINTS), *changed.activations(IDS, *POINTS), *steps]


@pytest.fixture(scope="module")
def with_the_reference(tiny):
    return every_activation(tiny)


@pytest.mark.parametrize(
    ("exercise", "variant"), each_right_answer(sorted({*called_by("llama")} & {*exercise_ids()}))
)
def test_a_right_answer_gives_the_same_activations_and_keeps_the_weights_in_8_bits(
    tiny, with_the_reference, exercise, variant, monkeypatch
):
    model = tiny.using(bind({exercise: right_answers(exercise)[variant]}, wrap=in_float32))
    monkeypatch.setattr(int8, "HAS_ROOM", False)  # as in the page
    monkeypatch.setattr(int8.Int8Rows, "floats", lambda _: pytest.fail("a matrix became floats"))
    for found, expected in zip(every_activation(model), with_the_reference, strict=True):
        assert_close(found, expected)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("blocks.1.steam", "Did you mean 'blocks.1.stream'"),
        ("blocks.3.stream", "from 'blocks.0.stream' to 'blocks.2.stream'"),
        ("blocks.-1.stream", "from 'blocks.0.stream' to 'blocks.2.stream'"),
        ("blocks.*.attention.weight", r"Did you mean 'blocks.\*.attention.weights'"),
        ("", "hook_points lists them all"),
        (1, "named by a text"),
    ],
)
def test_a_name_that_matches_nothing_is_refused_at_once(tiny, name, said):
    for call in lambda: tiny.hooked({name: print}), lambda: tiny.activations(IDS, name):
        with pytest.raises((ValueError, TypeError), match=said):
            call()


@pytest.mark.parametrize("hooks", [print, STREAM, (STREAM, print), {STREAM: 0}, {print: STREAM}])
def test_what_is_not_hooks_is_shown_an_example(tiny, hooks):
    with pytest.raises(TypeError, match="a dict from hook points to functions"):
        tiny.hooked(hooks)


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize(
    ("hook", "said"),
    [
        (lambda x: x[0], r"given the shape \(4, 6, 6\), and returned the shape \(6, 6\)"),
        (lambda x: x.max(), "and returned np.float32"),
        (lambda _: "1", "and returned '1'"),
        (lambda x: 0 * x, "made a nan"),
    ],
)
def test_a_result_that_cannot_be_the_activation_is_refused(tiny, hook, said):
    with pytest.raises(ValueError, match=f"'blocks.0.attention.scores'.*{said}"):
        tiny.hooked({"blocks.0.attention.scores": hook}).logits(IDS)


def test_a_text_past_the_limit_is_refused(tiny):
    model = tiny.hooked({STREAM: print})
    with pytest.raises(ValueError, match="1 to 256 tokens, and got 257"):
        tiny.activations([5] * 257, STREAM)
    with pytest.raises(ValueError, match=r"with 7 to follow, .* with hooks holds 256"):
        model.generate([5] * 250, 7)


def test_a_tool_that_would_pass_the_hooks_by_says_so(tiny):
    model, p = tiny.hooked({STREAM: print}), tiny.weights
    for call in (
        lambda: inside.streams(model, p["table"][IDS], p["blocks"]),
        lambda: inside.logits(model, IDS, p),
        lambda: next(iter(fine_tuning.train(model, None, [], 1, 0.1))),
    ):
        with pytest.raises(ValueError, match="does not run hooks"):
            call()


@pytest.mark.usefixtures("tiny")
def test_an_error_in_a_hook_points_at_the_hooks_own_line():
    code = "def patch(x):\n    x[9] = 0\ntiny.hooked({'embedding': patch}).generate([5, 6], 1)"
    [error] = [event for event in events_of(code) if event["type"] == "error"]
    assert error["line"] == 2
    assert "index 9 is out of bounds" in error["summary"]


@pytest.mark.usefixtures("tiny")
def test_a_remembered_activation_is_made_again_once_a_function_that_it_used_has_passed():
    code = "remember(lambda: print('made') or tiny.activations([5], 'blocks.0.attention.q'))\npass"
    memory, turns = {}, [[], ["logit_lens"], ["rope"]]
    answers = [{name: right_answers(name)["reference"] for name in turn} for turn in turns]
    assert [run_on_desktop(code, {}, memory, each)[0] for each in answers] == [
        "made\n",
        "",
        "made\n",
    ]


@pytest.mark.parametrize(
    ("clean", "corrupted", "said"),
    [
        ("a b", "a b c", "as many tokens as each other. They have:\n2: a ␣b\n3: a ␣b ␣c"),
        ("a b", "a b", "continues both prompts with"),
        (" a" * 17, " b" * 17, "at most 16 tokens, and not 17"),
    ],
)
def test_prompts_that_cannot_be_patched_are_refused_with_the_cause(tiny, clean, corrupted, said):
    with pytest.raises(ValueError, match=said):
        inside.patching_pair(tiny, clean, corrupted)
