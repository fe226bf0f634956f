"""The numbers and names that are written in some code."""

import ast
from collections.abc import Iterable
from typing import Any, cast

import numpy as np

MOST_NUMBERS = 6


def numbers_in(code: Iterable[ast.AST]) -> list[float]:
    """What a mistake's constant may be in this code: the numbers that are written there."""
    found: list[float] = []
    for node in (node for tree in code for node in ast.walk(tree)):
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            found.append(cast(float, node.value))
        elif isinstance(node, ast.Attribute) and node.attr in ("eps", "tiny"):  # of np.finfo
            found += [float(getattr(np.finfo(each), node.attr)) for each in "fd"]
    return [number for number in dict.fromkeys(found) if number not in (0, 1, 2)][:MOST_NUMBERS]


def assigned_in(tree: ast.AST) -> list[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [node.id for node in names if isinstance(node.ctx, ast.Store)]


def parameters_in(tree: ast.AST) -> list[str]:
    return [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]


def positional_parameters(function: Any) -> tuple[str, ...]:
    """Far quicker than `inspect.signature`."""
    return function.__code__.co_varnames[: function.__code__.co_argcount]
