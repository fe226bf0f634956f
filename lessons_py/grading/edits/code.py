"""Source text with its syntax tree, and small edits to that text. An edit keeps every line's number."""

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

Span = tuple[int, int, str]  # from, to, and the new text. Python counts columns in bytes.


@dataclass(frozen=True, eq=False)
class Edit:
    mistake: str  # what it mends: a key of TITLES in diagnosis/messages.py
    changes: tuple[tuple[Any, str], ...]  # each node, and the text that takes its place
    cost: int = 0  # likelier edits are tried first
    detail: str = ""  # for an operator, the new one

    @property
    def line(self) -> int:
        return self.changes[0][0].lineno


class Code:
    def __init__(self, source: str) -> None:
        self.source, self.tree = source, ast.parse(source)
        self._bytes = source.encode()
        self._starts = [0, *itertools.accumulate(len(x) + 1 for x in self._bytes.split(b"\n"))]
        self.nodes: list[ast.AST] = [self.tree]
        self.parent: dict[ast.AST, Any] = {}
        for node in self.nodes:  # it grows as the loop goes
            for field in node._fields if not isinstance(node, ast.JoinedStr) else ():
                value = (
                    getattr(node, field, None) if field not in ("annotation", "returns") else None
                )
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST) and child._fields:
                        self.parent[child] = node
                        self.nodes.append(child)

    def functions_around(self, node: ast.AST) -> list[str]:
        """Their names, outermost first."""
        if not (outer := self.parent.get(node)):
            return []
        return self.functions_around(outer) + (
            [outer.name] if type(outer) is ast.FunctionDef else []
        )

    def extent(self, node: Any) -> tuple[int, int]:
        if decorators := getattr(node, "decorator_list", None):
            start = self._starts[decorators[0].lineno - 1] + node.col_offset
        else:
            start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        start, end = self.extent(node)
        return self._bytes[start:end].decode()

    def spans(self, edits: Iterable[Edit]) -> list[Span]:
        found = []
        for node, new in (change for edit in edits for change in edit.changes):
            padded = new + "\n" * (node.end_lineno - node.lineno - new.count("\n"))
            found.append(
                (*self.extent(node), f"({padded})" if isinstance(node, ast.expr) else padded)
            )
        return found

    def with_spans(self, spans: Iterable[Span], node: ast.AST | None = None) -> str:
        """The text of `node`, or all of it. A span inside an earlier one is dropped."""
        at, end = self.extent(node) if node else (0, len(self._bytes))
        parts = []
        for start, stop, new in sorted(
            spans, key=lambda span: (span[0], span[0] != span[1], -span[1])
        ):
            if at <= start and stop <= end:
                parts += [self._bytes[at:start].decode(), new]
                at = stop
        return "".join(parts) + self._bytes[at:end].decode()

    def before_and_after(self, edit: Edit) -> tuple[str, str]:
        """For a person to read. A lone name or number is given with the expression around it."""
        node = edit.changes[0][0]
        while _is_atom(node) and isinstance(self.parent[node], ast.expr | ast.keyword):
            node = self.parent[node]
        if _is_atom(node) and isinstance(
            self.parent[node], ast.Assign | ast.AugAssign | ast.Return
        ):
            node = self.parent[node]
        return _tidy(self.text(node), node), _tidy(self.with_spans(self.spans([edit]), node), node)


def _is_atom(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.operand, ast.Constant)
    return isinstance(
        node, ast.Name | ast.Constant | ast.keyword | ast.Slice | ast.Tuple | ast.Starred
    )


def _tidy(text: str, node: ast.AST) -> str:
    try:
        text = ast.unparse(ast.parse(f"({text})" if isinstance(node, ast.expr) else text))
    except SyntaxError:
        text = text.strip()  # an `if` with its body, which has lost its indent
    first, _, more = text.replace("'", '"').partition("\n")
    return f"{first} ..." if more else first


def words_in(text: str) -> Counter[str]:
    """Names, numbers and operators, outside comments and one-line docstrings."""
    return Counter(re.findall(r"\w+|[-+*/@]", re.sub(r'""".*?"""|#.*', "", text)))
