"""Every small change to some source, each on one line."""

import ast
import copy
import functools

from lessons_py.base.source import LABEL, compiled, register_source
from lessons_py.course.binding import link
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.grader import passes
from lessons_py.runner.submission import Submission

OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
KIN = [
    {"sum", "mean", "max", "min"},
    {"sin", "cos", "tanh", "exp"},
    {"sqrt", "abs", "log"},
    {"argmax", "argmin"},
    {"maximum", "minimum"},
]


@functools.cache
def _course():
    return vars(link())


def is_passed(source, exercise):
    """Check's verdict. Most mutants fail the first case, which is tried before a cell is set up."""
    try:
        exec(compiled(source, register_source(source, LABEL)), scope := dict(_course()))
    except (NameError, SyntaxError, TypeError):  # such as a default that names a parameter
        return False
    return (
        passes(load_exercise(exercise), scope[exercise])
        and Submission(source).check(exercise).passed
    )


def changed(node, **fields):
    twin = copy.copy(node)
    for name, value in fields.items():
        setattr(twin, name, value)
    return twin


def replacements(node, names, keys):
    """Other things that could stand where `node` does."""
    match node:
        case ast.BinOp():
            yield from (changed(node, op=op()) for op in OPERATORS if not isinstance(node.op, op))
            yield from (node.left, node.right)
        case ast.UnaryOp():
            yield node.operand
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.Compare(ops=[now]):
            yield from (changed(node, ops=[op()]) for op in COMPARISONS if not isinstance(now, op))
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int()):
            yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
        case ast.Constant(value=float()):
            yield from (ast.Constant(node.value * 1.1), ast.Constant(0.0))
        case ast.Constant(value=str()) if node.value in keys:
            yield from (ast.Constant(key) for key in sorted(keys - {node.value}))
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (ast.Name(name, ast.Load()) for name in sorted(names - {node.id}))
        case ast.Attribute():
            kin = next((group for group in KIN if node.attr in group), set())
            yield from (changed(node, attr=attr) for attr in sorted(kin - {node.attr}))
        case ast.Call():
            if node.args:
                yield from (node.args[0], changed(node, args=node.args[:-1]))
            if len(node.args) > 1:
                yield changed(node, args=[node.args[1], node.args[0], *node.args[2:]])
            for dropped in node.keywords:
                yield changed(node, keywords=[k for k in node.keywords if k is not dropped])
        case ast.Assign() | ast.If():
            yield ast.Pass()
        case ast.For():
            for part in ("[::-1]", "[1:]", "[:-1]", "[:1]"):
                others = ast.parse(f"list({ast.unparse(node.iter)}){part}", mode="eval").body
                yield changed(node, iter=others)


def places(node):
    """Each (parent, field, index) below `node` that holds a node, annotations apart."""
    for field, value in ast.iter_fields(node):
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield node, field, index, child
                yield from places(child)


def mutants(source, rng=None):
    """Yield (the changed line, its number, the whole changed source). `rng` shuffles them."""
    tree = ast.parse(source)
    original, every = ast.unparse(tree).splitlines(), list(changes(tree))
    if rng:
        rng.shuffle(every)
    for holder, key, other in every:
        child, holder[key] = holder[key], other
        text = ast.unparse(tree)
        holder[key] = child
        for number, (before, after) in enumerate(zip(original, text.splitlines(), strict=False), 1):
            if before != after:
                is_gone = after.strip() == "pass"
                yield f"no: {before.strip()}" if is_gone else after.strip(), number, text
                break


def changes(tree):
    """Each (holder, key, node) for which `holder[key] = node` makes a mutant."""
    for function in tree.body:
        inside = list(ast.walk(function))
        names = {n.arg for n in inside if isinstance(n, ast.arg)}
        names |= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        keys = {
            n.slice.value
            for n in inside
            if isinstance(n, ast.Subscript) and isinstance(getattr(n.slice, "value", None), str)
        }
        for parent, field, index, child in list(places(function)):
            holder, key = (
                (vars(parent), field) if index is None else (getattr(parent, field), index)
            )
            yield from ((holder, key, other) for other in replacements(child, names, keys))
