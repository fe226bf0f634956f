"""Matrix products, by any of NumPy's functions for them."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from lessons_py.numerics.products.plan import plan
from lessons_py.numerics.products.subscripts import (
    Shape,
    explicit_subscripts,
    of_einsum,
    of_tensordot,
)

from .chain_rule import chained
from .errors import refuse
from .indexing import move
from .lists import stacked
from .variable import RULES, Rule, kept, plain, record, rule, unbroadcast

Axes = dict[str, int]  # an array's letters in an einsum, each with its size

_times = functools.partial(chained, np.matmul)


@rule((np.matmul, "__call__"), np.linalg.matmul)
def _matmul(left: Any, right: Any, *, dtype: Any = None, axes: Any = None) -> Any:
    if axes is not None:
        refuse("np.matmul with axes=", "Move the axes with np.moveaxis first.")
    a, b = kept(left), kept(right)
    if np.ndim(a) > 2 and np.ndim(b) == 2 and a.shape[-1] == len(b) and a.size and b.size:
        # Activations times weights is one large product, and so is each gradient.
        rows = a.reshape(-1, len(b))
        return record(
            np.matmul(rows, b, dtype=dtype).reshape(*a.shape[:-1], -1),
            (left, lambda g: _times(g.reshape(len(rows), -1), b.T).reshape(a.shape)),
            (right, lambda g: _times(rows.T, g.reshape(len(rows), -1))),
        )
    value = np.matmul(a, b, dtype=dtype)
    a2, b2 = a[None] if a.ndim == 1 else a, b[:, None] if b.ndim == 1 else b
    full = (*np.broadcast_shapes(a2.shape[:-2], b2.shape[:-2]), a2.shape[-2], b2.shape[-1])
    return record(
        value,
        (left, lambda g: unbroadcast(a2.shape, _times(g.reshape(full), b2.mT)).reshape(a.shape)),
        (right, lambda g: unbroadcast(b2.shape, _times(a2.mT, g.reshape(full))).reshape(b.shape)),
    )


@rule(np.dot)
def _dot(a: Any, b: Any) -> Any:
    left, right = _as_array(a), _as_array(b)
    if not left.ndim or not right.ndim:
        return np.multiply(a, b)
    return _matmul(left, right) if right.ndim <= 2 else _tensordot(left, right, (-1, -2))


@rule(np.inner)
def _inner(a: Any, b: Any) -> Any:
    left, right = _as_array(a), _as_array(b)
    if not left.ndim or not right.ndim:
        return np.multiply(a, b)
    return _tensordot(left, right, (-1, -1))


@rule(np.tensordot, np.linalg.tensordot)
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = _as_array(a), _as_array(b)
    value = np.tensordot(plain(a), plain(b), axes)
    return _recorded(value, of_tensordot(a.shape, b.shape, axes), (a, b))


@rule((np.vecdot, "__call__"), np.linalg.vecdot)
def _vecdot(a: Any, b: Any, *, axis: int = -1) -> Any:
    return (np.moveaxis(a, axis, -1) * np.moveaxis(b, axis, -1)).sum(-1)


RULES[np.vdot] = lambda a, b: np.ravel(a) @ np.ravel(b)
RULES[np.outer] = RULES[np.linalg.outer] = lambda a, b: np.ravel(a)[:, None] * np.ravel(b)
RULES[np.matvec, "__call__"] = lambda a, b: (a @ _as_array(b)[..., None])[..., 0]
RULES[np.vecmat, "__call__"] = lambda a, b: (_as_array(a)[..., None, :] @ b)[..., 0, :]


@rule(np.einsum)
def _einsum(*args: Any, **kwargs: Any) -> Any:
    if not (einsum := of_einsum(args)):
        return _recorded(np.einsum(*map(plain, args), **kwargs), None, ())
    subscripts, operands = einsum[0], [_as_array(x) for x in einsum[1]]
    value = np.einsum(subscripts, *map(plain, operands), **kwargs)
    if len(operands) == 1 and np.may_share_memory(value, plain(operands[0])):
        return move(lambda x: np.einsum(subscripts, x), operands)
    return _recorded(value, subscripts, operands)


def _recorded(value: Any, subscripts: str | None, operands: Sequence[Any]) -> Any:
    """Record `value` as the einsum of the operands."""
    if subscripts is None:
        refuse("a product whose axes are given this way", "Give them as lists of whole numbers.")
    backward = _einsum_vjps(subscripts, value.shape, *[x.shape for x in operands])
    operands = [
        np.einsum(diagonal, x) if diagonal else x
        for x, (diagonal, _) in zip(operands, backward, strict=True)
    ]
    values = [kept(x) for x in operands]
    vjps = [
        functools.partial(back, values[:i] + values[i + 1 :])
        for i, (_, back) in enumerate(backward)
    ]
    return record(value, *zip(operands, vjps, strict=True))


@functools.lru_cache(256)
def _einsum_vjps(subscripts: str, result: Shape, *shapes: Shape) -> list[tuple[str | None, Rule]]:
    """For each operand: the einsum that takes its diagonal, if it has one, and its `_einsum_vjp`."""
    words, output = explicit_subscripts(subscripts, list(map(len, shapes)))
    axes = [dict(zip(*each, strict=True)) for each in zip(words, shapes, strict=True)]
    of_result = dict(zip(output, result, strict=True))
    return [
        (
            f"{word}->{''.join(own)}" if len(own) < len(word) else None,
            _einsum_vjp(own, [of_result, *axes[:i], *axes[i + 1 :]]),
        )
        for i, (word, own) in enumerate(zip(words, axes, strict=True))
    ]


def _einsum_vjp(own: Axes, others: list[Axes]) -> Rule:
    """An operand's gradient is the einsum of the result's gradient and the other operands.

    That sums over the axes along which it was broadcast, and lacks those that only it has.
    """
    shared = [c for c, n in own.items() if n != 1 and any(each.get(c) == n for each in others)]
    subscripts = f"{','.join(map(''.join, others))}->{''.join(shared)}"
    steps = plan(subscripts, *[tuple(each.values()) for each in others])
    product = steps or functools.partial(np.einsum, subscripts)
    shape, found = tuple(own.values()), tuple(n if c in shared else 1 for c, n in own.items())

    def back(values: list[Any], g: Any) -> Any:
        part = chained(product, g, *values).reshape(found)
        return part if found == shape else np.broadcast_to(part, shape)

    return back


def _as_array(x: Any) -> Any:
    x = stacked(x)
    return x if hasattr(x, "shape") else np.asarray(x)
