"""An exercise, as read from its folder under lessons_py/exercises."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import FunctionType, ModuleType
from typing import Any, get_args

from lessons_py.base.trees import leaves, map_leaves
from lessons_py.course.precision import narrow
from lessons_py.course.registry import Function, exercise_module, references
from lessons_py.grading.axes import Axes

DEFAULT_TOLERANCE = 1e-5


@dataclass(frozen=True, eq=False)
class Case:
    about: str  # completes "Checked on ..."
    args: tuple[Any, ...]
    is_resized: bool = False  # `about` then describes the case that it was made from

    def in_float32(self) -> "Case":
        return replace(self, about=f"{self.about}, in float32", args=map_leaves(narrow, self.args))


@dataclass(frozen=True)
class Tolerance:
    """How far an answer's floats may be from the reference's."""

    relative: float
    exact_zeros: bool = False  # where the reference gives 0, a tiny number is wrong too


@dataclass(frozen=True, eq=False)
class Mistake:
    """A wrong answer that runs. Its docstring gives its title and then why it matters.

    With one keyword-only parameter it is a whole kind of mistake, and its docstring may quote the
    value, as in {fill:g}. `*, fill=-1e4` stands for any number, and `*, step: Literal[1, 2] = 1`
    for each of those options.
    """

    id: str
    title: str
    why: str
    function: Function

    @classmethod
    def of(cls, function: FunctionType, **value: Any) -> "Mistake":
        text = inspect.getdoc(function) or ""
        if function.__kwdefaults__:
            text = text.format(**function.__kwdefaults__ | value)
        title, _, why = text.partition("\n\n")
        called = functools.partial(function, **value) if value else function
        return cls(function.__name__.replace("_", "-"), title, " ".join(why.split()), called)

    def variations(self, numbers: Sequence[float]) -> list["Mistake"]:
        """The same mistake with each value of its parameter: an option, or one of `numbers`.

        A number takes the default's sign. A positive one may also be written as its reciprocal.
        """
        function: Any = self.function
        return [
            _varied(function, name, value)
            for name, default in (function.__kwdefaults__ or {}).items()
            for value in get_args(function.__annotations__.get(name)) or _signed(numbers, default)
        ]


def _signed(numbers: Sequence[float], default: float) -> list[float]:
    if default < 0:
        return [-number for number in numbers]
    return [*numbers, *(1 / number for number in numbers)]


@functools.lru_cache(maxsize=256)
def _varied(function: FunctionType, name: str, value: Any) -> Mistake:
    return Mistake.of(function, **{name: value})


class Misuse(TypeError):
    """Raised by a function that a case gives the answer, to name the way in which it was misused."""

    def __init__(self, id: str, title: str, why: str) -> None:
        super().__init__(title)
        self.id, self.title, self.why = id, title, why


def _call(function: Function, *args: Any) -> Any:
    return function(*args)


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str
    reference: Function
    cases: list[Case]  # the plainest first: feedback shrinks the first that fails
    tolerance: Tolerance
    axes: Axes
    # observe(function, *args) gives what is compared. A random function is compared by properties.
    observe: Function = _call
    is_text: bool = False  # it takes and returns strings, or lists and dicts of them, and no arrays
    # Only a backward pass has one. finite_differences.py describes it.
    forward_pass: Callable[..., tuple[dict[str, Any], Function]] | None = None

    @functools.cached_property
    def long_cases(self) -> set[Case]:
        return {case for case in self.cases if self.axes.is_long(case.args)}

    @property
    def is_observed(self) -> bool:
        return self.observe is not _call

    @functools.cached_property
    def mistakes(self) -> list[Mistake]:
        functions = public_functions(exercise_module(self.id, "mistakes"))
        return [Mistake.of(function) for function in functions.values()]


@functools.cache
def load_exercise(exercise_id: str) -> Exercise:
    module = exercise_module(exercise_id, "cases")
    cases, reference = list(module.cases()), references()[exercise_id]
    parameters = list(inspect.signature(reference).parameters)
    is_text = {str} <= {type(leaf) for _, leaf in leaves(cases[0].args)} <= {str, int}
    return Exercise(
        id=exercise_id,
        reference=reference,
        cases=cases if is_text else [*cases, cases[0].in_float32()],
        tolerance=Tolerance(
            getattr(module, "TOLERANCE", DEFAULT_TOLERANCE), getattr(module, "EXACT_ZEROS", False)
        ),
        axes=Axes(
            parameters,
            getattr(module, "AXES", {}),
            getattr(module, "INNER_AXES", {}),
            getattr(module, "after_resizing", None),
        ),
        observe=getattr(module, "observe", _call),
        is_text=is_text,
        forward_pass=getattr(module, "forward_pass", None),
    )


def public_functions(module: ModuleType) -> dict[str, FunctionType]:
    return {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, FunctionType)
        and value.__module__ == module.__name__
        and not name.startswith("_")
    }
