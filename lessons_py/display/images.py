"""Read one image or several, and choose which values are black and white."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from lessons_py.display import plot_arguments as read

MAX_PIXELS = 500_000
MAX_SIDE = 4096  # a phone's browser may refuse a longer canvas
MAX_IMAGES = 256
CHANNELS = (1, 3, 4)


def stacked(given: Any) -> tuple[np.ndarray, int]:
    """The images as (N, H, W, C), in their own dtype, and how many of them suit a row."""
    if isinstance(given, Mapping):
        given = list(given.values())
    elif not (isinstance(given, list | tuple) and given and getattr(given[0], "ndim", 0) >= 2):
        return _from_array(read.as_array("image", given, MAX_SIDE))
    _check_size(len(given), 1, 1)
    parts = [read.as_array("image", each, MAX_SIDE) for each in given]
    shapes = list(dict.fromkeys(part.shape for part in parts))
    if len(shapes) > 1:
        raise ValueError(
            f"image draws several images only of one shape, and got {shapes[0]} and {shapes[1]}. "
            "Call it once for each."
        )
    if not (len(shapes[0]) == 2 or (len(shapes[0]) == 3 and shapes[0][2] in CHANNELS)):
        raise _wrong_shape(shapes[0])
    _check_size(len(parts), *shapes[0][:2])
    return np.stack([np.atleast_3d(part) for part in parts]), _in_a_row(len(parts))


def _from_array(array: np.ndarray) -> tuple[np.ndarray, int]:
    shape = array.shape
    has_channels = array.ndim > 2 and shape[-1] in CHANNELS
    *grid, height, width, channels = shape if has_channels else (*[0] * (2 - len(shape)), *shape, 1)
    if len(grid) > 2 or not height * width or (grid[-1:] == [3] and not has_channels):
        raise _wrong_shape(shape)
    _check_size(count := math.prod(grid), height, width)
    columns = grid[1] if len(grid) == 2 else _in_a_row(count)
    return array.reshape(count, height, width, channels), columns


def _in_a_row(count: int) -> int:
    return count if count <= 4 else math.ceil(math.sqrt(count))


def _wrong_shape(shape: tuple[int, ...]) -> ValueError:
    advice = (
        "If its channels come first, as in PyTorch, write image(np.moveaxis(x, -3, -1)). For three "
        "greyscale images, write image(list(x))."
        if shape[-3:-2] == (3,)
        else "A flattened image needs its shape back, as in x.reshape(16, 16, 3)."
    )
    return ValueError(
        "image needs the shape (H, W), (H, W, 3) or (H, W, 4), with something in it, and got "
        f"{shape}. {advice}"
    )


def _check_size(count: int, height: int, width: int) -> None:
    if not 1 <= count <= MAX_IMAGES:
        raise ValueError(f"image draws from 1 to {MAX_IMAGES} images, and got {count:,}")
    if count * height * width > MAX_PIXELS or max(height, width) > MAX_SIDE:
        raise ValueError(
            f"image draws at most {MAX_PIXELS:,} pixels in all and {MAX_SIDE:,} along a side, and "
            f"got {count} of {height:,} × {width:,}. Slice it, as in x[::2, ::2]."
        )


def black_and_white(values: np.ndarray, are_bytes: bool, limits: Any) -> list[float]:
    """Colours are from 0 to 1, or whole numbers up to 255. Anything else is stretched to fit."""
    colours = values[..., :3]
    finite = colours[np.isfinite(colours)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    is_stretched = values.shape[-1] == 1 and low < high  # as matplotlib does
    if are_bytes:
        low, high = 0, 255
    elif not is_stretched and low >= 0 and high <= 1:
        low, high = 0, 1
    elif not is_stretched and low >= 0 and high <= 255 and not (finite % 1).any():
        low, high = 0, 255
    elif low == high:
        low, high = min(low, 0), max(high, 0)
    start, end = read.limits("image: limits", limits)
    return [low if start is None else start, high if end is None else end]
