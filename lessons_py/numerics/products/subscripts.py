"""Restate each of NumPy's products as einsum's subscripts.

    np.dot of shapes (2, 3, 4) and (4, 5)      ->  "ABC,CE->ABE"
    np.inner of shapes (2, 3, 4) and (5, 4)    ->  "ABC,DC->ABD"

Nothing here raises an error. A call that is wrong or unusual gives None, and is left to NumPy.
"""

import functools
import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np

Shape = tuple[int, ...]
Axes = tuple[int, ...]

LETTERS = ascii_uppercase + ascii_lowercase  # in the order of the numbers in einsum's list form
_WORD = r"[a-zA-Z ]*(?:\.\.\.[a-zA-Z ]*)?"


def of_dot(a: Shape, b: Shape) -> str | None:
    return _summing(a, b, (-1,), (-2 if len(b) > 1 else -1,))


def of_inner(a: Shape, b: Shape) -> str | None:
    return _summing(a, b, (-1,), (-1,))


def of_tensordot(a: Shape, b: Shape, axes: Any = 2) -> str | None:
    if type(axes) is int or _is_whole(axes):
        return _summing_ends(a, b, axes)
    if type(axes) is tuple and len(axes) == 2 and type(axes[0]) is type(axes[1]) is int:
        return _summing(a, b, axes[:1], axes[1:])
    pair = _listed(axes)
    if len(pair) != 2:
        return None
    of_a, of_b = _listed(pair[0]), _listed(pair[1])
    return _summing(a, b, of_a, of_b) if all(map(_is_whole, of_a + of_b)) else None


def of_einsum(args: Sequence[Any]) -> tuple[str, Sequence[Any]] | None:
    """The subscripts and the operands, also of the list form: a, [0, 1], b, [1, 2], [0, 2]."""
    if args and isinstance(args[0], str):
        return args[0], args[1:]
    count, words = len(args) // 2, []
    for axes in [*args[1::2], *args[2 * count :]]:
        if _is_whole(axes) or axes is ...:
            return None
        listed = _listed(axes)
        if not all(i is ... or (_is_whole(i) and 0 <= i < len(LETTERS)) for i in listed):
            return None
        words.append("".join("..." if i is ... else LETTERS[i] for i in listed))
    return "->".join([",".join(words[:count]), *words[count:]]), args[: 2 * count : 2]


def explicit_subscripts(subscripts: str, ranks: Sequence[int]) -> tuple[list[str], str]:
    """Of valid subscripts: a word for each operand and one for the output, with no "..." left."""
    inputs, arrow, output = subscripts.replace(" ", "").partition("->")
    words = inputs.split(",")
    dots = [rank - len(word.replace("...", "")) for word, rank in zip(words, ranks, strict=True)]
    spare = "".join([letter for letter in LETTERS if letter not in subscripts][: max(dots)])
    if not arrow:
        output = "..." + "".join(sorted(c for c in inputs if c.isalpha() and inputs.count(c) == 1))
    full = [
        word.replace("...", spare[len(spare) - n :]) for word, n in zip(words, dots, strict=True)
    ]
    return full, output.replace("...", spare)


@functools.lru_cache(256)
def parsed(subscripts: str, *ranks: int) -> tuple[list[str], str] | None:
    """`explicit_subscripts`, for subscripts that may not be valid."""
    well_formed = re.fullmatch(f"{_WORD}(,{_WORD})*(->{_WORD})?", subscripts)
    if not well_formed or subscripts.count(",") + 1 != len(ranks):
        return None
    words, output = explicit_subscripts(subscripts, ranks)
    letters = set("".join(words))
    valid = (
        tuple(map(len, words)) == ranks
        and len(set(output)) == len(output)
        and letters - set(subscripts) <= set(output) <= letters  # "..." cannot be summed over
    )
    return (words, output) if valid else None


def _is_whole(number: Any) -> bool:
    return type(number) is int or isinstance(number, np.integer)


def _listed(axes: Any) -> tuple[Any, ...]:
    is_list = type(axes) in (tuple, list, range) or (type(axes) is np.ndarray and axes.ndim)
    return tuple(axes) if is_list else (axes,)


@functools.lru_cache(256)
def _summing_ends(a: Shape, b: Shape, count: int) -> str | None:
    if not 0 <= count <= len(a):
        return None
    return _summing(a, b, tuple(range(-int(count), 0)), tuple(range(count)))


@functools.lru_cache(256)
def _summing(a: Shape, b: Shape, of_a: Axes, of_b: Axes) -> str | None:
    """The subscripts that sum over some axes of the shape `a`, each with its partner in `b`."""
    if len(of_a) != len(of_b) or len(a) + len(b) > len(LETTERS):
        return None
    left, right = LETTERS[: len(a)], list(LETTERS[len(a) : len(a) + len(b)])
    for i, j in zip(of_a, of_b, strict=True):
        if not (-len(a) <= i < len(a) and -len(b) <= j < len(b)) or a[i] != b[j]:
            return None
        if left[i] in right or right[j] in left:  # an axis is named twice
            return None
        right[j] = left[i]
    both = left + "".join(right)
    return f"{left},{''.join(right)}->{''.join(c for c in both if both.count(c) == 1)}"
