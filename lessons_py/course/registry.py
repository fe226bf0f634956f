"""Which functions and exercises the course has. Both are found by looking, and listed nowhere."""

import functools
import importlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from lessons_py import transformer
from lessons_py.base.source import names_in

Function = Callable[..., Any]

EXERCISES = Path(__file__).parents[1] / "exercises"


@functools.cache
def exercise_ids() -> list[str]:
    return sorted(path.parent.name for path in EXERCISES.glob("*/cases.py"))


def exercise_has(exercise: str, file: str) -> bool:
    return (EXERCISES / exercise / f"{file}.py").exists()


def exercise_module(exercise: str, file: str) -> ModuleType:
    return importlib.import_module(f"lessons_py.exercises.{exercise}.{file}")


@functools.cache
def references() -> dict[str, FunctionType]:
    """The functions of `transformer`, and those that exercises bring in a solution.py.

    A solution brings the function named after its folder, and any others in its `__all__`.
    """
    found = {name: f for name, f in vars(transformer).items() if isinstance(f, FunctionType)}
    for exercise in exercise_ids():
        if exercise_has(exercise, "solution"):
            solution = exercise_module(exercise, "solution")
            for name in (*getattr(solution, "__all__", ()), exercise):
                found[name] = getattr(solution, name)
    return found


@functools.cache
def called_by(name: str) -> frozenset[str]:
    """The course's functions that a reference function calls, directly or through others."""
    reached = [name]
    for each in reached:  # it grows as the loop goes
        reached += (set(names_in(references()[each].__code__)) & references().keys()) - set(reached)
    return frozenset(reached[1:])
