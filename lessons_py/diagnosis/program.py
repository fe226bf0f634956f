"""An answer's statements, which can be run as they are, with reports, or with small edits."""

import ast
import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CodeType
from typing import Any

from lessons_py.course.registry import Function
from lessons_py.diagnosis.edits import Edit
from lessons_py.diagnosis.instrument import REPORT, Site, instrument, place_of

TURN = "__turn__"
MOST_TURNS = 20_000

Listener = Callable[[Site, tuple[Any, ...]], tuple[Any, ...]]


class Program:
    def __init__(
        self, name: str, read: Callable[[], list[ast.stmt]], filename: str, scope: Mapping[str, Any]
    ) -> None:
        """`read` parses the statements anew. `scope` has the names that they start with."""
        self.name, self._read, self._filename, self._scope = name, read, filename, scope
        self.tree = ast.Module(read(), [])
        for node in ast.walk(self.tree):
            if isinstance(node, ast.While):  # an edit could make it endless
                here = place_of(node.test)
                node.test = ast.Call(ast.Name(TURN, ast.Load(), **here), [node.test], [], **here)
        self._compiled: dict[ast.stmt, CodeType] = {}
        self._reporting: tuple[CodeType, list[Site]] | None = None

    def reporting(self, listener: Listener) -> Function:
        """The function as the learner wrote it, with each statement reporting to `listener`."""
        if not self._reporting:
            tree = ast.Module(self._read(), [])
            sites = instrument(tree)
            self._reporting = compile(tree, self._filename, "exec", dont_inherit=True), sites
        code, sites = self._reporting
        scope = {**self._scope, REPORT: lambda site, *values: listener(sites[site], values)}
        exec(code, scope)
        return scope[self.name]

    def edited(self, edits: Sequence[Edit]) -> Function | None:
        """None if the edited statements do not run. Only those that changed are compiled again."""
        lines = {change.node.lineno for edit in edits for change in edit.changes}
        turns = [0]

        def turn(condition: Any) -> Any:
            turns[0] += 1
            if turns[0] > MOST_TURNS:
                raise TimeoutError
            return condition

        scope = {**self._scope, TURN: turn}
        try:
            with _applied(edits):
                for node in self.tree.body:
                    if any(node.lineno <= line <= (node.end_lineno or 0) for line in lines):
                        exec(self._compile(node), scope)
                    else:
                        self._compiled[node] = self._compiled.get(node) or self._compile(node)
                        exec(self._compiled[node], scope)
        except (Exception, SystemExit):
            return None
        return scope.get(self.name)

    def _compile(self, node: ast.stmt) -> CodeType:
        return compile(ast.Module([node], []), self._filename, "exec", dont_inherit=True)


@contextlib.contextmanager
def _applied(edits: Sequence[Edit]) -> Iterator[None]:
    changes = [change for edit in edits for change in edit.changes]
    for change in changes:
        change.holder[change.key] = change.replacement()
    try:
        yield
    finally:
        for change in changes:
            change.holder[change.key] = change.node
