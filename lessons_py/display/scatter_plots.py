"""Read the points of a scatter plot, in each of the forms that people give them."""

from collections.abc import Collection, Mapping
from itertools import islice
from typing import Any

import numpy as np

from lessons_py.display import plot_arguments as read

MAX_POINTS = 10_000
MAX_GROUPS = 16


def points(x: Any, y: Any) -> tuple[np.ndarray, list[str] | None, list[str] | None]:
    """An (N, 2) array. A dict's keys give each point its name, or else its group."""
    given = x if y is None else y
    if not isinstance(given, Mapping):
        return _pairs(x, y), None, None
    if y is None and all(map(_is_one_point, given.values())):
        return _pairs(list(given.values()), None), read.names("scatter", given, len(given)), None
    parts = {
        name: _pairs(each, None) if y is None else _pairs(x, each)
        for name, each in read.series("scatter", given, "", MAX_GROUPS).items()
    }
    read.check_size("scatter", sum(map(len, parts.values())), MAX_POINTS)
    groups = [name for name, part in parts.items() for _ in part]
    return np.concatenate(list(parts.values())), None, groups


def are_words(given: Any) -> bool:
    """As in scatter(points, words)."""
    is_listed = isinstance(given, list | tuple | np.ndarray) and read.is_data(given)
    return is_listed and len(given) > 0 and isinstance(given[0], str)


def _is_one_point(value: Any) -> bool:
    return isinstance(value, Collection) and not any(map(read.is_data, islice(value, 1)))


def _pairs(x: Any, y: Any) -> np.ndarray:
    if y is not None:
        xs = read.numbers("scatter: x", x, 1, MAX_POINTS)
        ys = read.numbers("scatter: y", y, 1, MAX_POINTS)
        if len(xs) != len(ys):
            raise ValueError(f"scatter: x has {len(xs)} values, but y has {len(ys)}")
        return np.column_stack([xs, ys])
    array = read.as_array("scatter", x, MAX_POINTS)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(
            f"scatter needs x and y, or points of the shape (N, 2), and got the shape {array.shape}. "
            "From longer vectors, pick two columns, as in scatter(v[:, 0], v[:, 1])."
        )
    read.check_size("scatter", len(array), MAX_POINTS)
    return read.numbers("scatter", array, 2, array.size)


def grouped(groups: Any, count: int) -> tuple[list[str], list[int]]:
    """The groups' names, and each point's place among them. Numbered groups come in order."""
    if isinstance(groups, str):
        raise TypeError(f"scatter chooses its own colours. {read.USAGE['scatter']}")
    each = read.names("scatter: groups", groups, count) or [""] * count
    names = list(dict.fromkeys(each))
    if len(names) > MAX_GROUPS:
        raise ValueError(
            f"scatter draws at most {MAX_GROUPS} groups, and got {len(names):,}. To name each "
            "point, write labels=names. To colour by a number, round it into a few groups."
        )
    if all(name.removeprefix("-").replace(".", "", 1).isdecimal() for name in names):
        names.sort(key=float)
    return names, [names.index(name) for name in each]
