"""Tell the functions that the course put into "Download my Transformer" from the learner's own.

The download lists the learner's in its docstring, and puts `# Mine: NAME` or `# Reference: NAME`
above each function. One that is not the learner's by either is the course's, unless it has been
rewritten since.
"""

import ast
import functools
import hashlib
import re
from pathlib import Path

from lessons_py.course.portable import reference_source
from lessons_py.course.registry import exercise_ids
from lessons_py.course.statements import Statement

HEADER = re.compile(r"from the Add & Norm course\..*\s+(?:Written by me:([\w,\s]+)|None of it)")
MARK = re.compile(r"^# (Mine|Reference): (\w+)[ \t]*$", re.MULTILINE)
# The fingerprint of each version of each solution that a download may hold.
PAST_SOLUTIONS = Path(__file__).with_name("solutions.txt")


def marked_as_supplied(source: str) -> set[str]:
    marks = MARK.findall(source)
    supplied = {name for owner, name in marks if owner == "Reference"}
    if header := HEADER.search(source):  # it still tells, where a tool has removed the comments
        supplied |= {*exercise_ids()} - {*re.findall(r"\w+", header[1] or "")}
    return supplied - {name for owner, name in marks if owner == "Mine"}


def is_solution(name: str, statements: list[Statement]) -> bool:
    """Whether the statements leave `name` as the course's solution, of this or an earlier release."""
    node = _last_binding(name, statements)
    match node:
        # Where names would clash, the download defines a function inside another, which returns it.
        case ast.Assign(value=ast.Call(ast.Name(wrapper), [])):
            before = [each for each in statements if each.node.lineno < node.lineno]
            inner = getattr(_last_binding(wrapper, before), "body", [])
            node = next((each for each in inner[::-1] if getattr(each, "name", "") == name), None)
    return isinstance(node, ast.FunctionDef) and fingerprint(node) in _solutions(name)


def _last_binding(name: str, statements: list[Statement]) -> ast.stmt | None:
    return next((each.node for each in statements[::-1] if name in each.binds), None)


@functools.cache
def _solutions(name: str) -> set[str]:
    past = re.findall(rf"^{name} (\w+)$", PAST_SOLUTIONS.read_text("utf-8"), re.MULTILINE)
    return {*past, current_fingerprint(name)}


def current_fingerprint(name: str) -> str:
    function = ast.parse(reference_source(name)).body[-1]
    assert isinstance(function, ast.FunctionDef)
    return fingerprint(function)


def fingerprint(function: ast.FunctionDef) -> str:
    """A hash of its body. Layout, comments and the version of Python do not change it."""
    words: list[object] = []
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        match node := waiting.pop():
            # A print has become `pass`, and the tree of an f-string differs between versions.
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.JoinedStr():
                continue
            case ast.Constant(word) | ast.Name(word) | ast.Attribute(attr=word) | ast.keyword(word):
                words.append(word)
        words.append(type(node).__name__)
        waiting += ast.iter_child_nodes(node)
    return hashlib.sha256(repr(words).encode()).hexdigest()[:12]


def unrecorded() -> list[str]:
    """The lines that PAST_SOLUTIONS lacks for today's solutions."""
    known = PAST_SOLUTIONS.read_text("utf-8").splitlines()
    lines = [f"{name} {current_fingerprint(name)}" for name in exercise_ids()]
    return [line for line in lines if line not in known]


if __name__ == "__main__":
    with PAST_SOLUTIONS.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in unrecorded())
