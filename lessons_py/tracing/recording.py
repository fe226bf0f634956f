"""Record every step by which a block's code gets from its inputs to its result."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lessons_py.base.trees import leaf_values, map_leaves
from lessons_py.course.registry import Function
from lessons_py.tracing.declaration import Drawing

MAX_STEPS = 5000


class Untraceable(Exception):
    """Why the code cannot be drawn. It completes "This code cannot be drawn: ..."."""


@dataclass(eq=False)
class Step:
    """`operation` is "input", "lost", or the name of a box's function or of a NumPy function."""

    operation: str
    value: np.ndarray
    inputs: list["Step"] = field(default_factory=list)
    args: tuple[Any, ...] = ()


def same(a: np.ndarray, b: np.ndarray) -> bool:
    """The same numbers in the same order, whatever the shape."""
    return a.size == b.size and a.tobytes() == b.tobytes()


class Recording:
    def __init__(self, drawing: Drawing) -> None:
        self.steps: list[Step] = []
        self._drawing, self._token_counts = drawing, drawing.token_counts()
        self._inside_box = False

    def add(
        self, operation: str, value: Any, operands: Any = (), args: tuple[Any, ...] = ()
    ) -> Step:
        inputs = [step for leaf in leaf_values(operands) if (step := self.step_of(leaf))]
        return self.append(Step(operation, np.array(value), inputs, args))

    def append(self, step: Step) -> Step:
        if len(self.steps) >= MAX_STEPS:
            raise Untraceable(f"it takes more than {MAX_STEPS:,} steps")
        self.steps.append(step)
        return step

    def step_of(self, value: Any) -> Step | None:
        """The step that made a value, or None for a weight or a constant."""
        if isinstance(value, Traced) and value.latest:
            last, now = value.latest[0], np.array(value)
            return last if same(last.value, now) else self.append(Step("indexing", now, [last]))
        if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
            return None
        if any(np.array_equal(value, option) for option in self._drawing.options):
            return None  # such as a bias on the scores, whose axes are as long as the tokens'
        # np.array(x) and a write into np.zeros give plain arrays. Look for a step with equal values.
        known = next((step for step in self.steps if same(step.value, value)), None)
        if known is None and self._token_counts & set(value.shape) and np.ptp(np.asarray(value)):
            return self.append(Step("lost", np.array(value)))
        return known

    def watched(self, value: Any, step: Step) -> "Traced":
        traced = np.asarray(value).view(Traced)
        traced.recording, traced.latest = self, [step]
        return traced

    def run(self, name: str, function: Function, args: Any, kwargs: Any) -> Any:
        """Call on plain arrays, and record one step for each array that comes out."""
        kept = [value for key, value in kwargs.items() if key != "out"]
        before = [step for leaf in leaf_values((args, kept)) if (step := self.step_of(leaf))]
        plain_args = map_leaves(_plain, args)
        result = function(*plain_args, **map_leaves(_plain, kwargs))
        targets = [
            target for target in leaf_values(kwargs.get("out")) if isinstance(target, Traced)
        ]

        def record(value: Any) -> Any:
            if not isinstance(value, np.ndarray | np.floating):
                return value
            step = self.append(Step(name, np.array(value), before, plain_args))
            if targets and targets[0].latest:
                targets[0].latest[0] = step
                return targets[0]
            return self.watched(value, step)

        if self._drawing.box(name) and isinstance(result, tuple):
            return record(result[0]), *result[1:]  # a cache that follows the tokens is not drawn
        return map_leaves(record, result)

    def call(self, name: str, function: Function, args: Any, kwargs: Any) -> Any:
        """Call a course function. One that is drawn as a box is one step, whatever it does."""
        if self._inside_box or not self._drawing.box(name):
            return function(*args, **kwargs)
        self._inside_box = True
        try:
            return self.run(name, function, args, kwargs)
        finally:
            self._inside_box = False


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, Traced) else value


class Traced(np.ndarray):
    """An array that tells its recording what NumPy does with it."""

    recording: Recording
    latest: list[Step] | None  # the last step to write it; views of one array share the list

    def __array_finalize__(self, source: Any) -> None:
        self.latest = None
        if isinstance(source, Traced) and source.latest:
            shares = self.base is not None and np.may_share_memory(_plain(self), _plain(source))
            self.recording = source.recording
            self.latest = source.latest if shares else list(source.latest)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any) -> Any:
        name = ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}"
        return self.recording.run(name, getattr(ufunc, method), args, kwargs)

    def __array_function__(self, function: Any, _types: Any, args: Any, kwargs: Any) -> Any:
        return self.recording.run(function.__name__, function, args, kwargs)

    def __setitem__(self, index: Any, value: Any) -> None:
        earlier = self.recording.step_of(self)
        _plain(self)[index] = value
        step = self.recording.add("assignment", self, value)
        if earlier and earlier.value.any() and np.size(value) < self.size:
            step.inputs.append(earlier)  # some of what was there remains
        if self.latest:
            self.latest[0] = step
