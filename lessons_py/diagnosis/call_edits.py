"""The small edits of a call: its function, its arguments and its axis."""

import ast
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from lessons_py.diagnosis.code import Code

REDUCTIONS = {"sum", "mean", "max", "min", "amax", "amin", "var", "std", "argmax", "argmin", "any"}
TAKES_AN_AXIS = {*REDUCTIONS, "concatenate", "stack", "split", "take", "cumsum", "squeeze", "norm"}
ONLY_AXES = {"swapaxes", "moveaxis", "transpose", "expand_dims", "take_along_axis"}
ALIKE = [
    ["sum", "mean", "max", "min"],
    ["maximum", "minimum", "max", "add"],
    ["var", "std"],
    ["argmax", "argmin", "max"],
    ["sin", "cos", "tanh", "exp", "tan", "arctan"],
    ["sqrt", "square", "abs", "log"],
    ["log", "log2", "log10", "exp", "exp2"],
    ["tril", "triu"],
    ["zeros", "ones"],
    ["zeros_like", "ones_like"],
    ["matmul", "dot", "multiply", "vdot", "outer"],
    ["concatenate", "stack"],
    ["repeat", "tile"],
    ["any", "all"],
    ["append", "extend"],
    ["random", "standard_normal"],
]
MODULES = ("np", "numpy", "math")


def is_module(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id in MODULES


def parameters_of(function: Any) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def is_axis(number: ast.AST, parents: Mapping[ast.AST, Any]) -> bool:
    """As in x.shape[0], axis=0, x.sum(0) and x.swapaxes(0, 1)."""
    parent = parents[number]
    if isinstance(parent, ast.Slice | ast.Tuple):
        return is_axis(parent, parents)
    match parent:
        case ast.keyword("axis") | ast.Subscript(ast.Attribute(attr="shape")):
            return True
        case ast.Call(ast.Attribute(attr=name)):
            return name in REDUCTIONS | ONLY_AXES
    return False


def call_edits(
    call: ast.Call, code: Code, functions: Mapping[str, Any], sorts: Mapping[str, set[str]]
) -> Iterator[tuple[Any, ...]]:
    """Yield (kind, new text, cost)."""
    function = code.text(call.func)
    args = [code.text(each) for each in call.args]
    keywords = {each.arg or "**": code.text(each) for each in call.keywords}
    owner = call.func.value if isinstance(call.func, ast.Attribute) else None
    is_method = owner is not None and not is_module(owner)
    name = call.func.attr if isinstance(call.func, ast.Attribute) else function

    def text(args: list[str] = args, function: str = function, **changed: str | None) -> str:
        return f"{function}({', '.join(filter(None, [*args, *(keywords | changed).values()]))})"

    for kept in [*([code.text(owner)] if owner and is_method else []), *args[:3]]:
        if not kept.startswith("*") and not kept.lstrip("-").isdigit():
            yield "extra-step", kept, 1
    if len(args) > 1 or (args and is_method):
        yield "extra-argument", text(args[:-1]), 2
    for key in keywords:
        kind = {"keepdims": "keepdims", "axis": "wrong-axis"}.get(key, "extra-argument")
        yield kind, text(**{key: None}), 2
    for first, second in itertools.combinations(range(min(len(args), 6)), 2):
        swapped = [*args]
        swapped[first], swapped[second] = args[second], args[first]
        yield "swapped", text(swapped), 1 if second == first + 1 else 3
    if len(call.args) == 1 and isinstance(inner := call.args[0], ast.BinOp) and not is_method:
        start, end = code.extent(inner.left)
        outside = code.with_spans([(start, end, text([code.text(inner.left)]))], inner)
        yield "brackets", outside, 2

    if name in functions and not owner:
        for parameter in parameters_of(functions[name])[len(args) :]:
            for value, held in sorts.items() if parameter not in keywords else ():
                if held & {"none", "mask", "function", "number"}:
                    cost = 0 if parameter in value or value in parameter else 2
                    yield "argument-not-passed", text(**{parameter: f"{parameter}={value}"}), cost
        for value in (value for value, held in sorts.items() if "function" in held):
            yield "fixed-value", text(function=value), 2
    if not owner:
        if name == "len" and args:
            yield from (("wrong-axis", f"({args[0]}).shape[{axis}]", 0) for axis in (-1, -2))
        return

    prefix = function.removesuffix(name)
    for other in (other for group in ALIKE if name in group for other in group if other != name):
        yield "wrong-function", text(function=prefix + other), 1
    if prefix == "math.":
        yield "math-on-an-array", text(function=f"np.{name}"), 0
    has_axis = "axis" in keywords or len(args) > (not is_method) + (name in ("split", "take"))
    if name in TAKES_AN_AXIS and not has_axis:
        yield from (("wrong-axis", text(axis=f"axis={axis}"), 0) for axis in (-1, -2, -3, 0))
        if name in REDUCTIONS:
            yield "wrong-axis", text(axis="axis=-1", keepdims="keepdims=True"), 0
    if name in REDUCTIONS and "keepdims" not in keywords:
        yield "keepdims", text(keepdims="keepdims=True"), 0
    if "axis" in keywords and not keywords["axis"].lstrip("axis= -").isdigit():
        yield "wrong-axis", text(axis="axis=-1"), 0
    if name in ("hstack", "vstack", "concatenate", "append") and len(args) >= 1 and not has_axis:
        joined = args[0] if name != "append" else f"[{', '.join(args)}]"
        for axis in (-1, -2) if not is_method else ():
            yield "joined-along-wrong-axis", f"np.concatenate({joined}, axis={axis})", 0
    if name in ("tril", "triu", "tri") and len(args) == 1 and "k" not in keywords:
        yield from (("off-by-one", text(k=f"k={k}"), 1) for k in (1, -1))
    if name in ("ones", "zeros", "empty") and len(args) == 2:
        yield "shape-not-a-tuple", text([f"({args[0]}, {args[1]})"]), 0
    array = code.text(owner) if is_method else args[0] if args else ""
    if name in ("transpose", "reshape", "swapaxes") and array:
        for axes in ("-1, -2", "-2, -3"):
            yield "wrong-layout", f"({array}).swapaxes({axes})", 1
        if name == "reshape":
            yield "wrong-layout", f"({array}).swapaxes(-2, -3){text(function='.reshape')}", 1
            yield "wrong-layout", f"{text()}.swapaxes(-2, -3)", 1
        else:
            yield "transposed", array, 1
    if name == "einsum" and isinstance(call.args[0] if args else None, ast.Constant):
        yield from (("einsum-letters", text([each, *args[1:]]), 2) for each in _respelled(args[0]))


def _respelled(spec: str) -> Iterator[str]:
    """With two neighbouring letters swapped, with one letter changed, or with batch axes."""
    places = [i for i, letter in enumerate(spec) if letter.isalpha()]
    for i in places:
        if i + 1 in places:
            yield spec[:i] + spec[i + 1] + spec[i] + spec[i + 2 :]
    if "..." not in spec and places:
        yield spec.replace(spec[places[0]], "...")
    for i in places:
        if spec.count(spec[i]) == 1 or "->" not in spec[:i]:
            for letter in sorted({spec[j] for j in places} - {spec[i]})[:4]:
                yield spec[:i] + letter + spec[i + 1 :]
