"""A matrix that stays in 8 bits, and stands in for a float32 array in the learner's code.

`x @ w`, however it is spelled, and `table[ids]` work on the int8 values. Anything else gets the
matrix as an ordinary array, which is slower and gives the same result. Under value_and_grad the
matrix is a constant, and the gradient passes through it to x.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from lessons_py.base.trees import map_leaves
from lessons_py.numerics import kernels
from lessons_py.numerics.gradients import tape
from lessons_py.numerics.products.plan import plan
from lessons_py.numerics.products.subscripts import of_dot, of_einsum, of_inner, of_tensordot
from lessons_py.transformer.aliases import Array

GROUP = 64  # weights that share a scale, as in web/kernel/int8.ts
ROWS_AT_ONCE = 2048
WEIGHTS_AT_ONCE = 2**17  # on the way back. As floats, these fit the processor's cache.
HAS_ROOM = sys.maxsize > 2**32  # a desktop has room for float32 copies, and WebAssembly has not


def dequantize(values: Array, scales: Array) -> Array:
    """From int8 values, and a scale for each group along the last axis, to float32."""
    groups = values.reshape(*scales.shape, values.shape[-1] // scales.shape[-1]).astype(np.float32)
    groups *= scales.astype(np.float32)[..., None]
    return groups.reshape(values.shape)


class Int8Rows:
    """Quantised rows: int8 values, (n, k), and a scale for each GROUP of them along a row."""

    dequantizations = 0  # how often any matrix has been turned back into floats, which is slow
    is_constant = True  # False if its values come from weights that may be in training

    def __init__(self, values: Array, scales: Array) -> None:
        if values.dtype != np.int8 or values.shape != (len(scales), GROUP * scales.shape[1]):
            raise ValueError(f"an int8 matrix needs one scale for each {GROUP} weights of a row")
        self.values = np.ascontiguousarray(values)
        self.scales = np.ascontiguousarray(scales, np.float32)
        self.shape = values.shape
        self.scales.flags.writeable = False
        self._floats: Array | None = None

    def take(self, rows: Any) -> Array:
        return dequantize(self.values[rows], self.scales[rows])

    def floats(self) -> Array:
        if self._floats is not None:
            return self._floats
        Int8Rows.dequantizations += not HAS_ROOM
        floats = self.take(slice(None))
        floats.flags.writeable = False
        self._floats = floats if HAS_ROOM else None
        return floats

    def dot(self, x: Array) -> Array:
        """The dot product of each row of x with each of these: (..., k) -> (..., n), in float32."""
        product = kernels.added.get("product_int8")
        if product and (result := product(x, self.values, self.scales)) is not None:
            return result
        if type(x) is not np.ndarray:  # a Variable
            return _recorded(self.dot(x.value), (x, self.weighted_sum))  # type: ignore[attr-defined]
        x = np.ascontiguousarray(x, np.float32)
        if product and (result := product(x, self.values, self.scales)) is not None:
            return result
        if HAS_ROOM:  # BLAS. Its result differs slightly from the kernel's, which rounds x too.
            return x @ self.floats().T
        starts = range(0, len(self.values), ROWS_AT_ONCE)
        parts = [x @ self.take(slice(start, start + ROWS_AT_ONCE)).T for start in starts]
        return np.concatenate(parts, axis=-1)

    def weighted_sum(self, shares: Array) -> Array:
        """shares @ these rows: (..., n) -> (..., k). It takes a gradient back through `dot`.

        The kernel cannot do this, since the sum runs across the groups that share a scale. So a
        few rows at a time become floats, and the whole matrix never does.
        """
        n, k = self.shape
        flat = np.asarray(shares, np.float32).reshape(-1, n)
        total, count = np.zeros((len(flat), k), np.float32), max(1, WEIGHTS_AT_ONCE // k)
        for start in range(0, n, count):
            rows = slice(start, start + count)
            total += flat[:, rows] @ (self.floats()[rows] if HAS_ROOM else self.take(rows))
        return total.reshape((*shares.shape[:-1], k))


class ConcatenatedRows(Int8Rows):
    """The rows of several matrices, one after another. They are not copied."""

    def __init__(self, parts: Sequence[Int8Rows]) -> None:
        self.parts = parts
        self.shape = (sum(part.shape[0] for part in parts), parts[0].shape[1])
        self.is_constant = all(part.is_constant for part in parts)

    def take(self, rows: Any) -> Array:
        return self.floats()[rows]

    def floats(self) -> Array:
        floats = np.concatenate([part.floats() for part in self.parts])
        if type(floats) is np.ndarray:
            floats.flags.writeable = False
        return floats

    def dot(self, x: Array) -> Array:
        return np.concatenate([part.dot(x) for part in self.parts], axis=-1)


class Int8Matrix(NDArrayOperatorsMixin):
    """Some Int8Rows, or their transpose. A weight that is used as `x @ w` is a transpose."""

    ndim = 2
    dtype = np.dtype(np.float32)  # of the values that it stands for
    takes_dot_method = True  # in the page, x.dot(w) comes here as np.dot(x, w)

    def __init__(self, rows: Int8Rows, is_transposed: bool) -> None:
        self.rows, self.is_transposed = rows, is_transposed
        self.shape = rows.shape[::-1] if is_transposed else rows.shape
        self.size = rows.shape[0] * rows.shape[1]

    @classmethod
    def of(cls, values: Array, scales: Array) -> "Int8Matrix":
        return cls(Int8Rows(values, scales), is_transposed=False)

    @property
    def T(self) -> "Int8Matrix":
        return Int8Matrix(self.rows, not self.is_transposed)

    def __len__(self) -> int:
        return self.shape[0]

    def floats(self) -> Array:
        """Its values. Unlike np.array(it), this keeps any gradient that they carry."""
        floats = self.rows.floats()
        if tape.active and type(floats) is np.ndarray:
            floats = _recorded(floats)  # so that a copy of it can take `+=` of a tracked array
        return floats.T if self.is_transposed else floats

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.floats(), dtype, copy=copy or None)

    def __getitem__(self, index: Any) -> Any:
        rows, *rest = index if isinstance(index, tuple) and index else (index,)
        if self.is_transposed or len(rest) > 1 or not all(map(_is_everything, rest)):
            return self.floats()[index]
        return self.rows.take(rows)  # table[ids], or table[ids, :]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(np.ndarray, name):
            raise AttributeError(f"a matrix has no attribute {name!r}")
        return getattr(self.floats(), name)

    def dot(self, other: Any, out: Any = None) -> Any:
        return np.dot(self, other) if out is None else np.dot(self, other, out)

    def transpose(self, *axes: Any) -> "Int8Matrix":
        return self if _MARKER.transpose(*axes).shape == _MARKER.shape else self.T

    def swapaxes(self, first: int, second: int) -> "Int8Matrix":
        return self if _MARKER.swapaxes(first, second).shape == _MARKER.shape else self.T

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc is np.matmul and not options:
            left, right = inputs
            if self.is_transposed and left.__class__ is np.ndarray:  # _is_array, without a call
                return self.rows.dot(left)
            if not self.is_transposed and _is_array(right) and right.ndim <= 2:
                return self.rows.dot(right.T).T  # table @ x.T
        if any(isinstance(out, Int8Matrix) for out in options.get("out", ())):
            raise ValueError("the model's weights are read-only. Change a copy, np.array(w).")
        return getattr(ufunc, method)(*map_leaves(_as_floats, inputs), **options)

    def __array_function__(self, function: Any, _types: Any, args: Any, options: Any) -> Any:
        if function in (np.shape, np.ndim):
            return getattr(self, function.__name__)
        if function in (np.transpose, np.swapaxes) and not options:
            return getattr(self, function.__name__)(*args[1:])
        if function is np.take and (args[2:], options) in [((0,), {}), ((), {"axis": 0})]:
            return self[np.asarray(args[1])]
        quick = _IN_8_BITS.get(function)
        if quick and (result := quick(*args, **options)) is not None:
            return result
        return function(*map_leaves(_as_floats, args), **map_leaves(_as_floats, options))

    def __repr__(self) -> str:
        return f"<matrix of shape {self.shape}, kept in 8 bits. np.array(it) gives its values.>"


tape.matrix_types.add(Int8Matrix)
_MARKER = np.empty((1, 2))  # its shape shows whether some way of ordering the axes swaps them


def make_known_to_einops(backends: Any) -> None:
    """einops refuses a type that it does not know. `backends` is its module of that name."""
    backends._type2backend[Int8Matrix] = backends.NumpyBackend()


def _recorded(value: Array, *operands: Any) -> Array:
    from lessons_py.numerics.gradients.variable import record  # only training needs it

    return record(value, *operands)


def _is_array(x: Any) -> bool:
    """A plain array, or a Variable that holds one, since that gives its array's class as its own."""
    return x.__class__ is np.ndarray


def _is_everything(index: Any) -> bool:
    return index is ... or (isinstance(index, slice) and index == slice(None))


def _as_floats(value: Any) -> Any:
    return value.floats() if isinstance(value, Int8Matrix) else value


def _product(subscripts: str | None, operands: Sequence[Any], out: Any = None) -> Any:
    if subscripts is None or out is not None:
        return None
    if not all(_is_array(x) or type(x) is Int8Matrix for x in operands):
        return None
    product = plan(subscripts, *[x.shape for x in operands])
    return product(*operands) if product else None


def _shape(x: Any) -> tuple[int, ...]:
    return getattr(x, "shape", ())


def _einsum(*args: Any, optimize: Any = False, **options: Any) -> Any:
    einsum = of_einsum(args)
    return _product(*einsum) if einsum and not options else None


def _side_by_side(parts: Any, axis: Any = 0, *more: Any, **options: Any) -> Int8Matrix | None:
    """np.concatenate([w_gate, w_up], axis=1), which joins the rows that are stored."""
    if more or options or not all(type(w) is Int8Matrix for w in parts):
        return None
    is_transposed = parts[0].is_transposed
    alike = len({(w.is_transposed, w.rows.shape[1]) for w in parts}) == 1
    if not alike or axis not in ((1, -1) if is_transposed else (0, -2)):
        return None
    return Int8Matrix(ConcatenatedRows([w.rows for w in parts]), is_transposed)


# Each takes the arguments of NumPy's function, and returns None if it needs the floats.
_IN_8_BITS: dict[Any, Callable[..., Any]] = {
    np.dot: lambda a, b, out=None: _product(of_dot(_shape(a), _shape(b)), (a, b), out),
    np.inner: lambda a, b: _product(of_inner(_shape(a), _shape(b)), (a, b)),
    np.tensordot: lambda a, b, axes=2: _product(of_tensordot(_shape(a), _shape(b), axes), (a, b)),
    np.einsum: _einsum,
    np.concatenate: _side_by_side,
    np.hstack: lambda tup, **options: _side_by_side(tup, 1, **options),
}
