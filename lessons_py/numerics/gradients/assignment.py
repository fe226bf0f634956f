"""Writing into arrays: x[i] = v, `+=`, out= and their kin, and making arrays to write into."""

import operator
from typing import Any

import numpy as np

from .aliases import refuse_if_aliased
from .indexing import frozen, gather_rule, move
from .variable import RULES, Rule, Variable, any_tracked, plain, record, rule, unbroadcast


@rule(np.copyto)
def write(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    """Give the whole of dst new values. Through a view, that writes to its parent."""
    if type(dst) is not Variable:
        np.copyto(dst, np.asarray(src), casting, where)  # refuses a src that is tracked
        return
    if not any_tracked([dst, src]):
        np.copyto(dst.value, plain(src), casting, where)
        return
    if where is not True:
        src = np.where(where, src, dst)
    if not dst.flags.writeable:
        raise ValueError("assignment destination is read-only")
    if dst.parent is None:
        refuse_if_aliased(dst.value)
        # The same layout in memory, because that decides whether a later reshape is a view.
        value, shape = np.empty_like(dst.value), np.shape(src)
        value[...] = plain(src)
        dst.become(record(value, (src, lambda g: unbroadcast(shape, g))))
        return
    places = dst.look(np.arange(dst.parent.size).reshape(dst.parent.shape))

    def place(whole: Any, part: Any) -> Any:
        flat = whole.flatten()
        flat[places] = part
        return flat.reshape(whole.shape)

    write(dst.parent, move(place, [dst.parent, src]))


def _writer(function: Rule, source: int, names: tuple[str, ...]) -> Rule:
    """The rule for a function that puts its argument at `source` into its first argument."""

    def on_a_copy(target: Any, *args: Any, **kwargs: Any) -> Any:
        target = np.array(target)
        function(target, *args, **kwargs)
        return target

    def written(*args: Any, **kwargs: Any) -> None:
        args += tuple(kwargs.pop(name) for name in names[len(args) :])
        write(args[0], gather_rule(on_a_copy, (0, source))(*args, **kwargs))

    return written


for _function, _names in {
    operator.setitem: ("a", "index", "value"),
    np.put: ("a", "ind", "v"),
    np.putmask: ("a", "mask", "values"),
    np.place: ("arr", "mask", "vals"),
    np.put_along_axis: ("arr", "indices", "values"),
    np.fill_diagonal: ("a", "val"),
}.items():
    RULES[_function] = _writer(_function, len(_names) - 1, _names)  # type: ignore[arg-type]


@rule((np.add, "at"))
def _add_at(a: Any, indices: Any, b: Any) -> None:
    index, shape, value = frozen(indices), np.shape(b), np.array(plain(a))
    np.add.at(value, index, plain(b))
    write(a, record(value, (a, lambda g: g), (b, lambda g: unbroadcast(shape, g[index]))))


def _blank(make: Rule) -> Rule:
    return lambda a, *args, **kwargs: record(make(plain(a), *args, **kwargs))


for _make in (np.zeros_like, np.ones_like, np.empty_like):
    RULES[_make] = _blank(_make)


@rule(np.full_like)
def _full_like(a: Any, fill_value: Any, *args: Any, **kwargs: Any) -> Any:
    result = record(np.empty_like(plain(a), *args, **kwargs))
    write(result, fill_value, "unsafe")
    return result
