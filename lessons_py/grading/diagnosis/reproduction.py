"""The failing case for the learner to work with: what their code printed on it, and the case as code."""

import ast
import contextlib
import inspect
import io
import textwrap
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.course.registry import Function, references
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.feedback import about
from lessons_py.grading.outcome import copied, expected_of, quietly, with_an_end
from lessons_py.grading.text_feedback import laid_out

MOST_PRINTED = 5000  # characters
MOST_WRITTEN_OUT = 2000  # numbers; a larger expected value is computed by the reference


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() <= MOST_PRINTED:
            super().write(text[: MOST_PRINTED + 1])
        return len(text)


def prints_on(exercise: Exercise, function: Function, case: Case, raises: bool) -> str:
    """`function` still has its prints. `raises` is whether the answer does so without them."""
    printed, ending = _Printed(), ""
    with quietly(), contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
        try:
            with with_an_end(exercise, case.args):
                function(*copied(case.args))
        except (Exception, SystemExit) as error:
            if not raises:
                ending = f"(A line that prints or plots raised {type(error).__name__}: {error})"
    text = "" if printed.closed else printed.getvalue()
    if len(text) > MOST_PRINTED:
        text = f"{text[:MOST_PRINTED]}\n(Cut here, at {MOST_PRINTED:,} characters.)\n"
    return text + ending[:500]


def as_code(exercise: Exercise, case: Case, answer: str) -> str:
    """A cell that holds `answer`, calls it on the case, and prints its result beside the right one."""
    names = exercise.axes.parameters[: len(case.args)]
    needs: list[str] = []
    taken = {node.id for node in _stored(answer)}  # an input must not replace the answer's constant
    given = [f"case_{name}" if name in taken else name for name in names]
    written = [laid_out(arg) if exercise.is_text else _literal(arg, needs) for arg in case.args]
    inputs = [f"{name} = {text}" for name, text in zip(given, written, strict=True)]

    def call(function: str) -> str:
        if not exercise.is_observed:
            return f"{function}({', '.join(given)})"
        needs.append(f"from {exercise.observe.__module__} import observe  # what Check compares")
        return f"observe({', '.join([function, *given])})"

    expected = expected_of(exercise, case).value
    if exercise.is_text:
        right = laid_out(expected)
    elif sum(np.size(leaf) for _, leaf in leaves(expected)) <= MOST_WRITTEN_OUT:
        right = _literal(expected, needs, digits=8)
    else:
        right = call(f"bind(yours=False).{exercise.id}")
    result = call(exercise.id)
    shown = "repr({})" if isinstance(expected, str) else "{}"  # repr shows spaces and newlines
    both = f'"expected:", {shown.format("expected")}, "yours:", {shown.format("result")}'
    parts = [
        f"# A copy of your answer. Changes here leave the exercise as it is.\n{answer}\n",
        "\n".join([f"# The inputs of {about(exercise, case)}.", *dict.fromkeys(needs), *inputs]),
        f"expected = {right}",
        f'result = {result}\nprint({both}, sep="\\n")',
    ]
    return "\n\n".join(parts) + "\n"


def _stored(code: str) -> list[ast.Name]:
    outside = [node for node in ast.parse(code).body if not isinstance(node, ast.FunctionDef)]
    names = [node for each in outside for node in ast.walk(each) if isinstance(node, ast.Name)]
    return [node for node in names if isinstance(node.ctx, ast.Store)]


def _literal(value: Any, needs: list[str], digits: int = 13, indent: str = "") -> str:
    """`needs` gains any statements that must come first."""
    inner = indent + "    "
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.zeros({value.shape})"
        dtype = "" if value.dtype in (np.float64, bool) else f", dtype=np.{value.dtype}"
        return f"np.array({_nested(value.tolist(), digits, indent)}{dtype})"
    if isinstance(value, dict):
        rows = [f'{inner}"{key}": {_literal(value[key], needs, digits, inner)},\n' for key in value]
        return f"{{\n{''.join(rows)}{indent}}}"
    if isinstance(value, list | tuple):
        rows = [f"{inner}{_literal(each, needs, digits, inner)},\n" for each in value]
        opening, closing = "[]" if isinstance(value, list) else "()"
        return f"{opening}\n{''.join(rows)}{indent}{closing}"
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(0)"
    if callable(value):
        return _function(value, needs)
    return _nested(value.item() if isinstance(value, np.generic) else value, digits, indent)


def _nested(value: Any, digits: int, indent: str) -> str:
    if isinstance(value, float):
        text = repr(float(f"{value:.{digits}g}"))
        return text.replace("inf", "np.inf").replace("nan", "np.nan")
    if not isinstance(value, list):
        return repr(value)
    parts = [_nested(each, digits, indent + "    ") for each in value]
    if not isinstance(value[0], list):
        return f"[{', '.join(parts)}]"
    return "[\n" + "".join(f"{indent}    {part},\n" for part in parts) + f"{indent}]"


def _function(function: Any, needs: list[str]) -> str:
    if isinstance(function, np.ufunc):
        return f"np.{function.__name__}"
    name = function.__qualname__.rpartition(".")[2]
    if references().get(name) is function:
        return name
    if not inspect.isfunction(function) or not function.__closure__:
        needs.append(f"from {function.__module__} import {name}")
        return name
    uses = inspect.getclosurevars(function)
    needs += [f"from {function.__module__} import {each}" for each in uses.globals if each != "np"]
    needs += [f"{key} = {_literal(value, needs)}" for key, value in uses.nonlocals.items()]
    [tree] = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(tree, ast.FunctionDef)
    for argument in tree.args.args:
        argument.annotation = None
    tree.returns = None
    needs.append(ast.unparse(tree))
    return name
