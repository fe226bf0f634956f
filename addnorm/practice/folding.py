"""Work out what is constant, so that no trace of a helper's switch is left: `q * 1` becomes `q`."""

import ast
import inspect
from typing import Any

from addnorm.practice.nodes import Node, is_constant
from lessons_py.course.registry import references

NUMPY_DEFAULTS = {"ddof": 0, "keepdims": False, "k": 0}
REDUCTIONS = ("sum", "mean", "max", "min", "var", "std", "argmax", "argmin")
OPPOSITES: dict[type[ast.cmpop], type[ast.cmpop]] = {
    ast.Lt: ast.GtE,
    ast.GtE: ast.Lt,
    ast.Gt: ast.LtE,
    ast.LtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
}
UNKNOWN = object()


def fold(node: Node) -> Node:
    """A rule may be wrong for some values. Each puzzle is run against its mistake afterwards."""
    return _Folder().visit(node)


def literal(node: ast.expr) -> object:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return UNKNOWN


def entries(node: ast.expr) -> dict[Any, ast.expr] | None:
    """Those of a dict that is written out, with constant keys."""
    if not isinstance(node, ast.Dict):
        return None
    keys = [key.value for key in node.keys if isinstance(key, ast.Constant)]
    return dict(zip(keys, node.values, strict=True)) if len(keys) == len(node.keys) else None


def as_dict(values: dict[Any, ast.expr]) -> ast.Dict:
    return ast.Dict([ast.Constant(key) for key in values], list(values.values()))


def _without_minus(node: ast.expr) -> ast.expr | None:
    """`a * b` for `-a * b`."""
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return operand
        case ast.BinOp(left, ast.Mult() | ast.Div() as op, right) if plain := _without_minus(left):
            return ast.BinOp(plain, op, right)
    return None


def _spliced(items: list[ast.expr]) -> list[ast.expr]:
    spliced = []
    for item in items:
        match item:
            case ast.Starred(ast.Tuple(inner) | ast.List(inner)):
                spliced += inner
            case _:
                spliced.append(item)
    return spliced


def _omit_defaults(call: ast.Call, name: str) -> None:
    """`block(x, p, None, gelu)` becomes `block(x, p, activation=gelu)`."""
    parameters = list(inspect.signature(references()[name]).parameters.values())
    if len(call.args) > len(parameters) or any(isinstance(a, ast.Starred) for a in call.args):
        return
    given = list(zip(parameters, call.args, strict=False))
    is_default = [literal(value) == parameter.default for parameter, value in given]
    if any(is_default):
        first = is_default.index(True)
        later = [
            pair for pair, omit in list(zip(given, is_default, strict=True))[first:] if not omit
        ]
        call.args = call.args[:first]
        call.keywords[:0] = [ast.keyword(parameter.name, value) for parameter, value in later]


class _Folder(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        left, right = node.left, node.right
        match left, node.op, right:
            case ast.Constant(str(a)), ast.Add(), ast.Constant(str(b)):
                return ast.Constant(a + b)
            case (_, ast.Add() | ast.Sub(), ast.Constant(0)):
                return left
            case (_, ast.Mult() | ast.Div() | ast.Pow(), ast.Constant(1)):
                return left
            case (ast.Constant(0), ast.Add(), _) | (ast.Constant(1), ast.Mult(), _):
                return right
            case _, ast.Sub(), _ if plain := _without_minus(right):
                return ast.BinOp(left, ast.Add(), plain)
            case _, ast.BitOr(), ast.Dict():
                first, second = entries(left), entries(right)
                if first is not None and second is not None:
                    return as_dict(first | second)
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        match node.op, node.operand:
            case ast.Not(), ast.Constant(value):
                return ast.Constant(not value)
            case ast.USub(), ast.UnaryOp(ast.USub(), operand):
                return operand
            case ast.Invert(), ast.Compare(left, [op], right) if type(op) in OPPOSITES:
                return ast.Compare(left, [OPPOSITES[type(op)]()], right)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        while len(node.values) > 1 and (first := literal(node.values[0])) is not UNKNOWN:
            if bool(first) == isinstance(node.op, ast.Or):
                return node.values[0]
            del node.values[0]
        return node if len(node.values) > 1 else node.values[0]

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1:
            return node
        op, left, right = node.ops[0], literal(node.left), literal(node.comparators[0])
        if not isinstance(op, ast.Is | ast.IsNot | ast.Eq | ast.NotEq):
            return node
        asks_if_same = isinstance(op, ast.Is | ast.Eq)
        if UNKNOWN not in (left, right):
            return ast.Constant((left == right) == asks_if_same)
        is_computed = isinstance(node.left, ast.BinOp | ast.UnaryOp)
        if right is None and (is_computed or isinstance(op, ast.Eq)):
            return ast.Constant(not asks_if_same)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        self.generic_visit(node)
        if (test := literal(node.test)) is UNKNOWN:
            return node
        return node.body if test else node.orelse

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        self.generic_visit(node)
        parts = []
        for part in node.values:
            match part:
                case ast.Constant(value) | ast.FormattedValue(ast.Constant(value), -1, None):
                    parts.append(str(value))
                case _:
                    return node
        return ast.Constant("".join(parts))

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            return node
        match node.value, node.slice:
            case owner, ast.Slice(ast.Constant(0), None, None):
                return owner
            case ast.Tuple(items), index if not any(isinstance(i, ast.Starred) for i in items):
                if isinstance(at := literal(index), int) and -len(items) <= at < len(items):
                    return items[at]
                if ast.unparse(index) == "::-1":
                    return ast.Tuple(items[::-1], ast.Load())
            case ast.Dict() as owner, ast.Constant(key):
                return (entries(owner) or {}).get(key, node)
            case ast.BinOp(owner, ast.BitOr(), right), ast.Constant(key) if found := entries(right):
                return found.get(key) or self.visit(ast.Subscript(owner, node.slice, ast.Load()))
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.args = _spliced(node.args)
        keywords = []
        for word in node.keywords:
            if word.arg is None and (found := entries(word.value)) is not None:
                keywords += [ast.keyword(str(key), value) for key, value in found.items()]
            else:
                keywords.append(word)
        node.keywords = keywords
        match node.func:
            case ast.Name(name) if name in references():
                _omit_defaults(node, name)
            case ast.Attribute(_, "arange") if len(node.args) == 2 and is_constant(node.args[0], 0):
                del node.args[0]
            case ast.Attribute(_, method):
                defaults = {**NUMPY_DEFAULTS, **({"axis": None} if method in REDUCTIONS else {})}
                node.keywords = [
                    word
                    for word in keywords
                    if not (word.arg in defaults and is_constant(word.value, defaults[word.arg]))
                ]
        return node
