"""Find the parameters that an answer's def line leaves out."""

import inspect

from lessons_py.course.registry import Function


def parameters_of(function: Function) -> list[str]:
    return list(inspect.signature(function).parameters)


def missing_parameters(function: Function, reference: Function) -> list[str]:
    """By the reference's names. If the answer has names of its own, it is the last that are missing."""
    if not inspect.isfunction(function) or function.__code__.co_flags & inspect.CO_VARARGS:
        return []
    has, wanted = parameters_of(function), parameters_of(reference)
    if set(has) <= set(wanted):
        return [name for name in wanted if name not in has]
    return wanted[len(has) :]
