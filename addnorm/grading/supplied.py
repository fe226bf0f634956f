"""Tell the functions that the course put into "Download my Transformer" from the learner's own.

The download lists those that the learner passed in its docstring. Above each of them it puts
`# Mine: NAME` or `# Solution: NAME`, and above the others `# Reference: NAME`. One that is not the
learner's by either sign is the course's, unless it has been rewritten since.
"""

import ast
import functools
import hashlib
import re
from pathlib import Path
from typing import Literal

from lessons_py.course.portable import reference_source
from lessons_py.course.registry import exercise_ids
from lessons_py.course.statements import Statement

HEADER = re.compile(r"from the Add & Norm course\..*\s+(?:Written by me:([\w,\s]+)|None of it)")
COPIED = re.compile(r"Passed with the course's solution:([\w,\s]+)")
MARK = re.compile(r"^# (Mine|Solution|Reference): (\w+)[ \t]*$", re.MULTILINE)
# The fingerprint of each version of each solution that a download may hold.
PAST_SOLUTIONS = Path(__file__).with_name("solutions.txt")


def marked_as_supplied(source: str) -> set[str]:
    marks = MARK.findall(source)
    supplied = {name for owner, name in marks if owner == "Reference"}
    if header := HEADER.search(source):  # it still tells, where a tool has removed the comments
        passed = " ".join([header[1] or "", *COPIED.findall(source)])
        supplied |= {*exercise_ids()} - {*re.findall(r"\w+", passed)}
    return supplied - {name for owner, name in marks if owner != "Reference"}


def function_in(name: str, statements: list[Statement]) -> ast.FunctionDef | None:
    """The last `def` of that name, at any depth."""
    nodes = (node for each in statements for node in ast.walk(each.node))
    found = [node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name]
    return max(found, key=lambda node: node.lineno, default=None)


def likeness(name: str, statements: list[Statement]) -> Literal["same", "near", "other"]:
    """How the last `def` of that name compares with the course's solution.

    It is the same as one of this or an earlier release, or near if it still has all the solution's
    statements, with other names or with lines added.
    """
    function = function_in(name, statements)
    if not function:
        return "other"
    if fingerprint(function) in _solutions(name):
        return "same"
    theirs = [_words([each], with_names=False) for each in function.body]
    wanted = (_words([each], with_names=False) for each in _solution(name).body)
    return "near" if all(each in theirs for each in wanted if each) else "other"


@functools.cache
def _solutions(name: str) -> set[str]:
    past = re.findall(rf"^{name} (\w+)$", PAST_SOLUTIONS.read_text("utf-8"), re.MULTILINE)
    return {*past, fingerprint(_solution(name))}


@functools.cache
def _solution(name: str) -> ast.FunctionDef:
    function = ast.parse(reference_source(name)).body[-1]
    assert isinstance(function, ast.FunctionDef)
    return function


def fingerprint(function: ast.FunctionDef) -> str:
    """A hash of its body. Layout, comments and the version of Python do not change it."""
    return hashlib.sha256(repr(_words(function.body)).encode()).hexdigest()[:12]


def _words(statements: list[ast.stmt], with_names: bool = True) -> list[object]:
    words: list[object] = []
    waiting: list[ast.AST] = list(statements)
    while waiting:
        match node := waiting.pop():
            # A print has become `pass`, and the tree of an f-string differs between versions.
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.JoinedStr():
                continue
            case ast.Name() if not with_names:
                pass
            case ast.Constant(word) | ast.Name(word) | ast.Attribute(attr=word) | ast.keyword(word):
                words.append(word)
        words.append(type(node).__name__)
        waiting += ast.iter_child_nodes(node)
    return words


def unrecorded() -> list[str]:
    """The lines that PAST_SOLUTIONS lacks for today's solutions."""
    known = PAST_SOLUTIONS.read_text("utf-8").splitlines()
    lines = [f"{name} {fingerprint(_solution(name))}" for name in exercise_ids()]
    return [line for line in lines if line not in known]


if __name__ == "__main__":
    with PAST_SOLUTIONS.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in unrecorded())
