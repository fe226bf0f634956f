"""Run a cell's code, as a notebook does. An exercise's block is then drawn."""

import ast
import sys
from typing import Any

from lessons_py.base.source import LABEL, compiled, register_source
from lessons_py.course.registry import exercise_has
from lessons_py.runner.namespace import Namespace
from lessons_py.runner.request import Request


def run_exercise(request: Request, namespace: Namespace) -> None:
    exercise = request["cell"]
    predefined = namespace.names[exercise]
    run_code(request, namespace.names)
    function = namespace.names.get(exercise)
    if function is not predefined and exercise_has(exercise, "drawing"):
        from lessons_py.tracing.drawing import draw_answer

        draw_answer(exercise, function)


def run_code(request: Request, names: dict[str, Any]) -> None:
    filename = register_source(request["code"], LABEL)
    module = ast.parse(request["code"], filename)
    if not request.get("shapes"):
        return _run_module(module, filename, names)
    from lessons_py.grading.diagnosis.instrument import REPORT, instrument
    from lessons_py.grading.diagnosis.shapes import Shapes

    sites, shapes = instrument(module), Shapes()
    names[REPORT] = lambda site, *values: shapes.note(sites[site], values)
    try:
        return _run_module(module, filename, names)
    finally:
        shapes.emit()


def _run_module(module: ast.Module, filename: str, names: dict[str, Any]) -> None:
    """Run the code and, as a notebook does, show the value of a last expression."""
    stdout = sys.stdout
    last = None
    if module.body and isinstance(module.body[-1], ast.Expr):
        last = compile(ast.Expression(module.body[-1].value), filename, "eval", dont_inherit=True)
        module.body.pop()
    exec(compiled(module, filename), names)
    if last and (value := eval(last, names)) is not None:
        text = repr(value)
        if not stdout.closed:
            stdout.write(text + "\n")
