"""Work out which top-level statements of a cell a function depends on, without running any.

import math                    # needed: the function reads `math`
SCALE = [0]                    # needed: it reads `SCALE`
SCALE[0] = math.sqrt(2)        # needed: this changes `SCALE`
def f(x): return x * SCALE[0]
y = f(np.ones(3))              # not needed
"""

import ast
import symtable
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lessons_py.course.registry import references

STAR = "*"  # what `from math import *` binds, since its names are unknown
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    text: str
    binds: set[str]  # the global names that it assigns, defines or imports
    reads: set[str]  # the global names that it, or a function in it, reads
    rebinds: set[str]  # those that a function in it assigns, after a `global` line


def statements_of(source: str) -> list[Statement]:
    lines = source.encode().split(b"\n")  # Python counts columns in bytes
    return [_analysed(node, _text_of(node, lines)) for node in ast.parse(source).body]


def needed_by(name: str, source: str) -> list[Statement]:
    """In the cell's order. When in doubt, a statement is kept."""
    statements = [each for each in statements_of(source) if not is_main_part(each)]
    changes = changed_by(statements, pure={name, *references()})
    needed = {name, STAR, "annotations"}  # the last is from `__future__`
    while True:
        kept = [each for each in statements if (each.binds | changes[each]) & needed]
        more = {read for each in kept for read in each.reads} - needed
        if not more:
            return kept
        needed |= more


def is_main_part(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"


def _text_of(node: ast.stmt, lines: list[bytes]) -> str:
    decorators = getattr(node, "decorator_list", None)
    own = lines[(decorators[0] if decorators else node).lineno - 1 : node.end_lineno]
    if not own[-1][node.end_col_offset :].lstrip().startswith(b"#"):
        own[-1] = own[-1][: node.end_col_offset]
    return b"\n".join(own)[node.col_offset :].decode()


def _analysed(node: ast.stmt, text: str) -> Statement:
    top = symtable.symtable(text, "answer", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
    rebinds: set[str] = set()
    tables = list(top.get_children())
    while tables:
        table = tables.pop()
        tables += table.get_children()
        reads |= {s.get_name() for s in table.get_symbols() if s.is_global()}
        rebinds |= {s.get_name() for s in table.get_symbols() if s.is_declared_global()}
    if any(isinstance(each, ast.alias) and each.name == STAR for each in ast.walk(node)):
        binds.add(STAR)
    return Statement(node, text, binds, reads, rebinds)


def changed_by(statements: list[Statement], pure: Collection[str]) -> dict[Statement, set[str]]:
    """For each statement, the cell's values that running it may change without assigning them."""
    imports = [s for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom)]
    values = {name for s in statements if s not in imports for name in s.binds | s.rebinds}
    definitions = [s for s in statements if isinstance(s.node, DEFINITIONS)]
    helpers = {name: s for s in definitions for name in s.binds if name not in pure}
    others = [s for s in statements if s not in definitions]
    views = [pair for s in others for pair in _views(s.node)]

    found: dict[Statement, set[str]] = {s: set() for s in definitions}
    for statement in others:
        reached = [statement]
        for each in reached:  # it grows by the cell's own functions that these call
            reached += {helpers[name] for name in each.reads if name in helpers} - set(reached)
        changed: set[str | None] = set()
        for each in reached:
            changed |= each.rebinds | (set(_written(each.node, pure, helpers)) & each.reads)
        for view, whole in reversed(views):
            if view in changed:
                changed.add(whole)
        found[statement] = values & changed
    return found


def _written(
    node: ast.AST, pure: Collection[str], helpers: Collection[str]
) -> Iterator[str | None]:
    """`a` in `a[0] = 1`, `a.append(1)`, `np.fill_diagonal(a, 0)` and `np.exp(x, out=a)`."""
    for each in ast.walk(node):
        if isinstance(each, ast.Subscript | ast.Attribute) and not isinstance(each.ctx, ast.Load):
            yield _root(each)
        elif isinstance(each, ast.keyword) and each.arg == "out":
            yield _root(each.value)
        elif isinstance(each, ast.Expr | ast.ListComp):  # a call whose result may go unused
            call = each.value if isinstance(each, ast.Expr) else each.elt
            if isinstance(call, ast.Call) and _root(call.func) not in pure:
                if isinstance(call.func, ast.Attribute):
                    yield _root(call.func)
                yield from map(_root, call.args if _root(call.func) in helpers else call.args[:1])


def _views(node: ast.AST) -> Iterator[tuple[str | None, str | None]]:
    """("row", "table") for `row = table[0]` and `for row in table`: a write to one reaches both."""
    for each in ast.walk(node):
        if isinstance(each, ast.Assign):
            yield from ((_root(target), _root(each.value)) for target in each.targets)
        elif isinstance(each, ast.For):
            for target in ast.walk(each.target):
                yield from ((_root(target), _root(whole)) for whole in ast.walk(each.iter))


def _root(node: ast.AST) -> str | None:
    """`a` in `a`, `a[0]` and `a.b[0].c`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
