"""The statements of an answer or of the reference, which can be run with reports or with edits."""

from __future__ import annotations

import ast
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import length_hint
from types import CodeType
from typing import Any

import numpy as np

from lessons_py.base.source import compiled
from lessons_py.course.registry import Function
from lessons_py.grading.diagnosis.instrument import REPORT, Site, instrument
from lessons_py.grading.edits.code import Code, Edit, Span
from lessons_py.grading.edits.context import Context
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.loop_limit import Stop

# What a recursive call costs of the turns in `Kind.edit_limits`, and the turns outside any call.
TURNS_FOR_A_CALL, TURNS_AT_TOP_LEVEL = 10, 100_000
# A list or a string that doubles at each turn of a `while` would use all its time long before its
# turns. A spurt is a turn in which the longest grows by this factor, beyond the length of SHORT.
SPURT, SHORT, MOST_SPURTS = 1.4, 100, 4

Listener = Callable[[Site, tuple[Any, ...]], tuple[Any, ...]]


class Program:
    def __init__(
        self, exercise: Exercise, source: str, filename: str, scope: Mapping[str, Any]
    ) -> None:
        """`source` defines the exercise's function, given the names in `scope`."""
        self.exercise, self.name, self.filename, self.scope = exercise, exercise.id, filename, scope
        self.code = Code(source)
        self._turns_left = self._deadline = math.inf
        self._longest, self._spurts = SHORT, 0
        self._guards = list(self._guard_spans())
        self._compiled: dict[ast.stmt, CodeType] = {}
        self._reporting: CodeType | None = None
        self.sites: list[Site] = []

    @property
    def def_line(self) -> int | None:
        defined = [node for node in self.code.tree.body if getattr(node, "name", "") == self.name]
        return defined[-1].lineno if defined else None

    def edits_at(self, node: ast.AST, context: Context) -> list[Edit]:
        if not isinstance(node, ast.stmt | ast.expr):
            return []
        old, changes = self.code.text(node), self.exercise.kind.edits(node, context)
        return [
            Edit(mistake, ((node, new),), *rest) for mistake, new, *rest in changes if new != old
        ]

    def rewritten(self, edits: Sequence[Edit]) -> Program:
        source = self.code.with_spans(self.code.spans(edits))
        return Program(self.exercise, source, self.filename, self.scope)

    def reporting(self, listener: Listener) -> Function:
        """The function, with each statement reporting to `listener`."""
        if not self._reporting:
            tree = ast.parse(self.code.with_spans(self._guards))
            self.sites = instrument(tree)
            self._reporting = compiled(tree, self.filename)
        report = {REPORT: lambda site, *values: listener(self.sites[site], values)}
        return self._defined([self._reporting], report)

    def edited(self, edits: Sequence[Edit]) -> Function:
        """Only the statements that changed are compiled again. Any error waits for the call."""
        spans, codes = self.code.spans(edits), []
        try:
            for node in self.code.tree.body:
                start, end = self.code.extent(node)
                if any(start <= span[0] < end for span in spans):
                    codes.append(self._compile(node, spans))
                else:
                    self._compiled[node] = self._compiled.get(node) or self._compile(node, [])
                    codes.append(self._compiled[node])
            return self._defined(codes, {})
        except (Exception, SystemExit, Stop):
            return _does_not_run

    def _compile(self, node: ast.stmt, spans: list[Span]) -> CodeType:
        text = "\n" * (node.lineno - 1) + self.code.with_spans([*self._guards, *spans], node)
        # The answer may have this line of `__future__` in another statement.
        return compile(text, self.filename, "exec", annotations.compiler_flag, dont_inherit=True)

    def _defined(self, codes: list[CodeType], extra: Mapping[str, Any]) -> Function:
        scope = {**self.scope, **extra, "__turn__": self._open_turn, "__turns__": self._each_turn}
        self._turns_left, self._deadline = TURNS_AT_TOP_LEVEL, math.inf
        for code in codes:
            exec(code, scope)
        function = scope[self.name]
        if function is self.scope.get(self.name):
            return _does_not_run  # an edit has deleted the answer, and this is the reference

        def bounded(*args: Any) -> Any:
            if self._guards:
                self._turns_left, seconds = self.exercise.kind.edit_limits(args)
                self._deadline = time.monotonic() + seconds
                self._longest, self._spurts = SHORT, 0
            try:
                return function(*args)
            except Stop:
                raise TimeoutError("it does not end") from None

        return bounded

    def _guard_spans(self) -> Iterator[Span]:
        around = self.code.functions_around
        for node in self.code.nodes:
            guarded: tuple[ast.AST, str, str] | None = None
            if isinstance(node, ast.For):
                guarded = node.iter, "__turns__((", "))"
            elif isinstance(node, ast.While):
                guarded = node.test, "__turn__((", "))"
            elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in around(node):
                guarded = node.func, "__turn__((", f"), {TURNS_FOR_A_CALL})"
            if guarded:
                start, end = self.code.extent(guarded[0])
                yield from [(start, start, guarded[1]), (end, end, guarded[2])]

    def _turn(self, value: Any, cost: int = 1) -> Any:
        self._turns_left -= cost
        if self._turns_left < 0 or time.monotonic() > self._deadline:
            raise Stop
        return value

    def _open_turn(self, value: Any, cost: int = 1) -> Any:
        """Of a `while` or a recursion, which nothing else brings to an end."""
        longest = _longest_in(sys._getframe(1).f_locals.values())
        self._spurts += longest > SPURT * self._longest
        self._longest = max(longest, self._longest)
        if self._spurts > MOST_SPURTS:
            raise Stop
        return self._turn(value, cost)

    def _each_turn(self, values: Iterable[Any]) -> Iterable[Any]:
        cost = 0 if isinstance(values, range | np.ndarray) else 1  # those end by themselves
        return (self._turn(value, cost) for value in values)


def _longest_in(variables: Iterable[Any]) -> int:
    """The length of the longest string or list. A list of strings counts all their characters."""
    longest = 0
    for value in variables:
        if type(value) is str or type(value) is list:
            is_text = type(value) is list and value and type(value[0]) is str
            longest = max(longest, len(value), sum(map(length_hint, value)) if is_text else 0)
    return longest


def _does_not_run(*args: Any) -> None:
    raise SyntaxError("the edited code does not run")
