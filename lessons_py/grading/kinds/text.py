"""A kind for answers that return a string, or nested lists of strings, which must be exactly right."""

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lessons_py.base.trees import leaf_values
from lessons_py.display.text_hints import TEXT_HINTS
from lessons_py.grading.case import Args
from lessons_py.grading.comparison import Results
from lessons_py.grading.kinds.base import Change, Evidence, Kind
from lessons_py.grading.kinds.text_diff import describe_text_difference, laid_out, same_text
from lessons_py.grading.loop_limit import LINES_FOR_A_CASE

if TYPE_CHECKING:
    from lessons_py.grading.edits.context import Context

LINES_FOR_EACH_STEP = 20  # on a large case, which may need more than LINES_FOR_A_CASE
MOST_STRINGS = 100  # with more, each edit would take too long to run
NAMED_ERRORS = [
    (r"^EndlessLoop", "endless-loop", "It does not end", False),
    (r"unhashable type: 'list'", "list-as-a-key", "A list is used as a key", False),
    (r"^IndexError", "past-the-end", "An index is past the end", False),
    (r"^ValueError: (min|max)", "nothing-to-choose", "It chooses from nothing", False),
    (r"not supported between", "compares-none", "None is compared with something", False),
    (r"can only concatenate|unsupported operand", "joins-unlike-things", "+ is given two kinds of thing", False),
    (r"'tuple' object|tuple indices", "tuple-misused", "A tuple is used as something else", False),
    (r"'dict' object", "dict-used-as-something-else", "A dict is not used as a dict", True),
]  # fmt: skip


class Text(Kind):
    """Such code goes wrong in an index or a condition, which its values do not show."""

    hints = TEXT_HINTS
    named_errors = NAMED_ERRORS
    errors_at_fault = (TypeError, AttributeError, KeyError)
    needs_inputs_shown = True
    edit_budget = 4  # an edit runs quickly, and no values say which line to try first
    same = staticmethod(same_text)

    def most_lines(self, args: Args) -> int:
        """People write these answers with `while`. A right one may count up to the largest rank,
        or look at every piece again for each piece."""
        found = leaf_values(args)
        steps = max([len(found) ** 2, *(leaf for leaf in found if type(leaf) is int)])
        return max(LINES_FOR_A_CASE, LINES_FOR_EACH_STEP * steps)

    def describe(self, args: Args, actual: Any, expected: Any, results: Results) -> Evidence | None:
        return describe_text_difference(actual, expected)

    def show(self, value: Any) -> str:
        return laid_out(value, "  ")

    def as_code(self, value: Any, needs: list[str], digits: int) -> str:
        return laid_out(value)

    def edits(self, node: ast.stmt | ast.expr, context: "Context") -> Iterable[Change]:
        from lessons_py.grading.edits.text import text_edits

        return text_edits(node, context)

    def edit_limits(self, args: Args) -> tuple[float, float]:
        count = len(leaf_values(args))
        return 60 + 2 * count**2, 0.05 + 0.0005 * count

    def is_too_large_to_edit(self, args: Args) -> bool:
        return len(leaf_values(args)) > MOST_STRINGS
