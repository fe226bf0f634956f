"""The one way to step in between a course function and its callers.

A hook is given a function's name and the function, and returns what to call in its place:

    def announce(name, function):
        def announced(*args, **kwargs):
            print("calling", name)
            return function(*args, **kwargs)
        return announced

Hooks are given to `binding.link`, and affect only the namespace that it returns. Swapping a
function, float32, dropout, tracing and noting which functions ran are all hooks.
"""

from collections.abc import Callable, Mapping

from lessons_py.course.registry import Function, references

Hook = Callable[[str, Function], Function]


def swapping(replacements: Mapping[str, Function]) -> Hook:
    if unknown := sorted(set(replacements) - set(references())):
        raise ValueError(f"bind: the course has no function named {unknown[0]!r}")
    return lambda name, function: replacements.get(name, function)
