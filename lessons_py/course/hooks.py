"""The one way to step in between a course function and its callers.

A hook is given a function's name and the function, and returns what to call in its place:

    def announce(name, function):
        def announced(*args, **kwargs):
            print("calling", name)
            return function(*args, **kwargs)
        return announced

Hooks are given to `binding.link`, and affect only the namespace that it returns. Swapping a
function, float32, dropout, tracing, timing and noting which functions ran are all hooks.
"""

from collections.abc import Callable

from lessons_py.course.registry import Function

Hook = Callable[[str, Function], Function]
