"""Search for a small edit of the answer after which every case passes."""

import ast
import functools
import itertools
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from lessons_py.grading.diagnosis.fingerprints import Fingerprint, can_try_edits, quick_result
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.edits.code import Code, Edit
from lessons_py.grading.edits.context import Context
from lessons_py.grading.evaluation import Evaluation

# For an answer that is itself very slow. Otherwise a count of edits is the limit, so that the
# result is the same on any machine.
MOST_SECONDS = 2
LEVELS = 7
OFTEN_TWICE = {
    *("wrong-axis", "keepdims", "transposed", "wrong-entry", "in-place", "wrong-operator"),
    *("argument-not-passed", "joined-along-wrong-axis", "wrong-layout", "wrong-function"),
    "wrong-variable",
}


class RepairSearch:
    def __init__(
        self, evaluation: Evaluation, program: Program, context: Context, ranks: Mapping[int, int]
    ) -> None:
        """`ranks` gives each line 0 if it is the likeliest, and more if it is less so."""
        self._evaluation, self._program, self._context, self._ranks = (
            evaluation,
            program,
            context,
            ranks,
        )
        self.partial: list[Edit] = []  # these mend the failing case, but not every case
        self.tried: list[tuple[Edit, Fingerprint]] = []
        self._edits_at = functools.cache(lambda node: program.edits_at(node, context))
        self._doubled: set[Any] = set()
        self._deadline = time.monotonic() + MOST_SECONDS
        self._waiting = self._candidates()
        self._found: Edit | None = None

    def find(self, most: int) -> Edit | None:
        """Go on until `most` edits have been tried on the failing case, or one passes every case."""
        evaluation, exercise, case = (
            self._evaluation,
            self._evaluation.exercise,
            self._evaluation.shown,
        )
        if self._found or not can_try_edits(exercise, case):
            return self._found
        count = int(most * exercise.kind.edit_budget) - len(self.tried)
        for edit in itertools.islice(self._waiting, max(count, 0)):
            if time.monotonic() > self._deadline:
                break
            function = self._program.edited([edit])
            value, result = quick_result(exercise, function, case)
            self.tried.append((edit, result))
            if exercise.kind.same(value, evaluation.expected(case).value):
                if all(map(Evaluation(exercise, function).is_right, evaluation.cases)):
                    self._found = edit
                    break
                self.partial.append(edit)
        return self._found

    def _candidates(self) -> Iterator[Edit]:
        """In order of the line's rank plus the edit's cost."""
        by_rank: dict[int, list[ast.AST]] = {}
        for node in self._program.code.nodes:
            if hasattr(node, "lineno"):
                by_rank.setdefault(self._ranks.get(node.lineno, 2), []).append(node)
        waiting: dict[int, list[Edit]] = {}
        for level in range(LEVELS):
            for node in by_rank.get(level, ()):
                for edit in self._edits_at(node):
                    waiting.setdefault(level + edit.cost, []).append(edit)
            yield from waiting.get(level, ())
            yield from filter(None, map(self._everywhere, waiting.get(level, ())))

    def _everywhere(self, edit: Edit) -> Edit | None:
        """One slip is often made twice, as with axis=0 in both a mean and a variance."""
        code, node = self._program.code, edit.changes[0][0]
        if (
            edit.mistake not in OFTEN_TWICE
            or edit.cost > 1 + (edit.mistake == "wrong-operator") * 2
        ):
            return None
        twins = self._twins[_likeness(node, code)]
        if len(twins) < 2 or (gist := _gist(edit, code)) in self._doubled:
            return None
        self._doubled.add(gist)
        same = [
            other.changes[0]
            for twin in sorted(twins, key=code.extent)
            for other in self._edits_at(twin)
            if other.mistake == edit.mistake and _gist(other, code) == gist
        ]
        return replace(edit, changes=tuple(same)) if len(same) > 1 else None

    @functools.cached_property
    def _twins(self) -> dict[Any, list[ast.AST]]:
        found: dict[Any, list[ast.AST]] = {}
        for node in self._program.code.nodes:
            if hasattr(node, "lineno"):
                found.setdefault(_likeness(node, self._program.code), []).append(node)
        return found


def _likeness(node: ast.AST, code: Code) -> Any:
    if isinstance(node, ast.Name | ast.Constant | ast.UnaryOp):
        return code.text(node)
    return type(node), type(getattr(node, "op", None))


def _gist(edit: Edit, code: Code) -> tuple[Any, ...]:
    """What an edit does, apart from where it does it."""
    node, new = edit.changes[0]
    old = code.text(node)
    if isinstance(node, ast.Name | ast.Constant | ast.UnaryOp):
        return edit.mistake, old, new
    if edit.mistake in ("wrong-operator", "in-place"):
        return edit.mistake, type(getattr(node, "op", None)), edit.detail
    start = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    return edit.mistake, new[-9:] if edit.mistake.startswith("joined") else new[start:][-20:]
