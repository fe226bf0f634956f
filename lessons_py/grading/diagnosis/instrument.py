"""Rewrite code so that each statement reports the values that it made. Line numbers stay.

q = x @ w          becomes   q = x @ w; (q,) = __report__(7, q)
return q @ k.T     becomes   return __report__(8, q @ k.T)[0]

The listener returns the values to go on with, so it can also put others in their place.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

REPORT = "__report__"
SiteKind = Literal["entry", "assignment", "update", "loop", "return", "expression"]


@dataclass(eq=False)
class Site:
    """A statement that reports. An update changes a value in place, as `a[0] = 1` does."""

    kind: SiteKind
    line: int
    last_line: int
    names: list[str]  # of the values that it reports
    reads: set[str]


def instrument(tree: ast.Module) -> list[Site]:
    """Changes `tree`. A report's first argument is its index in the result."""
    rewriter = _Rewriter()
    rewriter.block(tree)
    return rewriter.sites


class _Rewriter:
    def __init__(self) -> None:
        self.sites: list[Site] = []

    def block(self, owner: ast.AST) -> None:
        for field in ("body", "orelse", "finalbody"):
            if statements := getattr(owner, field, None):
                setattr(owner, field, [new for old in statements for new in self._rewritten(old)])
        for part in (*getattr(owner, "handlers", ()), *getattr(owner, "cases", ())):
            self.block(part)

    def _rewritten(self, node: ast.stmt) -> Iterator[ast.stmt]:
        self.block(node)
        yield node
        match node:
            case ast.FunctionDef(args=args, body=body):
                names = [each.arg for each in (*args.posonlyargs, *args.args, *args.kwonlyargs)]
                body.insert(ast.get_docstring(node) is not None, self._after("entry", node, names))
            case ast.For(target=target, body=body):
                body.insert(0, self._after("loop", node, list(_names(target)), node.iter))
            case (
                ast.Assign([target, *_])
                | ast.AugAssign(target)
                | ast.AnnAssign(target, value=ast.expr())
            ):
                stores = [
                    each
                    for each in ast.walk(target)
                    if isinstance(getattr(each, "ctx", 0), ast.Store)
                ]
                in_place = any(isinstance(each, ast.Subscript | ast.Attribute) for each in stores)
                yield self._after(
                    "update" if in_place else "assignment", node, list(_names(target)), node
                )
            case ast.Return(ast.expr() as value):
                node.value = self._around("return", node, "result", value)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [value]) as call):
                call.args = [self._around("update", node, name, value)]
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                node.value = self._around("expression", node, "value", value)

    def _call(
        self, kind: SiteKind, at: ast.stmt, names: list[str], source: ast.AST | None
    ) -> ast.Call:
        reads = {
            each.id
            for each in (ast.walk(source) if source else ())
            if isinstance(each, ast.Name)
            and (isinstance(each.ctx, ast.Load) or isinstance(source, ast.AugAssign))
        }
        last = at.lineno if kind in ("entry", "loop") else at.end_lineno or at.lineno
        self.sites.append(Site(kind, at.lineno, last, names, reads))
        here = place_of(at)
        number = ast.Constant(len(self.sites) - 1, **here)
        return ast.Call(ast.Name(REPORT, ast.Load(), **here), [number], [], **here)

    def _after(
        self, kind: SiteKind, at: ast.stmt, names: list[str], source: ast.AST | None = None
    ) -> ast.stmt:
        call, here = self._call(kind, at, names, source), place_of(at)
        call.args += [ast.Name(name, ast.Load(), **here) for name in names]
        if kind != "assignment":
            return ast.Expr(call, **here)
        targets: list[ast.expr] = [ast.Name(name, ast.Store(), **here) for name in names]
        return ast.Assign([ast.Tuple(targets, ast.Store(), **here)], call, **here)

    def _around(self, kind: SiteKind, at: ast.stmt, name: str, value: ast.expr) -> ast.expr:
        call, here = self._call(kind, at, [name], at), place_of(at)
        call.args.append(value)
        return ast.Subscript(call, ast.Constant(0, **here), ast.Load(), **here)


def place_of(node: Any) -> dict[str, Any]:
    """The position of a node, to give to one that is made to stand for it."""
    return {
        key: getattr(node, key) for key in ("lineno", "col_offset", "end_lineno", "end_col_offset")
    }


def _names(target: ast.expr) -> Iterator[str]:
    """`a`, `b` and `c` in `a, *b, c[0] = ...`."""
    match target:
        case ast.Name(name):
            yield name
        case ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from _names(part)
        case ast.Starred(inner) | ast.Subscript(inner) | ast.Attribute(inner):
            yield from _names(inner)
