"""The names that the editor completes, taken from the namespace that a run really gets."""

import inspect
from typing import Any

import numpy as np

from lessons_py.runner.namespace import Namespace


def completions() -> dict[str, list[dict[str, str]]]:
    """Options by what stands before the dot. "" is for no dot, and "." for any other object."""
    names = Namespace({"action": "run", "cell": "", "code": ""}).names
    owners = {"np": np, "np.linalg": np.linalg, "np.random": np.random, ".": np.ndarray}
    found = {"": [_described(name, value) for name, value in names.items() if name[0] != "_"]}
    for prefix, owner in owners.items():
        found[prefix] = [{"label": name} for name in dir(owner) if name[0] != "_"]
    return found


def _described(name: str, value: Any) -> dict[str, str]:
    if not (inspect.isfunction(value) or inspect.ismethod(value)):
        return {"label": name}
    parameters = ", ".join(inspect.signature(value).parameters)
    summary = (inspect.getdoc(value) or "").partition("\n")[0]
    return {"label": name, "detail": f"({parameters})", "info": summary}
