"""Quicker rules for the usual calls of concatenate, stack and split, whose gradients are slices.

Any other call is left to the general rule in indexing.py.
"""

import operator
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from .indexing import gather_rule
from .variable import Variable, plain, record, rule


def _along(axis: int, ndim: int, part: int | slice) -> tuple[Any, ...]:
    return (*[slice(None)] * (axis % ndim), part)


def _are_arrays(arrays: Any) -> bool:
    return type(arrays) in (list, tuple) and all(type(plain(x)) is np.ndarray for x in arrays)


def _joined(value: Any, arrays: Any, axis: int, parts: Any) -> Any:
    vjps = [operator.itemgetter(_along(axis, value.ndim, part)) for part in parts]
    return record(value, *zip(arrays, vjps, strict=True))


@rule(np.concatenate)
def _concatenate(arrays: Any, axis: Any = 0, *more: Any, **options: Any) -> Any:
    if more or options or type(axis) is not int or not _are_arrays(arrays):
        return gather_rule(np.concatenate)(arrays, axis, *more, **options)
    value = np.concatenate([plain(x) for x in arrays], axis)
    ends = accumulate((x.shape[axis] for x in arrays), initial=0)
    return _joined(value, arrays, axis, [slice(*span) for span in pairwise(ends)])


@rule(np.stack)
def _stack(arrays: Any, axis: Any = 0, *more: Any, **options: Any) -> Any:
    if more or options or type(axis) is not int or not _are_arrays(arrays):
        return gather_rule(np.stack)(arrays, axis, *more, **options)
    return _joined(np.stack([plain(x) for x in arrays], axis), arrays, axis, range(len(arrays)))


@rule(np.split)
def _split(ary: Any, indices_or_sections: Any, axis: Any = 0) -> Any:
    if type(ary) is not Variable or not type(indices_or_sections) is type(axis) is int:
        return gather_rule(np.split)(ary, indices_or_sections, axis)
    sizes = [part.shape[axis] for part in np.split(plain(ary), indices_or_sections, axis)]
    spans = pairwise(accumulate(sizes, initial=0))
    return [ary[_along(axis, ary.ndim, slice(*span))] for span in spans]
