"""What each top-level statement of a program binds, reads and changes, found without running any."""

import ast
import symtable
from collections.abc import Collection, Iterator
from dataclasses import dataclass

STAR = "*"  # what `from math import *` binds, since its names are unknown
DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    text: str
    binds: set[str]  # the global names that it assigns, defines or imports
    reads_at_once: set[str]  # the global names that it reads as it runs
    reads_later: set[str]  # those that a function, class or comprehension in it reads
    rebinds: set[str]  # those that a function in it assigns, after a `global` line

    @property
    def reads(self) -> set[str]:
        return self.reads_at_once | self.reads_later

    @property
    def lines(self) -> range:
        return range(_first_line(self.node), (self.node.end_lineno or 0) + 1)


def statements_of(source: str) -> list[Statement]:
    """`import a, b` counts as two, since an answer may need only one of them."""
    lines = source.encode().split(b"\n")  # Python counts columns in bytes
    found = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import) and len(node.names) > 1:
            singles = [ast.copy_location(ast.Import([each]), node) for each in node.names]
            found += [_analysed(each, ast.unparse(each)) for each in singles]
        else:
            found.append(_analysed(node, _text_of(node, lines)))
    return found


def _first_line(node: ast.stmt) -> int:
    decorators = getattr(node, "decorator_list", None)
    return (decorators[0] if decorators else node).lineno


def _text_of(node: ast.stmt, lines: list[bytes]) -> str:
    own = lines[_first_line(node) - 1 : node.end_lineno]
    if not own[-1][node.end_col_offset :].lstrip().startswith(b"#"):
        own[-1] = own[-1][: node.end_col_offset]
    return b"\n".join(own)[node.col_offset :].decode()


def _analysed(node: ast.stmt, text: str) -> Statement:
    top = symtable.symtable(text, "answer", "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
    inner: set[str] = set()
    rebinds: set[str] = set()
    tables = list(top.get_children())
    while tables:
        table = tables.pop()
        tables += table.get_children()
        inner |= {s.get_name() for s in table.get_symbols() if s.is_global()}
        rebinds |= {s.get_name() for s in table.get_symbols() if s.is_declared_global()}
        if table.get_type() == "class":  # in its `T = T`, the second is the global
            inner |= {s.get_name() for s in table.get_symbols() if s.is_referenced()}
    if not isinstance(node, ast.FunctionDef):
        reads |= inner  # a class's body and a comprehension run at once
    if any(isinstance(each, ast.alias) and each.name == STAR for each in ast.walk(node)):
        binds.add(STAR)
    return Statement(node, text, binds, reads, inner, rebinds)


def changed_by(statements: list[Statement], pure: Collection[str]) -> dict[Statement, set[str]]:
    """For each statement, the cell's values that running it may change without assigning them."""
    imports = {s for s in statements if isinstance(s.node, ast.Import | ast.ImportFrom)}
    values = {name for s in statements if s not in imports for name in s.binds | s.rebinds}
    definitions = [s for s in statements if isinstance(s.node, DEFINITIONS)]
    helpers: dict[str, set[Statement]] = {}  # every version of each
    for each in definitions:
        for name in each.binds.difference(pure):
            helpers.setdefault(name, set()).add(each)
    others = [s for s in statements if not isinstance(s.node, DEFINITIONS)]
    views = [pair for s in others for pair in _views(s.node)]

    found: dict[Statement, set[str]] = {s: set() for s in definitions}
    for statement in others:
        reached = [statement]
        for each in reached:  # it grows by the cell's own functions that these call
            reached += {s for name in each.reads for s in helpers.get(name, ())} - set(reached)
        changed: set[str | None] = set()
        for each in reached:
            changed |= each.rebinds | (set(_written(each.node, pure, helpers)) & each.reads)
        for view, whole in reversed(views) if changed else ():  # most statements change nothing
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
            yield root_of(each)
        elif isinstance(each, ast.keyword) and each.arg in ("out", "file"):
            yield root_of(each.value)
        elif isinstance(each, ast.Expr | ast.ListComp):  # a call whose result may go unused
            call = each.value if isinstance(each, ast.Expr) else each.elt
            if isinstance(call, ast.Call) and root_of(call.func) not in pure:
                if isinstance(call.func, ast.Attribute):
                    yield root_of(call.func)
                yield from map(
                    root_of, call.args if root_of(call.func) in helpers else call.args[:1]
                )


def _views(node: ast.AST) -> Iterator[tuple[str | None, str | None]]:
    """("row", "table") for `row = table[0]` and `for row in table`: a write to one reaches both."""
    for each in ast.walk(node):
        if isinstance(each, ast.Assign):
            yield from ((root_of(target), root_of(each.value)) for target in each.targets)
        elif isinstance(each, ast.For):
            for target in ast.walk(each.target):
                yield from ((root_of(target), root_of(whole)) for whole in ast.walk(each.iter))


def root_of(node: ast.AST) -> str | None:
    """`a` in `a`, `a[0]` and `a.b[0].c`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None
