"""The puzzles of "Find the bug": each known mistake as plain code, with its symptom."""

import ast
import inspect
import statistics
from dataclasses import dataclass
from typing import Any

from addnorm.build.cache import digest
from addnorm.lessons.sources import Script
from addnorm.lessons.syntax import AuthoringError
from addnorm.practice.nodes import Unclean
from addnorm.practice.rewriting import as_typed, formatted, rewrite
from lessons_py.base import events
from lessons_py.course.registry import EXERCISES, Function, exercise_module
from lessons_py.grading.exercise import Exercise, Mistake, load_exercise
from lessons_py.grading.feedback import describe_difference, describe_error, describe_inputs
from lessons_py.grading.outcome import Outcome, attempt, same_outcome
from lessons_py.runner.namespace import Namespace

# Code with less than this share of the steps of the exercise's median puzzle is a stub.
SMALLEST_SHARE = 0.5


@dataclass(frozen=True)
class Symptom:
    title: str
    case: str  # completes "On ..."
    evidence: str


@dataclass(frozen=True)
class Puzzle:
    key: str  # part of its cell's id, which a screen reader speaks, so it does not name the mistake
    mistake: str
    code: str
    symptom: Symptom
    title: str
    why: str


def puzzles_of(exercise_id: str) -> tuple[list[Puzzle], dict[str, str]]:
    """The puzzles, and why each other mistake is left out."""
    exercise = load_exercise(exercise_id)
    module = exercise_module(exercise_id, "mistakes")
    simulated = {name.replace("_", "-") for name in getattr(module, "SIMULATED", ())}
    source, predefined = inspect.getsource(module), _cell_names()
    codes, left_out = {}, {}
    for mistake in exercise.mistakes:
        try:
            if mistake.id in simulated:
                raise Unclean("it only imitates the bug that it describes")
            name = mistake.id.replace("-", "_")
            codes[mistake.id] = rewrite(source, name, exercise_id, predefined)
        except Unclean as error:
            left_out[mistake.id] = str(error)
    codes = dict(zip(codes, formatted(list(codes.values())), strict=True))

    usual_steps = statistics.median([_steps(code) for code in codes.values()] or [0])
    starter_code = "\n".join(map(ast.unparse, _starter(exercise_id)))
    starter = _outcomes(exercise, _defined(starter_code, exercise_id))
    expected = _outcomes(exercise, exercise.reference)
    puzzles: list[Puzzle] = []
    for mistake in (each for each in exercise.mistakes if each.id in codes):
        code = codes[mistake.id]
        got = _outcomes(exercise, _defined(code, exercise_id))
        if not _agree(exercise, got, _outcomes(exercise, mistake.function)):
            left_out[mistake.id] = "once rewritten, it behaves differently"
        elif _agree(exercise, got, expected):
            left_out[mistake.id] = "it passes"
        elif _agree(exercise, got, starter) or _steps(code) < SMALLEST_SHARE * usual_steps:
            left_out[mistake.id] = "it is a stub"
        else:
            puzzles.append(_puzzle(mistake, code, _symptom(exercise, got, expected)))
    return puzzles, left_out


def blank_signature(exercise_id: str) -> str:
    """The starter's `def` line, after any helpers that the starter gives ready-made."""
    parts = []
    for node in _starter(exercise_id):
        if isinstance(node, ast.FunctionDef) and node.name == exercise_id:
            node.body = [ast.Pass()]
            parts.append(as_typed(node))
        elif not isinstance(node, ast.FunctionDef) or _steps(ast.unparse(node)):
            parts.append(as_typed(node))
    return formatted(["\n".join(parts)])[0]


def _puzzle(mistake: Mistake, code: str, symptom: Symptom) -> Puzzle:
    key = digest([mistake.id.encode()])[:6]
    return Puzzle(key, mistake.id, code, symptom, mistake.title, mistake.why)


def _starter(exercise_id: str) -> list[ast.stmt]:
    """Up to the end of its function, without the lines that try it out."""
    body = ast.parse(Script.read(EXERCISES / exercise_id / "starter.py").code).body
    names = [node.name if isinstance(node, ast.FunctionDef) else None for node in body]
    if exercise_id not in names:
        raise AuthoringError(f"the starter of {exercise_id!r} has no `def {exercise_id}(`")
    return body[: names.index(exercise_id) + 1]


def _cell_names() -> dict[str, Any]:
    return Namespace({"action": "run", "cell": "", "code": ""}).names


def _defined(code: str, name: str) -> Function:
    names = _cell_names()
    with events.muted():
        exec(code, names)
    return names[name]


def _steps(code: str) -> int:
    kinds = (ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.AugAssign, ast.For)
    return sum(isinstance(node, kinds) for node in ast.walk(ast.parse(code)))


def _outcomes(exercise: Exercise, function: Function) -> list[Outcome]:
    return [attempt(exercise, function, case.args) for case in exercise.cases]


def _agree(exercise: Exercise, these: list[Outcome], those: list[Outcome]) -> bool:
    return all(same_outcome(exercise, a, b) for a, b in zip(these, those, strict=True))


def _symptom(exercise: Exercise, got: list[Outcome], expected: list[Outcome]) -> Symptom:
    case, outcome, wanted = next(
        each
        for each in zip(exercise.cases, got, expected, strict=True)
        if not same_outcome(exercise, each[1], each[2])
    )
    if outcome.error:
        kind = type(outcome.error).__name__
        return Symptom(
            describe_error(outcome.error), case.about, f"{kind}: {outcome.error}".strip()
        )
    if same_outcome(exercise, Outcome(outcome.value), wanted):
        # The grader's own words for this go on to give the remedy.
        evidence = "The result is right, but an argument is not as it was before the call."
        return Symptom("It changes its input", case.about, evidence)
    results = [(a.value, b.value) for a, b in zip(got, expected, strict=True) if not a.error]
    title, evidence = describe_difference(exercise, case, outcome, results)
    if exercise.kind.needs_inputs_shown:
        evidence = f"{describe_inputs(exercise, case)}\n{evidence}"
    return Symptom(title, case.about, evidence)
