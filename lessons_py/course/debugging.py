"""Turn a cell's debugging lines, such as `print(x.shape)` and `heatmap(w)`, into comments.

Dropping their output would not be enough. `print(np.median(x))` would still take time at every
step of training, and would still be refused a gradient.
"""

import ast
from typing import TypeGuard

from lessons_py.course.silent import SHOWING

SCREEN = ("sys.stdout", "sys.stderr", "stdout", "stderr", "None")  # as the `file` of a print


def without_debugging(source: str) -> str:
    """Every line keeps its number."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    showing = {"print", *SHOWING} - {name for node in nodes if (name := _name_bound_by(node))}
    if any(map(_redirects_prints, nodes)):
        showing.discard("print")
    lines = source.encode().split(b"\n")  # Python counts columns in bytes
    blocks = [value for node in nodes for _, value in ast.iter_fields(node) if type(value) is list]
    for block in blocks:
        found = [node for node in block if _only_shows(node, showing)]
        for node in reversed(found):  # from the right, so that columns to the left stay true
            _comment_out(node, lines, needs_pass=len(found) == len(block) and node is found[0])
    return b"\n".join(lines).decode()


def _name_bound_by(node: ast.AST) -> str | None:
    """A learner's own function may well be called `draw`."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name
    return node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)


def _redirects_prints(node: ast.AST) -> bool:
    """Then what is printed may be part of the result."""
    match node:
        case ast.Name("redirect_stdout") | ast.Attribute(attr="redirect_stdout"):
            return True
    return isinstance(node, ast.Attribute) and node.attr == "stdout" and type(node.ctx) is ast.Store


def _only_shows(node: object, showing: set[str]) -> TypeGuard[ast.Expr]:
    match node:
        case ast.Expr(ast.Call(ast.Name(name), _, keywords)) if name in showing:
            if any(k.arg == "file" and ast.unparse(k.value) not in SCREEN for k in keywords):
                return False
            return not any(isinstance(each, ast.NamedExpr) for each in ast.walk(node))  # y := ...
    return False


def _comment_out(node: ast.Expr, lines: list[bytes], needs_pass: bool) -> None:
    first, last = node.lineno - 1, (node.end_lineno or 0) - 1
    before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
    if not before.strip() and after.strip()[:1] in (b"", b"#"):
        for number in range(first, last + 1):
            mark = b"pass  # " if needs_pass and number == first else b"# "
            lines[number] = before + mark + lines[number].removeprefix(before)
    elif first == last:  # it shares its line, as in `if verbose: print(x)`
        lines[first] = before + b"pass" + after
