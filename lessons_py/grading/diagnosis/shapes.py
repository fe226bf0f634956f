"""The shape and values of each array that a line made, for the page to show beside that line.

After a Run, the Shapes button runs the cell again, so that an ordinary run pays nothing for them.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from lessons_py.base import events
from lessons_py.display.plots import pack
from lessons_py.grading.diagnosis.instrument import Site
from lessons_py.numerics.gradients.variable import Variable

MOST_PASSES = 6  # of a line in a loop or a helper, only so many are looked at
MOST_ARRAYS = 4  # for one line
MOST_VALUES = 4096  # of one array
MOST_LINES = 300


class Seen(NamedTuple):
    shape: tuple[int, ...]
    dtype: str
    values: np.ndarray


class Shapes:
    def __init__(self, sizes: Mapping[str, int] | None = None) -> None:
        """`sizes` names the axes of the case that is being run, if it is one."""
        self._sizes = dict(sizes or {})
        self._passes: Counter[Site] = Counter()
        self._seen: dict[tuple[int, str, int], Seen] = {}  # by line, name and pass

    def note(self, site: Site, values: tuple[Any, ...]) -> tuple[Any, ...]:
        self._passes[site] += 1
        if self._passes[site] <= MOST_PASSES:
            for name, value in zip(site.names, values, strict=False):
                depth = 0 if site.kind in ("entry", "loop") else 2  # not each of a block's weights
                for label, array in itertools.islice(_arrays(name, value, depth), MOST_ARRAYS):
                    first = np.array(array.flat[:MOST_VALUES], float)
                    seen = Seen(array.shape, str(array.dtype), first)
                    self._seen[site.line, label, self._passes[site]] = seen
        return values

    def emit(self, larger: "Shapes | None" = None) -> None:
        """An axis is called T if it has T's size both here and in `larger`, a run at other sizes."""
        lines: dict[int, dict[Any, dict[str, Any]]] = {}
        for key, (shape, dtype, values) in self._seen.items():
            line, name, _ = key
            arrays = lines.setdefault(line, {})
            if (name, shape) not in arrays and len(arrays) < MOST_ARRAYS:
                fields = {"name": name, "shape": list(shape), "axes": self._axes(key, larger)}
                arrays[name, shape] = fields | {"dtype": dtype, "values": pack(values)}
        shown = [{"line": line, "arrays": list(lines[line].values())} for line in sorted(lines)]
        events.emit("shapes", sizes=self._sizes, lines=shown[:MOST_LINES])

    def _axes(self, key: tuple[int, str, int], larger: "Shapes | None") -> list[str]:
        shape = self._seen[key].shape
        if not larger or key not in larger._seen or len(larger._seen[key].shape) != len(shape):
            return [str(size) for size in shape]
        axes = []
        for sizes in zip(shape, larger._seen[key].shape, strict=True):
            names = [n for n, size in self._sizes.items() if (size, larger._sizes.get(n)) == sizes]
            axes.append(names[0] if len(names) == 1 else str(sizes[0]))
        return axes


def _arrays(name: str, value: Any, depth: int) -> Iterator[tuple[str, np.ndarray]]:
    if type(value) is Variable:  # under value_and_grad
        value = value.value
    if isinstance(value, np.ndarray | np.floating):
        if value.dtype.kind in "biuf":
            yield name, np.asarray(value)
    elif depth and isinstance(value, dict | list | tuple):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        for key, entry in itertools.islice(entries, MOST_ARRAYS):
            yield from _arrays(f"{name}[{key!r}]", entry, depth - 1)
