"""Python that makes a case's value again: arrays, dicts of them, generators and functions."""

import ast
import inspect
import textwrap
from typing import Any

import numpy as np

from lessons_py.course.registry import references


def literal(value: Any, needs: list[str], digits: int = 13, indent: str = "") -> str:
    """`needs` gains any statements that must come first."""
    inner = indent + "    "
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.zeros({value.shape})"
        dtype = "" if value.dtype in (np.float64, bool) else f", dtype=np.{value.dtype}"
        return f"np.array({_nested(value.tolist(), digits, indent)}{dtype})"
    if isinstance(value, dict):
        rows = [f'{inner}"{key}": {literal(value[key], needs, digits, inner)},\n' for key in value]
        return f"{{\n{''.join(rows)}{indent}}}"
    if isinstance(value, list | tuple):
        rows = [f"{inner}{literal(each, needs, digits, inner)},\n" for each in value]
        opening, closing = "[]" if isinstance(value, list) else "()"
        return f"{opening}\n{''.join(rows)}{indent}{closing}"
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(0)"
    if callable(value):
        return _function(value, needs)
    return _nested(value.item() if isinstance(value, np.generic) else value, digits, indent)


def _nested(value: Any, digits: int, indent: str) -> str:
    if isinstance(value, float):
        text = repr(float(f"{value:.{digits}g}"))
        return text.replace("inf", "np.inf").replace("nan", "np.nan")
    if not isinstance(value, list):
        return repr(value)
    parts = [_nested(each, digits, indent + "    ") for each in value]
    if not isinstance(value[0], list):
        return f"[{', '.join(parts)}]"
    return "[\n" + "".join(f"{indent}    {part},\n" for part in parts) + f"{indent}]"


def _function(function: Any, needs: list[str]) -> str:
    if isinstance(function, np.ufunc):
        return f"np.{function.__name__}"
    name = function.__qualname__.rpartition(".")[2]
    if references().get(name) is function:
        return name
    if not inspect.isfunction(function) or not function.__closure__:
        needs.append(f"from {function.__module__} import {name}")
        return name
    uses = inspect.getclosurevars(function)
    needs += [f"from {function.__module__} import {each}" for each in uses.globals if each != "np"]
    needs += [f"{key} = {literal(value, needs)}" for key, value in uses.nonlocals.items()]
    [tree] = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(tree, ast.FunctionDef)
    for argument in tree.args.args:
        argument.annotation = None
    tree.returns = None
    needs.append(ast.unparse(tree))
    return name
