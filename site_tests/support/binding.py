"""A cell's `bind`, outside any run."""

from lessons_py.runner.namespace import Namespace


def bind(overrides=None, wrap=None):
    """An override is a function, or a cell that defines one."""
    return Namespace({"action": "run", "cell": "", "code": ""}).bind(overrides, wrap)
