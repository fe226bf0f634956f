"""What feedback may say of a result beyond its numbers. On one small case, a pattern can be chance."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.grading.exercise import Tolerance
from lessons_py.grading.outcome import common_factor, is_numeric, same_value

Results = Sequence[tuple[Any, Any]]  # the answer's and the right one, for each case that gave one


def parts_at(results: Results, path: str) -> Results:
    """The arrays at a path such as result[1]["k"], from each case that has both."""
    found = [[dict(leaves(each, "result")) for each in pair] for pair in results]
    return [(mine[path], right[path]) for mine, right in found if path in mine and path in right]


def are_right(results: Results, tolerance: Tolerance) -> bool:
    return all(same_value(mine, right, tolerance) for mine, right in results)


def as_a_multiple(
    actual: np.ndarray, expected: np.ndarray, results: Results, tolerance: Tolerance
) -> str | None:
    """Such as "2 times what it should be", if each of `results` is off by some factor, or right."""
    factor = common_factor(actual, expected)
    if not factor or not all(_is_a_multiple(*pair, tolerance) for pair in results):
        return None
    is_fixed = are_right([(mine, right * factor) for mine, right in results], tolerance)
    return f"{factor:.4g} times what it should be{'' if is_fixed else ' on this case'}"


def _is_a_multiple(mine: Any, right: Any, tolerance: Tolerance) -> bool:
    if not is_numeric(mine) or np.shape(mine) != np.shape(right):
        return False
    if np.size(right) == 1 or same_value(mine, right, tolerance):
        return True
    return bool(common_factor(np.asarray(mine), right))
