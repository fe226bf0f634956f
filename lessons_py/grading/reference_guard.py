"""While an answer is graded, the course's own version of that function does not work."""

import contextlib
import inspect
from collections.abc import Iterator
from typing import Any

from lessons_py.course.registry import references


class OwnReference(TypeError):
    """The answer has called the course's version of itself."""


def _refuse(*_args: Any, **_kwargs: Any) -> None:
    from lessons_py.grading.reference_guard import OwnReference  # it runs with another's globals

    raise OwnReference


@contextlib.contextmanager
def withheld(name: str) -> Iterator[None]:
    """Its code is replaced, and not its name, so it makes no difference how an answer reaches it."""
    reference: Any = references()[name]
    reference.__signature__ = inspect.signature(reference)
    code, reference.__code__ = reference.__code__, _refuse.__code__
    try:
        yield
    finally:
        reference.__code__ = code
