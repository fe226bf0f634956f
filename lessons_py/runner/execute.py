"""Carry out one request. The desktop tests and the page's worker both call `execute`.

What only some requests need is imported by them, so that the first run starts sooner.
"""

import ast
import contextlib
import dataclasses
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from lessons_py.course.registry import exercise_has, exercise_ids
from lessons_py.course.source import LABEL, register_source
from lessons_py.display import events, plots
from lessons_py.display.errors import explain
from lessons_py.display.events import Listener
from lessons_py.models.files import ModelNotHere
from lessons_py.runner import kernels
from lessons_py.runner.isolation import isolated
from lessons_py.runner.namespace import Namespace
from lessons_py.runner.output import NoKeyboard, Output, Writer
from lessons_py.runner.request import Request


def execute(request: Request, send: Listener) -> bool:
    """Send the request's events, and return whether it ended without an error."""
    output = Output(send)
    namespace = Namespace(request)
    streams = sys.stdin, sys.stdout, sys.stderr
    ending = clash = None
    # An error is explained once the run's changes are undone: it may have broken what explains.
    with events.listening(output.event), isolated(), namespace.screen.showing():
        sys.stdin, sys.stdout, sys.stderr = NoKeyboard(), Writer(output), Writer(output)
        np.set_printoptions(precision=4, suppress=True, linewidth=100)
        try:
            if request["action"] == "check":
                with kernels.unfused():  # so that a verdict is the same on every device
                    _check(request["code"], request["cell"], namespace.answers)
            elif request["action"] == "export":
                _export(namespace.answers)
            elif request["action"] == "chat":
                _chat(request["chat"], namespace)
            elif request["cell"] in exercise_ids():
                _run_exercise(request, namespace)
            else:
                _run(request, namespace.names)
        except BaseException as error:
            ending = error
            if type(error) is ValueError:
                clash = _clash(error)
    sys.stdin, sys.stdout, sys.stderr = streams
    plots.flush()

    if isinstance(ending, SystemExit):
        reason = "" if ending.code in (None, 0) else f": {str(ending.code)[:200]}"
        output.event({"type": "notice", "text": f"The code ended itself with exit(){reason}."})
    elif isinstance(ending, ModelNotHere):
        output.event({"type": "model-needed", "model": ending.model})
    elif ending:
        output.event({"type": "error", **dataclasses.asdict(explain(ending, LABEL, clash))})
    if namespace.usage.yours:
        output.event({"type": "used", "functions": namespace.usage.yours})
    output.flush()
    namespace.close()
    return ending is None or isinstance(ending, SystemExit)


def _export(answers: Mapping[str, str]) -> None:
    from lessons_py.course.export import as_one_file

    events.emit("file", text=as_one_file(answers))


def _chat(request: dict[str, Any], namespace: Namespace) -> None:
    """One slice of a reply. A KV cache is good only for the functions that filled it."""
    identity = tuple(sorted(namespace.answers.items())), tuple(sorted(namespace.set_aside))
    events.emit("chat", **namespace.names[request["model"]].chat(request, identity))


def _check(code: str, exercise: str, answers: Mapping[str, str]) -> None:
    from lessons_py.grading.submission import Submission
    from lessons_py.tracing.drawing import draw_answer

    submission = Submission(code, answers)
    verdict = submission.check(exercise)
    events.emit("verdict", **dataclasses.asdict(verdict))
    # The verdict stands even if the code is too odd to be looked at closely.
    with contextlib.suppress(Exception):
        if study := submission.study(exercise):
            study.show()
            events.emit("diagnosis", **dataclasses.asdict(study.diagnosis(verdict)))
    if submission.defines(exercise):
        draw_answer(exercise, submission.scope[exercise], submission.namespace.tap)


def _clash(error: ValueError) -> str | None:
    """It evaluates some of the cell's code, so it is called before the run's changes are undone."""
    with contextlib.suppress(BaseException), events.muted():  # the cell may have broken NumPy
        from lessons_py.display.clash import shape_clash

        return shape_clash(error, {})
    return None


def _run_exercise(request: Request, namespace: Namespace) -> None:
    exercise = request["cell"]
    predefined = namespace.names[exercise]
    _run(request, namespace.names)
    function = namespace.names.get(exercise)
    if function is not predefined and exercise_has(exercise, "drawing"):
        from lessons_py.tracing.drawing import draw_answer

        draw_answer(exercise, function, namespace.tap)


def _run(request: Request, names: dict[str, Any]) -> None:
    filename = register_source(request["code"], LABEL)
    module = ast.parse(request["code"], filename)
    if not request.get("shapes"):
        return _run_module(module, filename, names)
    from lessons_py.diagnosis.instrument import REPORT, instrument
    from lessons_py.diagnosis.shapes import Shapes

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
    exec(compile(module, filename, "exec", dont_inherit=True), names)
    if last and (value := eval(last, names)) is not None:
        text = repr(value)
        if not stdout.closed:
            stdout.write(text + "\n")
