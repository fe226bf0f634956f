"""Cut an answer out of a program: its function, and the statements that the function needs.

The program is a cell of the page, a Python file, or all the cells of a notebook. It is read and not
run, since a scratch line could call a later part, which would call this function back.

    import math                  # needed: the function reads `math`
    C = 1                        # not needed, since it is replaced
    C = [0]                      # needed: the function reads `C`
    C[0] = math.sqrt(2)          # needed: this changes `C`
    def gelu(x): ...             # a draft, since there is a later one
    def gelu(x): ... C ...       # the answer
    gelu = gelu(np.ones(3))      # a slip, which is left out
    B, T, C = 2, 3, 4            # in a later cell of a notebook, this `C` is not the answer's
"""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from lessons_py.course.registry import references
from lessons_py.course.statements import (
    DEFINITIONS,
    STAR,
    Statement,
    changed_by,
    root_of,
    statements_of,
)

# Each of these surely replaces a name's value.
REPLACING = DEFINITIONS | ast.Assign | ast.Import | ast.ImportFrom


class Slicer:
    def __init__(self, source: str, cell_ends: Sequence[int] = ()) -> None:
        """`cell_ends` has the number of each cell's last line, if there are several."""
        self._all = [each for each in statements_of(source) if not _is_main_part(each.node)]
        self._cells = [bisect_left(cell_ends, each.node.lineno) for each in self._all]
        self._places = {each: place for place, each in enumerate(self._all)}
        self._changes = changed_by(self._all, pure=references())
        self._functions = _Functions(self._all)
        self._touching: dict[str, list[int]] = defaultdict(list)  # the places, by name
        for place, each in enumerate(self._all):
            for name in each.binds | self._changes[each]:
                self._touching[name].append(place)

    def definitions(self, name: str) -> list[Statement]:
        """The statements that make a function of that name. The last is the answer."""
        binding = self._binding(name)
        sure = [each for each in binding if self._functions.is_made_by(each.node, name)]
        return sure or [each for each in binding if self._functions.may_be_made_by(each)]

    def overwriting(self, name: str) -> list[Statement]:
        """Those below the answer, in its cell, that give its name to something else."""
        start = max(map(self._places.__getitem__, self.definitions(name)), default=None)
        below = range(0) if start is None else range(start + 1, self._cell_end(start))
        return [each for each in self._binding(name) if self._places[each] in below]

    def needed_by(
        self, name: str, definition: Statement | None = None, given: Collection[str] = ()
    ) -> list[Statement]:
        """In the program's order. When in doubt, a statement is kept.

        `definition` chooses an earlier one than the last. The names in `given` come from elsewhere.
        """
        found = [definition] if definition else self.definitions(name) or self._binding(name)
        if not found:
            return []
        answer = self._places[found[-1]]
        end = self._cell_end(answer)
        stars = [*self._touching[STAR], *self._touching["annotations"]]  # that is `__future__`'s
        kept = {answer, *self._giving(name, answer + 1, len(self._all))}
        kept |= {place for place in stars if place < end}
        while True:
            # A function reads its names when it is called, by the caller or by a statement here.
            calls = [place for place in kept if _calls(self._all[place].node)]
            more: set[int] = set()
            for place in kept:
                each = self._all[place]
                # `n += 1` builds on an earlier value, and a block may leave that as it was.
                builds_on = set() if isinstance(each.node, REPLACING) else each.binds
                for read in (each.reads_at_once | builds_on).difference(given):
                    more.update(self._giving(read, place, end))
                for read in each.reads_later.difference(given):
                    more.update(*(self._giving(read, at, end) for at in calls if at >= place))
                    more.update(self._when_called(read, end) if read != name else ())
            if more <= kept:
                return [self._all[place] for place in sorted(kept)]
            kept |= more

    def _binding(self, name: str) -> list[Statement]:
        touching = (self._all[place] for place in self._touching[name])
        return [each for each in touching if name in each.binds]

    def _cell_end(self, place: int) -> int:
        return bisect_right(self._cells, self._cells[place])

    def _when_called(self, name: str, end: int) -> list[int]:
        """As it is at the end of the answer's cell. But a helper from another cell is taken in its
        last version, since it may have been put right further on."""
        found = list(self._giving(name, end, end))
        if found and self._cells[found[-1]] == self._cells[end - 1]:
            return found
        later = [
            place for place in map(self._places.__getitem__, self._binding(name)) if place >= end
        ]
        helpers = [place for place in later if isinstance(self._all[place].node, DEFINITIONS)]
        return helpers[-1:] or found or later[:1]

    def _giving(self, name: str, at: int, end: int) -> Iterator[int]:
        """The statements that make the value which the name has at that place, from the latest back.

        A change further on, up to `end`, counts too: another name may hold the same value by then.
        """
        places = self._touching[name]
        middle = bisect_left(places, at)
        for place in places[middle : bisect_left(places, end)]:
            if name in self._all[place].binds:
                break
            yield place
        for place in reversed(places[:middle]):
            yield place
            if name in self._all[place].binds and isinstance(self._all[place].node, REPLACING):
                break


class _Functions:
    """Which of a program's statements make functions, as far as its text shows."""

    def __init__(self, statements: list[Statement]) -> None:
        nodes = [node for each in statements for node in ast.walk(each.node)]
        definitions = [node for node in nodes if isinstance(node, DEFINITIONS)]
        self._names = {node.name for node in definitions}
        self._factories: set[str] = set()  # functions that return a function
        for node in nodes:
            if isinstance(node, ast.Assign) and self._is_function(node.value):
                self._names |= {each.id for each in node.targets if isinstance(each, ast.Name)}
            elif isinstance(node, ast.FunctionDef):
                results = (each.value for each in ast.walk(node) if isinstance(each, ast.Return))
                self._factories |= {node.name} if any(map(self._is_function, results)) else set()

    def is_made_by(self, statement: ast.stmt, name: str) -> bool:
        """By a `def`, or as in `gelu = np.vectorize(gelu)` and `softmax = make(1)`."""
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef) and node.name == name:
                return True
            assigns = isinstance(node, ast.Assign) and name in map(root_of, node.targets)
            if assigns and self._is_function(getattr(node, "value", None)):
                return True
        return False

    def may_be_made_by(self, statement: Statement) -> bool:
        """As `softmax = Softmax()` may, but not `dropout = 0.1` or an import to compare with."""
        return not (statement.reads & self._names) <= references().keys()

    def _is_function(self, value: ast.expr | None) -> bool:
        match value:
            case ast.Call(callee, args) if root_of(callee) not in references():
                return root_of(callee) in self._factories or any(map(self._is_function, args))
            case ast.Name(name):
                return name in self._names
        return isinstance(value, ast.Lambda)


def _calls(node: ast.stmt) -> bool:
    """Whether running it may call one of the program's functions."""
    if isinstance(node, ast.FunctionDef):
        return bool(node.decorator_list) or _has_call(node.args)
    return isinstance(node, ast.ClassDef) or _has_call(node)


def _has_call(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Call) for node in ast.walk(tree))


def _is_main_part(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"
