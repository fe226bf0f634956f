"""The two shapes behind a shape error, one above the other, with the mismatched axes marked.

The shapes in q @ k:
  q  (2, 4, 3)
            ^
  k  (2, 5, 3)
         ^
"""

import ast
import itertools
import linecache
import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from types import FrameType, TracebackType

import numpy as np

Shape = tuple[int, ...]
SHAPE_ERRORS = re.compile(
    "broadcast|matmul|not aligned|input array dimensions|number of dimensions|same shape"
)
LONGEST_NAME = 20


@dataclass
class Operand:
    name: str
    shape: Shape


def describe_shapes(error: BaseException, sizes: Mapping[str, int]) -> str | None:
    """`sizes` names the axes of the case at hand. This evaluates the line's operands again, since
    NumPy's message for `@` gives only one size of each."""
    message = str(error) if type(error) is ValueError else ""
    if not SHAPE_ERRORS.search(message):
        return None
    is_product = bool(re.search("matmul|not aligned|newaxis", message))
    joined = re.search(r"along dimension (\d+)", message)
    operands = _operands(error, message)
    for first, second in itertools.combinations(operands, 2):
        if is_product:
            axes, rule = _in_a_product(first.shape, second.shape)
        elif "input array" in message and "broadcast" not in message:
            axes, rule = _in_a_join(first.shape, second.shape, joined and int(joined[1]))
        else:
            axes, rule = _in_a_broadcast(first.shape, second.shape)
        if axes:
            rows = _aligned(first, second, axes)
            return "\n".join(
                ["These shapes clash:", *rows, rule, *_named(first, second, axes, sizes)]
            )
    return None


Mismatch = tuple[list[tuple[int, int]], str]  # pairs of axes, counted from the right, and the rule


def _in_a_product(a: Shape, b: Shape) -> Mismatch:
    inner = -2 if len(b) > 1 else -1
    if a and b and a[-1] != b[inner]:
        return [(-1, inner)], "In a matrix product, the marked axes must be equal."
    axes, _ = _in_a_broadcast(a[:-2], b[:-2])
    return [(i - 2, j - 2) for i, j in axes], "Batch axes must be equal, or one must be 1."


def _in_a_broadcast(a: Shape, b: Shape) -> Mismatch:
    axes = range(-min(len(a), len(b)), 0)
    unequal = [(i, i) for i in axes if a[i] != b[i] and 1 not in (a[i], b[i])]
    return unequal, "The marked axes must be equal, or one must be 1."


def _in_a_join(a: Shape, b: Shape, axis: int | None) -> Mismatch:
    if len(a) != len(b):
        extra = -min(len(a), len(b)) - 1
        return [(extra, extra)], "To be joined, arrays need the same number of axes."
    axes = [i - len(a) for i in range(len(a)) if a[i] != b[i] and axis in (None, i)]
    return [(i, i) for i in axes], "Only the axis that is joined may differ."


def _aligned(first: Operand, second: Operand, axes: list[tuple[int, int]]) -> list[str]:
    digits = max(len(str(size)) for size in (*first.shape, *second.shape))
    texts = [f"({', '.join(f'{n:{digits}}' for n in each.shape)})" for each in (first, second)]
    names = [
        each.name if len(each.name) <= LONGEST_NAME else each.name[: LONGEST_NAME - 1] + "…"
        for each in (first, second)
    ]
    width = max(map(len, names)) + 2 + max(map(len, texts))
    rows = []
    for name, text, marked in zip(names, texts, zip(*axes, strict=True), strict=True):
        marks = [" "] * width
        for axis in marked:
            marks[width - 2 + (axis + 1) * (digits + 2)] = "^"
        rows += [f"  {name}{text.rjust(width - len(name))}", f"  {''.join(marks).rstrip()}"]
    return rows


def _named(
    first: Operand, second: Operand, axes: list[tuple[int, int]], sizes: Mapping[str, int]
) -> list[str]:
    if len(first.shape) < -axes[0][0] or len(second.shape) < -axes[0][1]:
        return []
    marked = {size for i, j in axes for size in (first.shape[i], second.shape[j])}
    known = [f"{name} = {size}" for name, size in sizes.items() if size in marked]
    return [f"In this case {', '.join(known)}."] if known else []


def _operands(error: BaseException, message: str) -> list[Operand]:
    """Those of the innermost expression outside NumPy, or else the shapes in NumPy's message."""
    entries = []
    entry = error.__traceback__
    while entry:
        if not entry.tb_frame.f_globals.get("__name__", "").startswith("numpy"):
            entries.append(entry)
        entry = entry.tb_next
    found = []
    for node in _parts(_failing_node(entries[-1])) if entries else ():
        found += _evaluated(node, entries[-1].tb_frame)
    if len(found) > 1:
        return found
    quoted = re.findall(r"\(([\d, ]+)\)", message) if "remapped" not in message else []
    return [Operand("", tuple(map(int, re.findall(r"\d+", shape)))) for shape in quoted]


def _failing_node(entry: TracebackType) -> ast.AST | None:
    [place] = traceback.extract_tb(entry, limit=1)
    span = (place.lineno, place.colno, place.end_lineno, place.end_colno)
    try:
        tree = ast.parse("".join(linecache.getlines(place.filename)))
    except SyntaxError:
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp | ast.Compare | ast.Call | ast.AugAssign) and (
            span[2:] == (node.end_lineno, node.end_col_offset)
            and span[:2] == (node.lineno, node.col_offset)
        ):
            return node
    return None


def _parts(node: ast.AST | None) -> list[ast.expr]:
    match node:
        case (
            ast.BinOp(left, _, right)
            | ast.AugAssign(left, _, right)
            | ast.Compare(left, _, [right])
        ):
            return [left, right]
        case ast.Call(args=[ast.List(parts) | ast.Tuple(parts), *_]):
            return parts
        case ast.Call(ast.Attribute(owner, "dot"), [other]):
            return [owner, other]
        case ast.Call(ast.Attribute(attr=name), args) if name != "einsum":
            return args
    return []


def _evaluated(node: ast.expr, frame: FrameType) -> list[Operand]:
    text = ast.unparse(node)
    try:
        shape = np.shape(eval(text, {**frame.f_globals, **frame.f_locals}))
    except Exception:
        return []  # NumPy's own message still stands
    return [Operand(text, shape)] if shape else []
