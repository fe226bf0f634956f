"""Rewrite statements so that they mean the same inside one shared file, without the course."""

import ast
import inspect
import sys
from typing import Any

from lessons_py.base.source import names_in
from lessons_py.course.binding import BASICS
from lessons_py.course.registry import references
from lessons_py.course.statements import STAR, Statement, statements_of

NUMPY = "import numpy as np"


def reference_source(name: str) -> str:
    """A reference function as its file has it, after the imports and helpers that only it knows."""
    return _source_with_helpers(references()[name])


def _source_with_helpers(function: Any) -> str:
    scope, imports, helpers = function.__globals__, [], []
    for name in sorted(scope.keys() & set(names_in(function.__code__)), reverse=True):
        value = scope[name]
        if inspect.isfunction(value) and value is not function and name not in references():
            helpers.append(inspect.getsource(value))
        elif _is_standard(value) and value.__name__ == name:
            imports.append(f"from {value.__module__} import {name}\n")
    parts = ["".join(sorted(imports)), *helpers, inspect.getsource(function)]
    return "\n\n".join(filter(None, parts)).rstrip()


def _is_standard(value: Any) -> bool:
    """Whether it is a class or a compiled function of Python's own library."""
    is_named = inspect.isclass(value) or inspect.isbuiltin(value)
    return is_named and value.__module__ in sys.stdlib_module_names


def portable(statements: list[Statement]) -> list[Statement]:
    """Spell out `import *`, and replace imports from the course with what they import."""
    reads = {name for each in statements for name in each.reads}
    texts = []
    for each in statements:
        if isinstance(each.node, ast.ImportFrom):
            texts += _imports(each, each.node, reads)
        elif each.text != NUMPY:
            texts.append(each.text)
    return statements_of("\n".join(texts))


def _imports(statement: Statement, node: ast.ImportFrom, reads: set[str]) -> list[str]:
    package = str(node.module).partition(".")[0]
    if package == "__future__":
        return []  # it must stand at the top of the file, which has it
    if package != "lessons_py" and STAR not in statement.binds:
        return [statement.text]
    imported: dict[str, Any] = {}
    exec(statement.text, imported)
    used = {name: imported[name] for name in sorted(reads & imported.keys())}
    if package != "lessons_py":
        return [f"from {node.module} import {', '.join(used)}"] if used else []
    return [text for name, value in used.items() for text in _in_place_of(name, value, statement)]


def _in_place_of(name: str, value: Any, statement: Statement) -> list[str]:
    """What gives `name` the value that it was imported with, from the course."""
    if value is references().get(name) or any(value is each for each in BASICS.values()):
        return []  # the file has the course's functions, and never evaluates annotations
    if inspect.isfunction(value) and value.__module__.startswith("lessons_py.transformer"):
        source = _source_with_helpers(value)
        if name == value.__name__:
            return [source]
        return [enclosed(statements_of(f"{source}\n{name} = {value.__name__}"), name, "_imported")]
    return [f"{statement.text}  # this line needs the addnorm package"]


def enclosed(statements: list[Statement], result: str, wrapper: str) -> str:
    """The statements inside a function, where their names are private. Only `result` comes out."""
    shared = sorted({name for each in statements for name in each.rebinds})
    texts = [f"{name}: object" for name in shared]  # so that `nonlocal` finds it
    bound: set[str] = set()
    for each in statements:
        texts.append(_global_to_nonlocal(_with_outer_names(each, bound)))
        bound |= each.binds
    body = _indented("\n\n".join(texts))
    return f"def {wrapper}():\n{body}\n\n    return {result}\n\n\n{result} = {wrapper}()"


def _with_outer_names(statement: Statement, bound: set[str]) -> str:
    """Inside a function, `class Config: T = T` does not see that function's T, though a lambda does."""
    [node] = ast.parse(statement.text).body
    if not isinstance(node, ast.ClassDef):
        return statement.text
    own = statements_of(ast.unparse(ast.Module(node.body, [])))
    hidden = sorted(bound & statement.reads & {name for each in own for name in each.binds})
    node.body[:0] = [ast.parse(f"{name} = (lambda: {name})()").body[0] for name in hidden]
    return ast.unparse(node) if hidden else statement.text


def _global_to_nonlocal(text: str) -> str:
    lines = text.split("\n")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Global):
            lines[node.lineno - 1] = lines[node.lineno - 1].replace("global ", "nonlocal ", 1)
    return "\n".join(lines)


def _indented(text: str) -> str:
    """Lines inside a triple-quoted string stay as they are, since spaces would change its value."""
    inside = {
        number
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    return "\n".join(
        f"    {line}" if line and number not in inside else line
        for number, line in enumerate(text.split("\n"), 1)
    )
