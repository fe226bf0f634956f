"""Cut a file or a notebook into answers: for each exercise, the statements that it needs.

In the page an answer has a cell to itself. Here it stands among drafts, demos and other answers:

    C = np.sqrt(2 / np.pi)       # needed
    def gelu(x): ...             # a draft, since there is a later one
    def gelu(x): ... C ...       # the answer
    B, T, C = 2, 3, 4            # in a later cell of a notebook, this C is not the answer's
"""

import ast
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from lessons_py.course.registry import exercise_ids, references
from lessons_py.course.statements import (
    DEFINITIONS,
    STAR,
    Statement,
    changed_by,
    is_main_part,
    statements_of,
)

BLOCKS = ast.If | ast.Try | ast.For | ast.While | ast.With | ast.Match


class Outline:
    def __init__(self, source: str, cell_ends: Sequence[int]) -> None:
        """`cell_ends` has the number of each cell's last line. A file is one cell."""
        self._all = [each for each in statements_of(source) if not is_main_part(each)]
        self._changes = changed_by(self._all, pure=references())
        self._cells = [bisect_left(cell_ends, each.node.lineno) for each in self._all]
        self.answers = {  # the last of each counts
            name: index
            for index, each in enumerate(self._all)
            for name in each.binds
            if name in exercise_ids() and _makes_function(each.node, name)
        }

    def needed_by(self, name: str, with_other_answers: bool) -> list[Statement]:
        answer = self.answers[name]
        cell = self._cells[answer]
        cell_end = bisect_right(self._cells, cell)
        kept = [answer, *(i for i in range(cell_end) if STAR in self._all[i].binds)]
        for index in kept:  # it grows as the loop goes
            # A function reads its names when it is called, and any other statement at once.
            is_function = isinstance(self._all[index].node, DEFINITIONS) or index == answer
            for read in self._all[index].reads:
                if read == name and isinstance(self._all[index].node, DEFINITIONS):
                    continue
                if read != name and read in self.answers:
                    found = [self.answers[read]] if with_other_answers else []
                elif is_function and read != name:
                    found = self._when_called(read, cell_end)
                else:
                    found = list(self._giving(read, index))
                kept += sorted({*found} - {*kept})
        return [self._all[index] for index in sorted(kept)]

    def _when_called(self, name: str, cell_end: int) -> list[int]:
        """As it is at the end of the answer's cell. But a helper from another cell is taken in its
        last version, since it may have been put right further on."""
        found = list(self._giving(name, cell_end))
        if found and self._cells[found[-1]] == self._cells[cell_end - 1]:
            return found
        later = [i for i in range(cell_end, len(self._all)) if name in self._all[i].binds]
        helpers = [i for i in later if isinstance(self._all[i].node, DEFINITIONS)]
        return helpers[-1:] or found or later[:1]

    def _giving(self, name: str, before: int) -> Iterator[int]:
        """The statements that make the name's value at that place, from the latest back."""
        for index in reversed(range(before)):
            each = self._all[index]
            if name in each.binds | self._changes[each]:
                yield index
            # `n += 1` builds on an earlier value, and a block may not run.
            if name in each.binds and not isinstance(each.node, BLOCKS | ast.AugAssign):
                return


def _makes_function(node: ast.stmt, name: str) -> bool:
    """Not `dropout = 0.1`, `causal_mask = causal_mask(4)` or an import to compare with."""
    match node:
        case ast.Assign(value=ast.Lambda() | ast.Name()):
            return True
        case ast.Assign(value=ast.Call(ast.Name(wrapper), [])):  # a download has these
            return wrapper.startswith("_with_its_")
        case ast.Assign(value=ast.Call(_, [ast.Name(wrapped), *_])):  # gelu = np.vectorize(gelu)
            return wrapped == name
    return any(isinstance(each, ast.FunctionDef) and each.name == name for each in ast.walk(node))
