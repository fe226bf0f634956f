"""Search for a small edit of the answer after which every case passes."""

import ast
import functools
import itertools
import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from lessons_py.grading.diagnosis.code import Code, Edit
from lessons_py.grading.diagnosis.context import Context
from lessons_py.grading.diagnosis.edits import edits_of
from lessons_py.grading.diagnosis.probe import Fingerprint, Probe, can_be_probed, fingerprint
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.outcome import Outcome, expected_of
from lessons_py.grading.trial import Trial

MOST_SECONDS = 2  # for an answer that is itself very slow. Otherwise a count of edits is the limit.
OBSERVED_COST = 8  # an exercise with an `observe` may call the answer hundreds of times for a case
TEXT_ALLOWANCE = 4  # on text an edit runs quickly, and no values say which line to try first
LEVELS = 7
OFTEN_TWICE = {
    *("wrong-axis", "keepdims", "transposed", "wrong-entry", "in-place", "wrong-operator"),
    *("argument-not-passed", "joined-along-wrong-axis", "wrong-layout", "wrong-function"),
    "wrong-variable",
}


class Repairs:
    def __init__(
        self, trial: Trial, program: Program, context: Context, ranks: Mapping[int, int]
    ) -> None:
        """`ranks` gives each line 0 if it is the likeliest, and more if it is less so."""
        self._trial, self._program, self._context, self._ranks = trial, program, context, ranks
        self.partial: list[Edit] = []  # these mend the failing case, but not every case
        self.tried: list[tuple[Edit, Fingerprint]] = []
        self._edits_at = functools.cache(lambda node: list(edits_of(program.code, node, context)))
        self._doubled: set[Any] = set()
        self._deadline = time.monotonic() + MOST_SECONDS
        self._waiting = self._candidates()
        self._found: Edit | None = None

    def find(self, most: int) -> Edit | None:
        """Go on until `most` edits have been tried on the failing case, or one passes every case."""
        most = most // OBSERVED_COST if self._trial.exercise.is_observed else most
        most *= TEXT_ALLOWANCE if self._trial.exercise.is_text else 1
        if not self._found and can_be_probed(self._trial.exercise, self._trial.shown):
            self._found = self._search(max(most - len(self.tried), 0))
        return self._found

    def _search(self, count: int) -> Edit | None:
        trial, program, exercise = self._trial, self._program, self._trial.exercise
        expected = expected_of(exercise, trial.shown)
        right, probe = (
            fingerprint(expected.value),
            Probe(exercise, trial.shown, program.code.source),
        )
        for edit in itertools.islice(self._waiting, count):
            if time.monotonic() > self._deadline:
                break
            function = program.edited([edit])
            value, result = probe(function)
            self.tried.append((edit, result))
            if _is_near(result, right) and trial.same(Outcome(value), expected):
                if all(map(Trial(exercise, function).is_right, trial.cases)):
                    return edit
                self.partial.append(edit)
        return None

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
        if edit.kind not in OFTEN_TWICE or edit.cost > 1 + (edit.kind == "wrong-operator") * 2:
            return None
        twins = self._twins[_likeness(node, code)]
        if len(twins) < 2 or (gist := _gist(edit, code)) in self._doubled:
            return None
        self._doubled.add(gist)
        same = [
            other.changes[0]
            for twin in sorted(twins, key=code.extent)
            for other in self._edits_at(twin)
            if other.kind == edit.kind and _gist(other, code) == gist
        ]
        return replace(edit, changes=tuple(same)) if len(same) > 1 else None

    @functools.cached_property
    def _twins(self) -> dict[Any, list[ast.AST]]:
        found: dict[Any, list[ast.AST]] = {}
        for node in self._program.code.nodes:
            if hasattr(node, "lineno"):
                found.setdefault(_likeness(node, self._program.code), []).append(node)
        return found


def _is_near(result: Fingerprint, right: Fingerprint) -> bool:
    """Near enough to compare in full. A constant with few digits may change a checksum's last one."""
    if not result or not right or len(result) != len(right):
        return False
    return all(
        mine[0] == theirs[0]
        and abs(float(mine[2]) - float(theirs[2])) <= 0.01 * (1 + abs(float(theirs[2])))
        for mine, theirs in zip(result, right, strict=True)
    )


def _likeness(node: ast.AST, code: Code) -> Any:
    if isinstance(node, ast.Name | ast.Constant | ast.UnaryOp):
        return code.text(node)
    return type(node), type(getattr(node, "op", None))


def _gist(edit: Edit, code: Code) -> tuple[Any, ...]:
    """What an edit does, apart from where it does it."""
    node, new = edit.changes[0]
    old = code.text(node)
    if isinstance(node, ast.Name | ast.Constant | ast.UnaryOp):
        return edit.kind, old, new
    if edit.kind in ("wrong-operator", "in-place"):
        return edit.kind, type(getattr(node, "op", None)), edit.detail
    start = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(new))
    return edit.kind, new[-9:] if edit.kind.startswith("joined") else new[start:][-20:]
