"""An exercise, as read from its folder under lessons_py/exercises."""

import functools
import inspect
from dataclasses import dataclass, replace
from types import FunctionType, ModuleType
from typing import Any

from lessons_py.course.precision import narrow
from lessons_py.course.registry import Function, exercise_module, references
from lessons_py.course.trees import map_leaves

DEFAULT_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Case:
    about: str  # completes "Checked on ..."
    args: tuple[Any, ...]

    def in_float32(self) -> "Case":
        return replace(self, about=f"{self.about}, in float32", args=map_leaves(narrow, self.args))


@dataclass(frozen=True)
class Tolerance:
    """How far an answer's floats may be from the reference's."""

    relative: float
    exact_zeros: bool = False  # where the reference gives 0, a tiny number is wrong too


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that runs. Its docstring gives its title and then why it matters."""

    id: str
    title: str
    why: str
    function: Function


def _call(function: Function, *args: Any) -> Any:
    return function(*args)


@dataclass(frozen=True)
class Exercise:
    id: str
    reference: Function
    cases: list[Case]  # the smallest first: feedback shows the first that fails
    tolerance: Tolerance
    # observe(function, *args) gives what is compared. A random function is compared by properties.
    observe: Function = _call

    @functools.cached_property
    def mistakes(self) -> list[Mistake]:
        found = []
        for name, function in public_functions(exercise_module(self.id, "mistakes")).items():
            title, _, why = (inspect.getdoc(function) or "").partition("\n\n")
            found.append(Mistake(name.replace("_", "-"), title, " ".join(why.split()), function))
        return found


@functools.cache
def load_exercise(exercise_id: str) -> Exercise:
    module = exercise_module(exercise_id, "cases")
    cases = list(module.cases())
    return Exercise(
        id=exercise_id,
        reference=references()[exercise_id],
        cases=[*cases, cases[0].in_float32()],
        tolerance=Tolerance(
            getattr(module, "TOLERANCE", DEFAULT_TOLERANCE), getattr(module, "EXACT_ZEROS", False)
        ),
        observe=getattr(module, "observe", _call),
    )


def public_functions(module: ModuleType) -> dict[str, FunctionType]:
    return {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, FunctionType)
        and value.__module__ == module.__name__
        and not name.startswith("_")
    }
