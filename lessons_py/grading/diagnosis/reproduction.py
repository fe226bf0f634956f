"""The failing case for the learner to work with: what their code printed on it, and the case as code."""

import ast
import contextlib
import io

import numpy as np

from lessons_py.base.trees import leaf_values
from lessons_py.course.registry import Function
from lessons_py.grading.case import Case
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.feedback import about
from lessons_py.grading.loop_limit import line_limit
from lessons_py.grading.outcome import copied, expected_of, quietly
from lessons_py.grading.syntax import assigned_in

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
            with line_limit(exercise.kind.most_lines(case.args)):
                function(*copied(case.args))
        except (Exception, SystemExit) as error:
            if not raises:
                ending = f"(A line that prints or plots raised {type(error).__name__}: {error})"
    text = "" if printed.closed else printed.getvalue()
    if len(text) > MOST_PRINTED:
        text = f"{text[:MOST_PRINTED]}\n(Cut here, at {MOST_PRINTED:,} characters.)\n"
    return text + ending[:500]


def as_code(exercise: Exercise, case: Case, answer: str) -> str:
    """A cell that holds `answer`, calls it on the case, and prints its result beside the right one.

    The page holds it in memory and sets every passed answer aside, so that it has Check's helpers.
    """
    kind, names = exercise.kind, exercise.axes.parameters[: len(case.args)]
    needs: list[str] = []
    outside = [node for node in ast.parse(answer).body if not isinstance(node, ast.FunctionDef)]
    taken = assigned_in(ast.Module(outside, []))  # an input must not replace the answer's constant
    given = [f"case_{name}" if name in taken else name for name in names]
    written = [kind.as_code(arg, needs, digits=13) for arg in case.args]
    inputs = [f"{name} = {text}" for name, text in zip(given, written, strict=True)]
    expected = expected_of(exercise, case).value
    if sum(np.size(leaf) for leaf in leaf_values(expected)) <= MOST_WRITTEN_OUT:
        right = kind.as_code(expected, needs, digits=8)
    else:
        right = kind.call_as_code(f"bind(yours=False).{exercise.id}", given, needs)
    result = kind.call_as_code(exercise.id, given, needs)
    shown = "repr({})" if isinstance(expected, str) else "{}"  # repr shows spaces and newlines
    both = f'"expected:", {shown.format("expected")}, "yours:", {shown.format("result")}'
    parts = [
        f"# A copy of your answer. Changes here leave the exercise as it is.\n{answer}\n",
        "\n".join([f"# The inputs of {about(exercise, case)}.", *dict.fromkeys(needs), *inputs]),
        f"expected = {right}",
        f'result = {result}\nprint({both}, sep="\\n")',
    ]
    return "\n\n".join(parts) + "\n"
