"""Where an answer's parameters differ from the reference's: it may rename them, add some or lack some."""

import functools
import inspect

from lessons_py.course.registry import Function, references


def parameters_of(function: Function) -> list[str]:
    return list(inspect.signature(function).parameters)


@functools.cache
def defaults_of(name: str) -> dict[str, object]:
    """Each parameter of a reference function, with its default, or `...` if it has none."""
    parameters = inspect.signature(references()[name]).parameters.values()
    return {p.name: ... if p.default is p.empty else p.default for p in parameters}


# The download includes this function's source, so it uses no name from outside.
def by_position(defaults: dict, args: tuple, kwargs: dict) -> tuple[tuple, dict]:
    """Turn the course's keywords into positions, since a function may have renamed them.

    Any other keyword stays a keyword: it may be one of the function's own.
    """
    moved, others = list(args), dict(kwargs)
    remaining = list(defaults)[len(args) :]
    for index, name in enumerate(remaining):
        if others and others.keys().isdisjoint(remaining[index:]):
            break  # one of these keywords may be the function's name for this parameter
        moved.append(others.pop(name, defaults[name]))
        if moved[-1] is ...:  # it has no default, and the call itself will say that it is missing
            return args, kwargs
    return tuple(moved), others


def missing_parameters(function: Function, reference: Function) -> list[str]:
    """By the reference's names. If the answer has names of its own, it is the last that are missing."""
    if not inspect.isfunction(function) or function.__code__.co_flags & inspect.CO_VARARGS:
        return []
    has, wanted = parameters_of(function), parameters_of(reference)
    if set(has) <= set(wanted):
        return [name for name in wanted if name not in has]
    return wanted[len(has) :]
