"""The values of anything that may depend on the weights, as ordinary arrays and numbers."""

from numbers import Number
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves, map_leaves

from .complex_numbers import Complex
from .tape import matrix_types
from .variable import plain


def as_constants(tree: Any) -> Any:
    """Any other kind of object stays as it is, along with what it holds."""
    return map_leaves(_as_constant, tree)


def refuse_other_objects(tree: Any) -> None:
    known = (np.ndarray, np.generic, Number, str, type(None), Complex, *matrix_types)
    for path, leaf in leaves(tree, "its argument"):
        if not isinstance(leaf, known):
            raise TypeError(
                f"stop_gradient cannot look inside a {type(leaf).__name__}, which {path} is. "
                "Give it arrays, or dicts, lists and tuples of them."
            )


def _as_constant(x: Any) -> Any:
    if type(x) is Complex:
        return plain(x.real) + 1j * plain(x.imag)
    if type(x) in matrix_types and not x.rows.is_constant:
        x = x.floats()
    x = plain(x)
    return x.copy("K") if isinstance(x, np.ndarray) else x  # the tape needs the original unchanged
