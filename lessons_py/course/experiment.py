"""Which statements of the cells above a cell must run first, for it to have their names.

    rng = np.random.default_rng(0)   # needed: `x` is drawn from it
    noise = rng.normal(size=3)       # needed: it moves `rng` on
    x = rng.normal(size=3)           # needed: the cell reads `x`
    loss = np.mean(x**2)             # not needed
    helpers.train(x)                 # needed: nothing shows that it leaves `x` alone
    x[0] = 0                         # needed: it changes `x`
    print(x)                         # not needed

So a cell has the values that it would have if every cell ran from the top.
"""

import builtins
import re
from collections.abc import Mapping
from dataclasses import replace

from lessons_py.base.source import compiled
from lessons_py.course.effects import Effects, Reader
from lessons_py.course.scopes import assigned
from lessons_py.course.statements import Statement, statements_of


class Experiment:
    def __init__(self, codes: list[str], given: Mapping[str, object]) -> None:
        """`given` has the names that every run starts with."""
        known = {**vars(builtins), **given}
        reader = Reader(known)
        self._cells: list[list[tuple[Statement, Effects]]] = []
        for code in codes:
            try:
                compiled(code, "")
                self._cells.append([(s, reader.effects_of(s)) for s in statements_of(code)])
            except (SyntaxError, ValueError):
                self._cells.append([_unreadable(code, set(known))])

    def needed_by(self, cell: int, last_line: int | None = None) -> dict[int, list[Statement]]:
        """For that cell, or for its lines down to `last_line`. By cell, all in order from the top."""
        needed: dict[int, list[Statement]] = {}
        wanted: set[str] = set()
        wants_all = False
        for number in range(cell, -1, -1):
            for statement, effects in reversed(self._cells[number]):
                matters = wants_all or effects.is_always_needed or effects.changes & wanted
                if number < cell and matters:
                    needed.setdefault(number, []).insert(0, statement)
                elif number < cell or (last_line and statement.lines.start > last_line):
                    continue
                wanted = (wanted - assigned(statement.node)) | effects.reads
                wants_all |= effects.reads_everything
        return dict(reversed(needed.items()))


def _unreadable(code: str, known: set[str]) -> tuple[Statement, Effects]:
    """A cell that is not valid Python may have been meant to set any name that it mentions."""
    names = set(re.findall(r"\w+", code)) - known | set(re.findall(r"\bdef (\w+)", code))
    [nothing] = statements_of("pass")
    return replace(nothing, text=code), Effects(set(), names)
