"""Compute an einsum with `@`.

In "bhtd,bhsd->bhts", `d` is summed over, `t` and `s` are the rows and the columns of the result, and
`b` and `h` are batch axes. Each operand is transposed into that order and reshaped, so that several
summed axes become one, and so do several axes of rows or of columns.

A plan depends only on the subscripts and the shapes. It uses only transpose, reshape, `@` and `*`,
so its operands may be anything that has those. Plans are cached: einsum's optimize=True also uses
`@`, but plans at every call, which takes as long as eight small products.
"""

import functools
import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import prod
from typing import Any

from lessons_py.numerics.products.subscripts import Axes, Shape, parsed

Plan = Callable[..., Any]  # from the operands to their product
Sizes = Mapping[str, int]  # of each letter. A "1" in a word is an axis of size 1, which is ignored.

ROOM = 2**22  # numbers that a partial product may have, if the operands and the result have fewer
MOST_OPERANDS = 8


@functools.lru_cache(256)
def plan(subscripts: str, *shapes: Shape) -> Plan | None:
    """None if NumPy would raise an error, or if `@` has nothing to offer.

    That is so with an empty operand, a diagonal, a sum along an axis that only one operand has, and
    where no operand is a matrix, as in "td,d->td" and "td,td->t".
    """
    explicit = 2 <= len(shapes) <= MOST_OPERANDS and parsed(subscripts, *map(len, shapes))
    if not explicit or any(len(set(word)) < len(word) for word in explicit[0]):
        return None
    sizes, words = {"1": 1}, []
    for word, shape in zip(explicit[0], shapes, strict=True):
        words.append("".join(["1" if n == 1 else c for c, n in zip(word, shape, strict=True)]))
        for c, n in zip(words[-1], shape, strict=True):
            if not n or sizes.setdefault(c, n) != n:
                return None
    output = "".join([c if c in sizes else "1" for c in explicit[1]])
    everything = "".join(words) + output
    if any(everything.count(c) == 1 for c in sizes if c != "1"):
        return None
    if len(words) > 2:
        return _chain(words, output, sizes)
    left, right = words
    return _product(left, right, output, sizes) if _has_a_matrix(left, right, output) else None


def _has_a_matrix(left: str, right: str, output: str) -> bool:
    """Whether something is summed, and not just over pairs of vectors."""
    of_left, of_right = set(left) - {"1"}, set(right) - {"1"}
    return bool(of_left & of_right - set(output)) and of_left != of_right


def _product(left: str, right: str, output: str, sizes: Sizes) -> Plan:
    kept = output.replace("1", "")
    summed = [c for c in right if c in left and c not in output + "1"]
    swaps = kept[-1:] not in right  # b.T @ a.T has the result's last axis in its rows
    if swaps:
        left, right = right, left
    batch = [c for c in kept if c in left and c in right]
    rows = [c for c in left if c in kept and c not in batch]
    columns = [c for c in right if c in kept and c not in batch]
    # Without a batch, `@` takes a vector as it is.
    row_axis = [rows] if rows or batch or len(left) > 1 else []
    column_axis = [columns] if columns or batch or len(right) > 1 else []
    left_order, left_shape = _arranging(left, [*batch, *row_axis, summed], sizes)
    right_order, right_shape = _arranging(right, [*batch, summed, *column_axis], sizes)

    made = "".join(batch + rows + columns)
    shape: Shape | None = tuple([sizes[c] for c in output])
    order = None
    if made != kept:
        shape = tuple([sizes[c] for c in made.ljust(len(output), "1")])
        ones = iter(range(len(made), len(output)))
        order = tuple([next(ones) if c == "1" else made.index(c) for c in output])
    if shape == _shape([*batch, *row_axis, *column_axis], sizes):
        shape = None
    if not swaps and left_order is left_shape is right_order is right_shape is shape is order:
        return operator.matmul

    def product(a: Any, b: Any) -> Any:
        if swaps:
            a, b = b, a
        if left_order:
            a = a.transpose(left_order)
        if left_shape:
            a = a.reshape(left_shape)
        if right_order:
            b = b.transpose(right_order)
        if right_shape:
            b = b.reshape(right_shape)
        result = a @ b if shape is None else (a @ b).reshape(shape)
        return result.transpose(order) if order else result

    return product if output else lambda a, b: product(a, b)[()]  # a number, as from np.einsum


def _elementwise(left: str, right: str, output: str, sizes: Sizes) -> Plan:
    def spread(x: Any, order: Axes | None, shape: Shape | None) -> Any:
        x = x.transpose(order) if order else x
        return x if shape is None else x.reshape(shape)

    groups = [c.replace("1", "") for c in output]
    of_left, of_right = _arranging(left, groups, sizes), _arranging(right, groups, sizes)
    return lambda a, b: spread(a, *of_left) * spread(b, *of_right)


def _chain(words: list[str], output: str, sizes: Sizes) -> Plan | None:
    """For more operands. Each step takes out the cheapest two, and puts their product at the end."""

    def size(letters: str) -> int:
        return prod(sizes[c] for c in set(letters))

    steps, room, has_a_matrix = [], max(ROOM, *map(size, [*words, output])), False
    while words[1:]:
        pairs = combinations(range(len(words)), 2)
        _, i, j = min((size(words[i] + words[j]), i, j) for i, j in pairs)
        right, left = words.pop(j), words.pop(i)
        letters, needed = dict.fromkeys((left + right).replace("1", "")), "".join(words) + output
        made = "".join(c for c in letters if c in needed) if words else output
        if size(made) > room:
            return None
        has_a_matrix = has_a_matrix or _has_a_matrix(left, right, made)
        step = _elementwise if set(letters) <= set(made) else _product
        steps.append((i, j, step(left, right, made, sizes)))
        words.append(made)

    def product(*operands: Any) -> Any:
        waiting = list(operands)
        for i, j, step in steps:
            b, a = waiting.pop(j), waiting.pop(i)
            waiting.append(step(a, b))
        return waiting[0]

    return product if has_a_matrix else None


def _arranging(
    word: str, groups: Sequence[Sequence[str]], sizes: Sizes
) -> tuple[Axes | None, Shape | None]:
    """The transpose and the reshape that give one axis for each group of letters, where needed."""
    groups = [[c for c in group if c in word] for group in groups]
    axes = [word.index(c) for group in groups for c in group]
    order, shape = None, _shape(groups, sizes)
    if axes != sorted(axes):
        order = (*axes, *[axis for axis, c in enumerate(word) if c == "1"])
        word = "".join([word[axis] for axis in order])
    return order, None if shape == tuple([sizes[c] for c in word]) else shape


def _shape(groups: Sequence[Sequence[str]], sizes: Sizes) -> Shape:
    return tuple([prod([sizes[c] for c in group]) for group in groups])
