"""Stand in for a learner's helper that their file lacks, in an answer that passed in the page.

Their `attention` may call their `softmax(scores, axis=-1)`, while the course's takes no axis.
"""

import inspect
from collections.abc import Collection
from typing import Any

import numpy as np

from lessons_py.course.registry import Function, exercise_ids, references


class StandIns:
    def __init__(self, present: Collection[str]) -> None:
        self._present = present
        self.absent: set[str] = set()  # those that got a call which the reference cannot take

    def hook(self, name: str, function: Function) -> Function:
        if name in self._present or name not in exercise_ids():
            return function
        parameters = inspect.signature(references()[name]).parameters.values()
        required = sum(each.default is each.empty for each in parameters)

        def stand_in(*args: Any, **kwargs: Any) -> Any:
            if not kwargs and len(args) <= len(parameters):
                return function(*args)
            self.absent.add(name)
            given = [*args, *kwargs.values()]  # a keyword may be their name for a parameter
            count = min(max(len(args), required), len(parameters))
            if not all(_changes_nothing(each, given[0]) for each in given[count:]):
                raise TypeError(f"the course's {name} has no such parameter")
            return function(*given[:count])

        return stand_in


def _changes_nothing(extra: Any, first: Any) -> bool:
    """The last axis, a factor of 1, an eps, or an option such as stable=True."""
    if type(extra) is int:
        return extra in (-1, np.ndim(first) - 1)
    return (
        extra is None
        or extra is True
        or (type(extra) is float and (extra == 1 or 0 < extra < 1e-4))
    )
