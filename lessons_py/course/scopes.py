"""Which global names some top-level statements set, and which they read before they set them."""

import ast
from collections.abc import Iterable, Iterator

from lessons_py.course.statements import DEFINITIONS, Statement

COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def names_in(node: ast.AST) -> Iterator[ast.Name]:
    """Without a comprehension's own variables, or the bodies of functions and classes."""
    if isinstance(node, ast.Name):
        yield node
    elif isinstance(node, COMPREHENSIONS):
        own = {name.id for each in node.generators for name in names_in(each.target)}
        yield from names_in(node.generators[0].iter)
        for child in ast.iter_child_nodes(node):
            yield from (name for name in names_in(child) if name.id not in own)
    else:
        body = node.body if isinstance(node, DEFINITIONS) else []
        body = [node.body] if isinstance(node, ast.Lambda) else body  # type: ignore[list-item]
        for child in ast.iter_child_nodes(node):
            yield from () if child in body else names_in(child)


def bound_by(statement: Statement) -> set[str]:
    """Newer Pythons count a comprehension's variable among the names that its statement binds."""
    nodes = ast.walk(statement.node)
    targets = [each.target for each in nodes if isinstance(each, ast.comprehension)]
    inner = {name.id for target in targets for name in names_in(target)}
    outer = {each.id for each in names_in(statement.node) if not isinstance(each.ctx, ast.Load)}
    return statement.binds - (inner - outer)


def assigned(node: ast.AST) -> set[str]:
    """The names that it surely gives a new value."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Assign(targets):
            return _stored(targets)
        case ast.For(target, items, body) if _has_items(items):
            jumps = any(isinstance(each, ast.Break | ast.Continue) for each in ast.walk(node))
            return _stored([target]).union(*map(assigned, [] if jumps else body))
    return set()


def _has_items(items: ast.expr) -> bool:
    match items:
        case ast.Call(ast.Name("range"), [ast.Constant(int(count))]):
            return count > 0
        case ast.List([ast.Constant(), *_]) | ast.Tuple([ast.Constant(), *_]):
            return True
    return False


def read_before_set(block: list[ast.stmt], known: Iterable[str] = ()) -> set[str]:
    """`n` but not `i` in `for i in range(n): print(i)`."""
    found: set[str] = set()
    known = set(known)
    for node in block:
        match node:
            case ast.For(target, head, body, otherwise):
                found |= _read(head) | _read(target) | read_before_set(otherwise)
                found_inside = read_before_set(body, _stored([target]))
            case ast.While(head, body, otherwise) | ast.If(head, body, otherwise):
                found_inside = _read(head) | read_before_set(body) | read_before_set(otherwise)
            case _:
                found_inside = _read(node)
        found |= found_inside - known
        known |= assigned(node)
    return found


def _stored(targets: list[ast.expr]) -> set[str]:
    return {name.id for each in targets for name in names_in(each) if type(name.ctx) is ast.Store}


def _read(node: ast.AST) -> set[str]:
    """`n += 1` and `del n` need a value too."""
    added_to = [each.target for each in ast.walk(node) if isinstance(each, ast.AugAssign)]
    return {
        name.id for name in names_in(node) if type(name.ctx) is not ast.Store or name in added_to
    }
