"""`image`, `hist` and `lines` are natural names for variables too. Explain a mix-up of the two."""

import ast
import linecache
import re
import traceback
from collections.abc import Iterator
from types import FrameType

from lessons_py.base.source import label_of

PLOTS = ("heatmap", "lines", "bars", "scatter", "hist", "image")
# An answer has stand-ins for the plots.
HOMES = ("lessons_py.display.plots", "lessons_py.course.silent")


def forgotten_variable(error: BaseException) -> str | None:
    """Python would have raised NameError, had no plot had the name."""
    if not isinstance(error, TypeError | AttributeError | ValueError | IndexError):
        return None
    for frame, line in _learners_frames(error):
        for node in _read_as_values(frame.f_code.co_filename):
            value = frame.f_globals.get(node.id, frame.f_builtins.get(node.id))
            is_plot = getattr(value, "__module__", "") in HOMES
            if is_plot and (node.lineno == line or "'function'" in str(error)):
                return (
                    f"Nothing has given {node.id} a value before line {node.lineno}, so it is still "
                    f"the function that draws a plot. Set your variable first: {node.id} = …"
                )
    return None


def hidden_plot(summary: str, line: str) -> str | None:
    called = re.search(rf"(?<![\w.])({'|'.join(PLOTS)})\(", line)
    if called and re.search("object is not callable|^UnboundLocalError", summary):
        return (
            f"Your variable {called[1]} hides the function {called[1]}, which draws a plot. "
            "Give the variable another name."
        )
    return None


def _learners_frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    return ((frame, line) for frame, line in frames if label_of(frame.f_code.co_filename))


def _read_as_values(filename: str) -> list[ast.Name]:
    """Where the code reads a plot's global name, and neither calls it nor asks for its help."""
    source = "".join(linecache.getlines(filename))
    if not any(name in source for name in PLOTS):
        return []
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, RecursionError):
        return []
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    meant = {call.func for call in calls}
    meant.update(*(call.args for call in calls if getattr(call.func, "id", "") == "help"))
    functions = (node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda))
    meant.update(*map(_local_names, functions))
    names = (node for node in nodes if isinstance(node, ast.Name) and node.id in PLOTS)
    return [node for node in names if node not in meant and isinstance(node.ctx, ast.Load)]


def _local_names(function: ast.AST) -> list[ast.Name]:
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return [node for node in names if node.id in own]
