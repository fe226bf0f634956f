"""A mask drawn as a grid, with True and False in its squares."""

import numpy as np

from lessons_py.display.graph import Grid, Tone


def tones_of(mask: np.ndarray) -> list[list[Tone]]:
    return [["on" if allowed else "off" for allowed in row] for row in mask]


def mask_grid(mask: np.ndarray, rows: list[str], columns: list[str] | None = None) -> Grid:
    return Grid(tones_of(mask), [[str(allowed) for allowed in row] for row in mask], rows, columns)
