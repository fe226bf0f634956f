"""The Llama decoder's cache and grouped heads, its block's live diagram, and its exercises' feedback."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessons_py.base.trees import map_leaves
from lessons_py.course.registry import references
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.trace import Trace
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.resizing import fresh_cases
from lessons_py.runner.submission import Submission
from lessons_py.transformer import attention, grouped_attention, init_caches, init_llama, llama
from site_tests.support.answers import right_answers, wrong_answers
from site_tests.support.editing import edited
from site_tests.support.expectations import events_of, unpack
from site_tests.unit.test_tracing import drawn

quick = settings(max_examples=40, derandomize=True, deadline=None)
seeds, counts = st.integers(0, 1000), st.integers(1, 3)
batches = st.sampled_from([(), (2,), (2, 1)])
WHOLE_BLOCK = "x RMSNorm Self-attention Add RMSNorm SwiGLU Add output"


def assert_close(actual, expected):
    map_leaves(lambda a, b: np.testing.assert_allclose(a, b, 1e-9, 1e-11), actual, expected)


@quick
@given(seeds, st.lists(st.integers(1, 5), min_size=2, max_size=6), batches, counts, counts)
def test_a_text_in_any_pieces_gives_the_logits_and_caches_of_one_pass(
    seed, lengths, batch, groups, copies
):
    rng, heads = np.random.default_rng(seed), groups * copies
    p = map_leaves(np.float64, init_llama(rng, 11, heads * 4, 2, heads, groups))
    ids, base = rng.integers(11, size=(*batch, sum(lengths))), rng.uniform(10, 1e5)
    caches, rows = init_caches(p["blocks"], heads, batch), []
    in_one_pass = llama(ids, caches, p, heads, base)
    for piece in np.split(ids, np.cumsum(lengths[:-1]), axis=-1):
        logits, caches = llama(piece, caches, p, heads, base)
        rows.append(logits)
    assert_close((np.concatenate(rows, axis=-2), caches), in_one_pass)


@quick
@given(seeds, batches, counts, counts)
def test_each_query_head_attends_to_its_neighbours_group(seed, batch, groups, copies):
    rng = np.random.default_rng(seed)
    q, (k, v) = (
        rng.normal(size=(*batch, groups * copies, 3, 4)),
        rng.normal(size=(2, *batch, groups, 5, 4)),
    )
    mask = (rng.random((groups * copies, 3, 5)) < 0.5) | np.eye(3, 5, dtype=bool)
    output = grouped_attention(q, k, v, mask)
    for head in range(groups * copies):
        own, shared = np.s_[..., head, :, :], np.s_[..., head // copies, :, :]
        assert_close(output[own], attention(q[own], k[shared], v[shared], mask[head])[0])


def test_a_resized_case_keeps_the_widths_that_follow_from_the_heads():
    cases = fresh_cases(load_exercise("llama_attention"))
    assert cases
    for case in cases:
        x, cache, p, heads = case.args[:4]
        groups, _, d = cache["k"].shape[-3:]
        assert p["w_k"].shape == (x.shape[-1], groups * d) == (heads * d, groups * d)


@pytest.mark.parametrize(
    ("mistake", "labels", "arrows", "marked"),
    [
        ("missing-first-residual", edited(WHOLE_BLOCK, "attention Add", "attention"), [(2, 5)], 3),
        ("missing-second-residual", edited(WHOLE_BLOCK, "SwiGLU Add", "SwiGLU"), [(0, 3)], 6),
        ("second-residual-adds-block-input", WHOLE_BLOCK, [(0, 3), (0, 6)], 6),
        ("base-ignored", WHOLE_BLOCK, [(0, 3), (3, 6)], 2),
        ("first-norm-reused", WHOLE_BLOCK, [(0, 3), (3, 6)], 4),
        ("cache-does-not-grow", WHOLE_BLOCK, [(0, 3), (3, 6)], 7),
        ("returns-output-alone", WHOLE_BLOCK, [(0, 3), (3, 6)], 7),
    ],
)
def test_a_wrong_block_is_marked_at_its_first_wrong_part(mistake, labels, arrows, marked):
    source = wrong_answers("llama_block")[mistake]
    assert drawn(source, "llama_block", "run") == (labels, arrows, [marked])


def test_attention_written_by_hand_is_one_box_if_right_and_the_marked_step_if_wrong():
    by_hand = edited(right_answers("llama_attention")["all-by-hand"], "llama_attention", "mine")
    block = edited(right_answers("llama_block")["reference"], "llama_attention", "mine")
    right, arrows = f"{by_hand}\n{block}", [(0, 3), (3, 6)]
    assert drawn(right, "llama_block", "run") == (WHOLE_BLOCK, arrows, [])
    wrong = edited(right, "S + np.arange(T)", "np.arange(T)")
    labels = edited(WHOLE_BLOCK, "Self-attention", "Your_own_step")
    assert drawn(wrong, "llama_block", "run") == (labels, arrows, [2])


def test_any_cell_can_draw_a_llama_block_with_each_heads_masked_weights():
    events = events_of('draw(llama_block, like="llama_block")')
    (diagram,) = [event for event in events if event["type"] == "diagram"]
    (heads,) = diagram["heads"].values()
    assert len(heads) == 4
    for head in heads:
        weights = unpack(head["values"]).reshape(head["shape"])
        np.testing.assert_array_equal(weights > 0, np.tri(5, 8, 3, dtype=bool))


@pytest.mark.parametrize(("name", "is_tried"), [("grouped_attention", False), ("mine", True)])
def test_the_search_for_a_mend_never_makes_an_answer_call_itself(name, is_tried):
    """With itself in attention's place, each call could repeat the keys again until memory ends."""
    exercise = load_exercise("grouped_attention")
    source = edited(right_answers(exercise.id)["repeats-keys-and-values"], exercise.id, name)
    source += f"\n{exercise.id} = {name}" if is_tried else ""
    program = Program(exercise, source, "<answer>", references())
    context = Trace(program, exercise.cases[0]).context()
    edits = [edit for node in program.code.nodes for edit in program.edits_at(node, context)]
    assert any(new == exercise.id for edit in edits for _, new in edit.changes) == is_tried


@pytest.mark.parametrize(
    ("exercise", "variant", "old", "new", "said"),
    [
        ("grouped_attention", "repeats-keys-and-values", ", axis=-3", "", "flatten their input"),
        (
            "grouped_attention",
            "repeats-keys-and-values",
            "np.repeat(k, ",
            "k.repeat_interleave(",
            "write np.repeat",
        ),
        (
            "llama_attention",
            "reference",
            '{"k": k, "v": v}',
            "(k, v)",
            "result[1]:\n  expected a dict of k, v",
        ),
        ("llama_block", "reference", '["norm1"]["gamma"]', '["norm1"]', "a dict, not an array"),
        ("llama_block", "reference", "attended, cache =", "attended =", "take it apart"),
    ],
)
def test_a_slip_gets_advice_that_fits(exercise, variant, old, new, said):
    source = edited(right_answers(exercise)[variant], old, new)
    assert said in Submission(source).check(exercise).message
