"""An array that records what is done with it, and hands each NumPy call to a rule."""

import functools
import inspect
import math
import operator
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lessons_py.base.trees import leaf_values, map_leaves

from . import tape
from .aliases import alias_of
from .draws import as_probabilities, is_drawing
from .errors import OR_STOP, current_operation, refuse, refuse_conversion
from .tape import Node, Vjp

Rule = Callable[..., Any]

RULES: dict[Any, Rule] = {np.shape: lambda a: a.shape, np.ndim: lambda a: a.ndim}
BASIC_STEPS = "Build it from arithmetic, indexing, np.where, np.exp, sum and the like."
LONGEST_PRODUCT = 4096  # terms; for more, np.sum's way of adding by halves is more exact
# x.sum(...) is np.sum(x, ...), and so on.
METHODS = {
    *("all", "any", "argmax", "argmin", "argpartition", "argsort", "clip", "cumprod", "cumsum"),
    *("diagonal", "dot", "max", "mean", "min", "nonzero", "prod", "put", "ravel", "repeat"),
    *("round", "searchsorted", "squeeze", "std", "sum", "swapaxes", "take", "trace", "var"),
}


class Variable(np.lib.mixins.NDArrayOperatorsMixin):
    """One that depends on the weights is *tracked*, and has a node on the tape.

    The backward pass needs a tracked value as it was, so a write gives the Variable a new value
    and a new node. A view, such as `row = x[0]`, keeps its parent and the indexing that made it,
    and repeats that indexing after a write to the parent.

    One that is not tracked is a constant, such as the result of np.zeros. It changes in place like
    any array, until something tracked is written into it.
    """

    __slots__ = ("_node", "_seen", "_value", "_writes", "look", "parent")

    def __init__(self, value: Any, node: Node | None = None) -> None:
        self._value, self._node, self._writes = value, node, 0
        self.parent: Variable | None = None

    def become(self, other: "Variable") -> None:
        self._value, self._node = other._value, other._node
        self._writes += 1

    def view_of(self, parent: "Variable", look: Rule) -> None:
        self.parent, self.look, self._seen = parent, look, parent._writes

    def _refreshed(self) -> "Variable":
        if self.parent is not None and self.parent._refreshed()._writes != self._seen:
            self.become(self.look(self.parent))
            self._seen = self.parent._writes
        return self

    value = property(lambda self: self._refreshed()._value)
    node = property(lambda self: self._refreshed()._node)
    T = property(np.transpose)
    mT = property(np.matrix_transpose)
    real = property(lambda self: self)
    # Code that asks isinstance(x, np.ndarray) must take the branch that it takes without us.
    __class__ = property(lambda self: type(self._value))

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and hasattr(np.ndarray, name):
            if not is_tracked(self) and name != "base":  # an alias has a base of its own
                return getattr(alias_of(self.value), name)
            refuse(f"an array's .{name}", "Use indexing, reshape or astype.")
        advice = ". Write stop_gradient(x) for x.detach()." if name == "detach" else ""
        raise AttributeError(f"'numpy.ndarray' object has no attribute {name!r}{advice}")

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **kwargs: Any) -> Any:
        if not tape.matrix_types.isdisjoint(map(type, args)):
            return NotImplemented
        return RULES[np.ufunc](ufunc, method, *args, **kwargs)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if not tape.matrix_types.isdisjoint(types):
            return NotImplemented
        name, kwargs = f"np.{function.__name__}", dict(kwargs)
        out = kwargs.pop("out", None)
        if function in RULES:
            result = call_rule(name, function, RULES[function], args, kwargs)
        else:
            result = without_rule(name, function, args, kwargs)
        if out is None:
            return result
        RULES[np.copyto](out, result)
        return out

    def __getitem__(self, index: Any) -> Any:
        return RULES[operator.getitem](self, index)

    def __setitem__(self, index: Any, new: Any) -> None:
        if is_tracked(self) or any_tracked(new):
            RULES[operator.setitem](self, index, new)
        else:
            self.value[index] = plain(new)

    def __len__(self) -> int:
        # NumPy shuffles anything but its own arrays by swapping views, which repeats rows.
        caller = sys._getframe(1)
        if "shuffle" in caller.f_code.co_names and current_operation(caller)[1] == "shuffle":
            refuse("shuffle", "Write `a = a[rng.permutation(len(a))]`.")
        return len(self._value)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def reshape(self, *shape: Any, **kwargs: Any) -> Any:
        return np.reshape(self, shape[0] if len(shape) == 1 else shape, **kwargs)

    def transpose(self, *axes: Any) -> Any:
        return np.transpose(self, axes[0] if len(axes) == 1 else axes or None)

    def astype(self, dtype: Any, *args: Any, **kwargs: Any) -> Any:
        value = self.value.astype(dtype, *args, **kwargs)
        unchanged = value is self._value and isinstance(value, np.ndarray)
        return self if unchanged else record(value, (self, lambda g: g))

    def copy(self, order: str = "C") -> Any:
        return record(self.value.copy(order), (self, lambda g: g))

    def __copy__(self, _memo: Any = None) -> Any:
        return self.copy("K")

    __deepcopy__ = __copy__

    def flatten(self, order: str = "C") -> Any:
        return self.ravel(order).copy()

    def fill(self, value: Any) -> None:
        self[...] = value

    def sort(self, *args: Any, **kwargs: Any) -> None:
        self[...] = np.sort(self, *args, **kwargs)

    def item(self) -> Any:
        return self.reshape(())[()]

    def tolist(self) -> Any:
        return [row.tolist() for row in self] if self.ndim else self.item()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        caller = sys._getframe(1)
        if is_drawing(caller, dtype):
            return as_probabilities(self.value, caller)
        if not is_tracked(self):
            return np.array(alias_of(self.value), dtype, copy=copy)
        # An assertion gives no numbers back, so no gradient is lost in it.
        if not caller.f_globals.get("__name__", "").startswith("numpy.testing."):
            refuse_conversion(caller, to_number=False)
        return np.array(self.value, dtype)

    def __float__(self) -> float:
        if is_tracked(self) and not is_drawing(sys._getframe(1), np.float64):
            refuse_conversion(sys._getframe(1), to_number=True)
        return float(self.value)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """A loss that f has appended to a list is pickled as the plain number."""
        if is_tracked(self):
            refuse("pickle", "Use copy.deepcopy.")
        return self.value.__reduce_ex__(protocol)


def _method(name: str) -> Rule:
    return lambda *args, **kwargs: getattr(np, name)(*args, **kwargs)


def _of_the_value(builtin: Rule) -> Rule:
    return lambda self, *args: builtin(self.value, *args)


for _builtin in (int, bool, round, format, str, repr):  # no gradient passes through these
    setattr(Variable, f"__{_builtin.__name__}__", _of_the_value(_builtin))
for _name in METHODS:
    setattr(Variable, _name, _method(_name))
for _name in ("shape", "ndim", "dtype", "size", "itemsize", "nbytes", "flags", "strides"):
    setattr(Variable, _name, property(operator.attrgetter(f"_value.{_name}")))


def rule(*functions: Any) -> Callable[[Rule], Rule]:
    def add(implementation: Rule) -> Rule:
        RULES.update(dict.fromkeys(functions, implementation))
        return implementation

    return add


def is_tracked(x: Any) -> bool:
    """A Variable that outlives its call of value_and_grad is a constant from then on."""
    if type(x) is not Variable:
        return False
    node = x._node if x.parent is None else x.node  # a property is slow, and only a view needs it
    return node is not None and node.links is not None


def any_tracked(x: Any) -> bool:
    """In nested lists, tuples and dicts too."""
    if issubclass(type(x), (list, tuple, dict)):  # isinstance is slow on a Variable
        return any(map(any_tracked, x.values() if isinstance(x, dict) else x))
    return is_tracked(x)


def as_tracked(constant: Any) -> Any:
    """While a tape records, treat this array as if it depended on the weights."""
    return Variable(constant, Node([])) if tape.active else constant


def plain(x: Any) -> Any:
    if type(x) is not Variable:
        return x
    return x._value if x.parent is None else x.value


def kept(x: Any) -> Any:
    """A value that the backward pass can rely on: a copy, if the caller could write into it."""
    if is_tracked(x):
        return x._value
    x = plain(x)
    return np.array(x) if isinstance(x, (np.ndarray, list, tuple)) else x


def record(value: Any, *operands: tuple[Any, Vjp]) -> Any:
    """A step's result. Each operand comes with its vector-Jacobian product."""
    links = [(x._node, x._value.dtype, vjp) for x, vjp in operands if is_tracked(x)]
    kind = value.dtype.kind
    if links and kind == "f":
        return Variable(value, Node(links))
    if links and kind not in "biu":
        refuse(f"an array of {value.dtype}", "Keep to real numbers.")
    may_be_written_to = kind == "f" and tape.active and isinstance(value, np.ndarray)
    return Variable(value) if may_be_written_to else value


def call_rule(name: str, function: Rule, implementation: Rule, args: Any, kwargs: Any) -> Any:
    try:
        return implementation(*args, **kwargs)
    except TypeError:
        try:
            inspect.signature(implementation).bind(*args, **kwargs)
        except TypeError as mismatch:
            if not any_tracked([args, kwargs]):
                return without_rule(name, function, args, kwargs)
            refuse(f"{name} called this way ({mismatch})", "Leave out its rarer arguments.")
        raise


def without_rule(name: str, function: Rule, args: Any, kwargs: Any) -> Any:
    """A call that needs no rule: nothing in it is tracked, or its result has no floats."""

    def as_ordinary(x: Any) -> Any:
        if type(x) is not Variable:
            return x
        alias = alias_of(x.value)
        if is_tracked(x) and alias.flags.writeable:
            alias.flags.writeable = False
        return alias

    result = function(*map_leaves(as_ordinary, args), **map_leaves(as_ordinary, kwargs))
    if any_tracked([args, kwargs]) and any(_may_hold_floats(x) for x in leaf_values(result)):
        refuse(name, f"{BASIC_STEPS} {OR_STOP}")
    return result


def _may_hold_floats(x: Any) -> bool:
    """None counts, since a function that returns it has written somewhere."""
    return not isinstance(x, np.dtype | type) and np.asarray(x).dtype.kind in "fcO"


def unbroadcast(shape: tuple[int, ...], g: Any) -> Any:
    """Sum a gradient over the axes along which its array was broadcast."""
    if g.shape == shape:
        return g
    return _summing(shape, g.shape, g.dtype)(g).reshape(shape)


@functools.lru_cache(maxsize=256)
def _summing(small: tuple[int, ...], large: tuple[int, ...], dtype: np.dtype) -> Rule:
    """A sum of many short rows is several times quicker as a product with ones."""
    small = ((1,) * len(large) + small)[len(small) :]
    axes = tuple(axis for axis, size in enumerate(small) if size == 1 and large[axis] != 1)
    terms, results = math.prod(large[axis] for axis in axes), math.prod(small)
    if axes and 1 < terms <= LONGEST_PRODUCT and results > 1 and dtype.char in "fd":
        ones = np.ones(terms, dtype)
        if math.prod(small[axes[0] :]) == 1:
            return lambda g: g.reshape(results, terms) @ ones
        if math.prod(small[axes[0] : axes[-1]]) == 1:
            before = math.prod(small[: axes[0]])
            return lambda g: ones @ g.reshape(before, terms, results // before)
    return lambda g: np.add.reduce(g, axes)
