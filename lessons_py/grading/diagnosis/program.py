"""The statements of an answer or of the reference, which can be run with reports or with edits."""

from __future__ import annotations

import ast
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any

import numpy as np

from lessons_py.base.source import compiled
from lessons_py.base.trees import leaves
from lessons_py.course.registry import Function
from lessons_py.grading.diagnosis.code import Code, Edit, Span
from lessons_py.grading.diagnosis.instrument import REPORT, Site, instrument

# An edit can make a loop or a recursion endless, so each call may take only so many turns.
TURNS, TURNS_FOR_EACH_NUMBER, TURNS_FOR_A_CALL, TURNS_AT_TOP_LEVEL = 60, 5, 10, 100_000
# An edit can also make an array double at each turn, which only the clock notices in time.
SECONDS, SECONDS_FOR_EACH_NUMBER, SECONDS_FOR_TEXT = 0.2, 0.0005, 0.05

Listener = Callable[[Site, tuple[Any, ...]], tuple[Any, ...]]


class Endless(BaseException):
    """Not an Exception, so that an answer's own `except Exception` does not swallow it."""


class Program:
    def __init__(self, name: str, source: str, filename: str, scope: Mapping[str, Any]) -> None:
        """`source` defines the function `name`, given the names in `scope`."""
        self.name, self.code, self.filename, self.scope = name, Code(source), filename, scope
        self._turns_left = self._deadline = math.inf
        self._guards = list(self._guard_spans())
        self._compiled: dict[ast.stmt, CodeType] = {}
        self._reporting: CodeType | None = None
        self.sites: list[Site] = []

    @property
    def def_line(self) -> int | None:
        defined = [node for node in self.code.tree.body if getattr(node, "name", "") == self.name]
        return defined[-1].lineno if defined else None

    def rewritten(self, edits: Sequence[Edit]) -> Program:
        source = self.code.with_spans(self.code.spans(edits))
        return Program(self.name, source, self.filename, self.scope)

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
        except (Exception, SystemExit, Endless):
            return _does_not_run

    def _compile(self, node: ast.stmt, spans: list[Span]) -> CodeType:
        text = "\n" * (node.lineno - 1) + self.code.with_spans([*self._guards, *spans], node)
        # The answer may have this line of `__future__` in another statement.
        return compile(text, self.filename, "exec", annotations.compiler_flag, dont_inherit=True)

    def _defined(self, codes: list[CodeType], extra: Mapping[str, Any]) -> Function:
        scope = {**self.scope, **extra, "__turn__": self._turn, "__turns__": self._each_turn}
        self._turns_left, self._deadline = TURNS_AT_TOP_LEVEL, math.inf
        for code in codes:
            exec(code, scope)
        function = scope[self.name]
        if function is self.scope.get(self.name):
            return _does_not_run  # an edit has deleted the answer, and this is the reference

        def bounded(*args: Any) -> Any:
            if self._guards:
                self._turns_left, seconds = _allowance(args)
                self._deadline = time.monotonic() + seconds
            try:
                return function(*args)
            except Endless:
                raise TimeoutError("it does not end") from None

        return bounded

    def _guard_spans(self) -> Iterator[Span]:
        for node in self.code.nodes:
            guarded: tuple[ast.AST, str, str] | None = None
            if isinstance(node, ast.For):
                guarded = node.iter, "__turns__((", "))"
            elif isinstance(node, ast.While):
                guarded = node.test, "__turn__((", "))"
            elif isinstance(node, ast.Call) and self._is_recursive(node):
                guarded = node.func, "__turn__((", f"), {TURNS_FOR_A_CALL})"
            if guarded:
                start, end = self.code.extent(guarded[0])
                yield from [(start, start, guarded[1]), (end, end, guarded[2])]

    def _is_recursive(self, call: ast.Call) -> bool:
        outer: Any = call
        while outer := self.code.parent.get(outer):
            if isinstance(outer, ast.FunctionDef) and outer.name == getattr(call.func, "id", None):
                return True
        return False

    def _turn(self, value: Any, cost: int = 1) -> Any:
        self._turns_left -= cost
        if self._turns_left < 0 or time.monotonic() > self._deadline:
            raise Endless
        return value

    def _each_turn(self, values: Iterable[Any]) -> Iterable[Any]:
        cost = 0 if isinstance(values, range | np.ndarray) else 1  # those end by themselves
        return (self._turn(value, cost) for value in values)


def _allowance(args: tuple[Any, ...]) -> tuple[float, float]:
    """The turns and the seconds that a call may take."""
    found = [leaf for _, leaf in leaves(args)]
    if any(type(leaf) is str for leaf in found):  # it may look at every entry again for each entry
        return TURNS + 2 * len(found) ** 2, SECONDS_FOR_TEXT + SECONDS_FOR_EACH_NUMBER * len(found)
    size = max((leaf if type(leaf) is int else np.size(leaf) for leaf in found), default=0)
    return TURNS + TURNS_FOR_EACH_NUMBER * size, SECONDS + SECONDS_FOR_EACH_NUMBER * size


def _does_not_run(*args: Any) -> None:
    raise SyntaxError("the edited code does not run")
