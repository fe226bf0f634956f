import gc
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as shapes

from lessons_py import transformer
from lessons_py.course.binding import bind
from lessons_py.course.registry import exercise_ids
from lessons_py.course.trees import leaves, map_leaves
from lessons_py.gradients import NotDifferentiable, value_and_grad
from lessons_py.grading.exercise import load_exercise
from site_tests.in_page.numpy_idioms import IDIOMS, as_function
from site_tests.in_page.slopes import check_gradient
from site_tests.support.answers import right_answers
from site_tests.support.expectations import events_of

quick = settings(max_examples=60, derandomize=True, deadline=None)


@pytest.mark.parametrize("idiom", IDIOMS)
def test_gradient_agrees_with_finite_differences(idiom):
    with np.errstate(all="ignore"):
        check_gradient(*as_function(idiom))


def is_floats(x):
    return isinstance(x, np.ndarray) and x.dtype.kind == "f"


def takes_floats(exercise):
    return any(is_floats(x) for _, x in leaves(load_exercise(exercise).cases[0].args))


@pytest.mark.parametrize(
    ("exercise", "variant"),
    [(e, variant) for e in exercise_ids() if takes_floats(e) for variant in right_answers(e)],
)
def test_every_accepted_answer_differentiates(exercise, variant):
    function = getattr(bind({exercise: right_answers(exercise)[variant]}), exercise)
    checked = 0
    for case in load_exercise(exercise).cases[:-1]:
        weights = [w for _, w in leaves(case.args) if is_floats(w) and w.size]
        if not all(0.05 < abs(w).max() < 20 and (w != 0).all() for w in weights):
            continue  # extreme values are for the grader: finite differences cannot follow them

        def call(weights, case=case):
            supply = iter(weights)

            def fresh(x):
                if isinstance(x, np.random.Generator):
                    return np.random.default_rng(0)
                return next(supply) if is_floats(x) and x.size else x

            return function(*map_leaves(fresh, case.args))

        check_gradient(call, weights, 1e-4)
        checked += 1
    assert checked


@quick
@given(shapes.mutually_broadcastable_shapes(signature=np.matmul.signature, max_side=3, max_dims=2))
def test_products_of_any_shapes(drawn):
    rng = np.random.default_rng(0)
    check_gradient(lambda w: w[0] @ w[1], [rng.normal(size=s) for s in drawn.input_shapes])


@quick
@given(
    shapes.mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=3, max_dims=4),
    st.sampled_from([np.add, np.subtract, np.multiply, np.divide, np.maximum, np.logaddexp]),
)
def test_broadcasting_of_any_shapes(drawn, ufunc):
    rng = np.random.default_rng(0)
    check_gradient(lambda w: ufunc(*w), [rng.uniform(1, 2, s) for s in drawn.input_shapes])


@quick
@given(shapes.basic_indices((3, 4, 2), allow_newaxis=True), shapes.basic_indices((3, 4, 2)))
def test_a_write_through_one_view_shows_in_every_other(written, read):
    def f(x):
        whole = x * x
        part, other = whole[written], whole[read]
        part *= x[0, 0, 0]
        return whole, part, other

    check_gradient(f, np.random.default_rng(0).normal(size=(3, 4, 2)))


@pytest.mark.parametrize(
    ("line", "what", "rewrite"),
    [
        ("y = np.median(x)", "np.median", "Build it from"),
        ("y = np.fft.fft(x).real", "np.fft", "Build it from"),
        ("y = np.heaviside(x, x)", "np.heaviside", "Build it from"),
        ("y = x.view(np.float64)", ".view", "Use indexing"),
        ("y = np.pad(x, 1, 'mean')", "np.pad", "np.concatenate"),
        ("y = np.nan_to_num(x, copy=False)", "np.nan_to_num", "Leave out"),
        ("y = x * 1j", "complex128", "real numbers"),
        ("y = np.vectorize(abs)(x)", "through np.vectorize", "the whole array"),
        ("y = np.ma.masked_array(x, x > 1)", "through np.ma", "np.where"),
        ("y = np.arange(3.0); y += x", "an ordinary array", "a = a + b"),
        ("y = np.arange(3.0); y[0] = x[0]", "a plain Python number", "drop float()"),
        ("import math; y = x * math.erf(x[0])", "a plain Python number", "np.exp for math.exp"),
        ("y = value_and_grad(np.sum)(x)[1]", "inside value_and_grad", "one after the other"),
    ],
)
def test_what_cannot_be_differentiated_is_named_with_its_line(line, what, rewrite):
    code = f"def f(x):\n    {line}\n    return y.sum()\nvalue_and_grad(f)(np.ones(3))"
    (error,) = [event for event in events_of(code) if event["type"] == "error"]
    assert error["line"] == 2
    for words in [what, rewrite, "on line 2 of your code", line]:
        assert words in error["summary"]


def test_code_that_catches_the_refusal_still_gets_no_wrong_gradient():
    def f(x):
        try:
            return np.median(x)
        except TypeError:
            return x[0]

    with pytest.raises(NotDifferentiable, match=r"np\.median"):
        value_and_grad(f)(np.arange(3.0))


def test_stand_ins_are_gone_afterwards_and_cost_one_extra_call():
    calls = []

    def f(x):
        calls.append(1)
        return float(np.array([x[0], x[1]]).sum())

    both = value_and_grad(f)
    for _ in range(3):
        assert both(np.ones(3))[1].tolist() == [1, 1, 0]
    assert len(calls) == 4
    assert np.__name__ == "numpy" and type(np) is type(gc) and "float" not in globals()


@pytest.mark.parametrize(
    ("f", "weights", "message"),
    [
        (np.sum, {"a": [np.arange(3, dtype=np.int32)]}, r'\["a"\]\[0\] holds int32'),
        (np.exp, np.ones(3), r"one number, not the shape \(3,\)"),
        (lambda x: None, np.ones(3), "one number, not NoneType"),
    ],
)
def test_wrong_use_is_explained(f, weights, message):
    with pytest.raises(TypeError, match=message):
        value_and_grad(f)(weights)


def test_further_arguments_pass_through_and_unused_weights_get_zeros():
    both = value_and_grad(lambda p, a, b: p["used"] ** 2 * a * b)
    value, gradient = both({"used": 3.0, "idle": np.ones(2)}, 2, b=5)
    assert (value, gradient["used"], gradient["idle"].tolist()) == (90, 60, [0, 0])


def test_a_step_leaves_nothing_behind_even_for_the_garbage_collector():
    rng = np.random.default_rng(0)
    p, ids = transformer.init_encoder_only(rng, 9, 16, 1), rng.integers(9, size=(8, 8))
    both = value_and_grad(lambda p: transformer.encoder_only(ids, p, 2).sum())
    gc.disable()
    tracemalloc.start()
    try:
        sizes = [(both(p), tracemalloc.get_traced_memory()[0])[1] for _ in range(60)]
    finally:
        tracemalloc.stop()
        gc.enable()
    assert sizes[-1] - sizes[29] < 100_000  # a step's arrays take 30 times that in all
