"""Matrix products, in all the ways that NumPy spells them."""

import math
import string
from typing import Any

import numpy as np

from .indexing import move
from .refusal import refuse
from .variable import RULES, Rule, kept, plain, record, rule, summed_to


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
            (left, lambda g: (g.reshape(len(rows), -1) @ b.T).reshape(a.shape)),
            (right, lambda g: rows.T @ g.reshape(len(rows), -1)),
        )
    value = np.matmul(a, b, dtype=dtype)
    a2, b2 = a[None] if a.ndim == 1 else a, b[:, None] if b.ndim == 1 else b
    full = (*np.broadcast_shapes(a2.shape[:-2], b2.shape[:-2]), a2.shape[-2], b2.shape[-1])
    return record(
        value,
        (left, lambda g: summed_to(a2.shape, g.reshape(full) @ b2.mT).reshape(a.shape)),
        (right, lambda g: summed_to(b2.shape, a2.mT @ g.reshape(full)).reshape(b.shape)),
    )


@rule(np.tensordot, np.linalg.tensordot)
def _tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    a, b = _as_array(a), _as_array(b)
    pair = (range(-axes, 0), range(axes)) if isinstance(axes, int) else axes
    of_a, of_b = (np.ravel(each).astype(int).tolist() for each in pair)
    n = len(of_a)
    a, b = np.moveaxis(a, of_a, range(-n, 0)), np.moveaxis(b, of_b, range(n))
    if a.shape[a.ndim - n :] != b.shape[:n]:
        raise ValueError(f"the axes to sum over differ: {a.shape[a.ndim - n :]}, {b.shape[:n]}")
    size = math.prod(b.shape[:n])
    return (a.reshape(-1, size) @ b.reshape(size, -1)).reshape(a.shape[: a.ndim - n] + b.shape[n:])


@rule(np.dot)
def _dot(a: Any, b: Any) -> Any:
    if not np.ndim(a) or not np.ndim(b):
        return np.multiply(a, b)
    return np.matmul(a, b) if np.ndim(b) <= 2 else _tensordot(a, b, (-1, -2))


@rule(np.inner)
def _inner(a: Any, b: Any) -> Any:
    return _tensordot(a, b, (-1, -1)) if np.ndim(a) and np.ndim(b) else np.multiply(a, b)


@rule((np.vecdot, "__call__"), np.linalg.vecdot)
def _vecdot(a: Any, b: Any, *, axis: int = -1) -> Any:
    return (np.moveaxis(a, axis, -1) * np.moveaxis(b, axis, -1)).sum(-1)


RULES[np.vdot] = lambda a, b: np.ravel(a) @ np.ravel(b)
RULES[np.outer] = RULES[np.linalg.outer] = lambda a, b: np.ravel(a)[:, None] * np.ravel(b)
RULES[np.matvec, "__call__"] = lambda a, b: (a @ _as_array(b)[..., None])[..., 0]
RULES[np.vecmat, "__call__"] = lambda a, b: (_as_array(a)[..., None, :] @ b)[..., 0, :]


@rule(np.einsum)
def _einsum(*args: Any, **kwargs: Any) -> Any:
    if not isinstance(args[0], str):  # operand, [0, 1], operand, [1, 2], [0, 2]
        letters = string.ascii_uppercase + string.ascii_lowercase
        lists = args[1::2] + args[-1:] * (len(args) % 2)
        words = ["".join("..." if i is ... else letters[i] for i in each) for each in lists]
        count = len(args) // 2
        return _einsum("->".join([",".join(words[:count]), *words[count:]]), *args[: 2 * count : 2])
    operands = [_as_array(x) for x in args[1:]]
    value = np.einsum(args[0], *map(plain, operands), **kwargs)
    if len(operands) == 1 and np.may_share_memory(value, plain(operands[0])):
        return move(lambda x: np.einsum(args[0], x), operands)
    words, output = _spelled_out(args[0], [x.ndim for x in operands])
    for i, word in enumerate(words):
        if (distinct := "".join(dict.fromkeys(word))) != word:  # a diagonal
            operands[i], words[i] = np.einsum(f"{word}->{distinct}", operands[i]), distinct
    values = [kept(x) for x in operands]

    def pull(i: int) -> Rule:
        others = [output, *words[:i], *words[i + 1 :]]
        shared = "".join(letter for letter in words[i] if letter in "".join(others))
        summed_alone = [axis for axis, letter in enumerate(words[i]) if letter not in shared]

        def pulled(g: Any) -> Any:
            spec, shape = f"{','.join(others)}->{shared}", values[i].shape
            part = np.expand_dims(np.einsum(spec, g, *values[:i], *values[i + 1 :]), summed_alone)
            return np.broadcast_to(summed_to(tuple(map(min, shape, part.shape)), part), shape)

        return pulled

    return record(value, *((x, pull(i)) for i, x in enumerate(operands)))


def _spelled_out(spec: str, ranks: list[int]) -> tuple[list[str], str]:
    """A word for each operand and one for the output, with letters in place of "..."."""
    inputs, arrow, output = spec.replace(" ", "").partition("->")
    words = inputs.split(",")
    dots = [rank - len(word.replace("...", "")) for word, rank in zip(words, ranks, strict=True)]
    spare = "".join(letter for letter in string.ascii_letters if letter not in spec)[: max(dots)]
    if not arrow:
        output = "..." + "".join(sorted(c for c in inputs if c.isalpha() and inputs.count(c) == 1))
    full = [
        word.replace("...", spare[len(spare) - n :]) for word, n in zip(words, dots, strict=True)
    ]
    return full, output.replace("...", spare)


def _as_array(x: Any) -> Any:
    return x if hasattr(x, "shape") else np.asarray(x)
