"""Choose a histogram's bins, and count the values in each."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from lessons_py.display import plot_arguments as read

MAX_VALUES = 2_000_000
MAX_BINS = 200
AUTO_BINS = 10, 60  # the fewest and the most
LARGEST = float(np.finfo(float).max)


def samples(given: Any, default_name: str) -> dict[str, np.ndarray]:
    """Each series, flattened. A list of arrays is several series, as in matplotlib."""
    if isinstance(given, list | tuple) and given and read.is_data(given[0]):
        given = {f"series {index}": each for index, each in enumerate(given)}
    return {
        name: read.numbers("hist", values, None, MAX_VALUES).ravel()
        for name, values in read.series("hist", given, default_name).items()
    }


def edges_for(named: Mapping[str, np.ndarray], bins: Any, span: Any) -> np.ndarray:
    """All the series share them."""
    if read.is_data(bins):
        return _given_edges(bins)
    is_auto = bins is None or bins == "auto"
    if not is_auto and not (isinstance(bins, int | np.integer) and 1 <= bins <= MAX_BINS):
        raise ValueError(
            f"hist: bins needs a whole number from 1 to {MAX_BINS}, or a list of edges, and got "
            f'{bins!r:.40}. A title goes after it, or in title="…".'
        )
    finite = np.concatenate([each[np.isfinite(each)] for each in named.values()])
    least, most = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    start, end = read.limits("hist: range", span)
    low, high = sorted([least if start is None else start, most if end is None else end])
    if is_auto:
        are_whole = span is None and max(-low, high) < 2**50 and not (finite % 1).any()
        if are_whole and high - low < AUTO_BINS[1]:
            return np.arange(
                low - 0.5, high + 1
            )  # or some bins would hold more of them than others
        bins = int(np.clip(math.sqrt(finite.size / len(named)), *AUTO_BINS))
    if high - low <= max(1e-12 * abs(high), 1e-300):  # too narrow to divide
        room = max(abs(high) / 1e3, 0.5)
        low, high = max(low - room, -LARGEST), min(high + room, LARGEST)
    edges = np.linspace(low / 4, high / 4, bins + 1) * 4  # high - low may overflow
    edges[[0, -1]] = low, high
    return edges


def _given_edges(bins: Any) -> np.ndarray:
    edges = read.as_array("hist: bins", bins, MAX_BINS + 1)
    if edges.ndim == 1 and 2 <= len(edges) <= MAX_BINS + 1:
        edges = read.numbers("hist: bins", edges, 1, len(edges))
        if np.isfinite(edges).all() and (edges[1:] > edges[:-1]).all():
            return edges
    raise ValueError(
        f"hist: bins needs from 2 to {MAX_BINS + 1} finite edges, each above the last. "
        + read.USAGE["hist"]
    )


def heights(values: np.ndarray, edges: np.ndarray, density: bool) -> tuple[np.ndarray, int]:
    """The height of each bin, and how many values are in none."""
    counts = np.histogram(values[np.isfinite(values)], edges)[0]
    total = int(counts.sum())
    with np.errstate(over="ignore"):
        return counts / max(total, 1) / np.diff(edges) if density else counts, len(values) - total
