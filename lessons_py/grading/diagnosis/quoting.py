"""Quote the reference to a learner, who has not seen it and does not know its variables."""

import ast
import copy
from dataclasses import dataclass, replace
from typing import Any

from lessons_py.grading.edits.code import Code, Edit
from lessons_py.grading.syntax import assigned_in, parameters_in

# In characters. A formula with no room loses its calls' arguments, and then becomes "...".
LONGEST_QUOTE, ROOMY, TIGHT = 70, 48, 28


def before_and_after(edit: Edit, reference: Code, answer: Code) -> list[str]:
    """Each variable that the answer lacks gives way to what the reference set it to."""
    known = [*assigned_in(answer.tree), *parameters_in(answer.tree), *parameters_in(reference.tree)]
    unknown = set(assigned_in(reference.tree)).difference(known)
    for room in (ROOMY, TIGHT):
        expander = _Expander(reference, unknown, edit.line, room)
        quotes = [_expanded(text, expander) for text in reference.before_and_after(edit)]
        if max(map(len, quotes)) <= LONGEST_QUOTE:
            break
    return quotes


def _expanded(text: str, expander: "_Expander") -> str:
    try:
        [tree] = ast.parse(text).body
    except SyntaxError:
        return text
    if isinstance(tree, ast.Assign) and _names(tree.targets[0]) & expander.unknown:
        tree = ast.Expr(tree.value)
    return " ".join(ast.unparse(expander.visit(tree)).replace("'", '"').split())


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


@dataclass
class _Expander(ast.NodeTransformer):
    reference: Code
    unknown: set[str]
    line: int
    room: int

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.unknown:
            return node
        if isinstance(node.ctx, ast.Load) and (source := self._last_to_set(node.id)):
            earlier = replace(self, line=source.lineno)
            value = earlier.visit(copy.deepcopy(_value_of(node.id, source)))
            for form in (value, _WithoutArguments().visit(copy.deepcopy(value))):
                if len(ast.unparse(form)) <= self.room:
                    return form
        return ast.Constant(...)

    def _last_to_set(self, name: str) -> ast.Assign | ast.For | None:
        """None if a loop has set it again since, so that no one formula gives its value."""
        nodes = self.reference.nodes
        setting = [node for node in nodes if isinstance(node, ast.Assign | ast.For)]
        setting = [node for node in setting if name in _names(_target(node))]
        earlier = [node for node in setting if node.lineno < self.line]
        last = max(earlier, key=lambda node: node.lineno, default=None)
        loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
        since = [loop for loop in loops if last and last.lineno < loop.lineno < self.line]
        return None if any(node in setting for loop in since for node in ast.walk(loop)) else last


class _WithoutArguments(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.Call:
        return ast.Call(self.visit(node.func), [ast.Constant(...)], [])


def _target(statement: ast.Assign | ast.For) -> ast.expr:
    return statement.target if isinstance(statement, ast.For) else statement.targets[0]


def _value_of(name: str, statement: ast.Assign | ast.For) -> ast.expr:
    """After `a, b = f(x)`, b is f(x)[1]. In `for a, b in zip(c, d)`, it is d[...]."""
    target = _target(statement)
    value: Any = statement.iter if isinstance(statement, ast.For) else statement.value
    if isinstance(target, ast.Tuple):
        place = next(i for i, each in enumerate(target.elts) if name in _names(each))
        if isinstance(value, ast.Tuple):
            value = value.elts[place]
        elif ast.unparse(value).startswith("zip("):
            value = value.args[place]
        else:
            value = ast.Subscript(value, ast.Constant(place))
    return ast.Subscript(value, ast.Constant(...)) if isinstance(statement, ast.For) else value
