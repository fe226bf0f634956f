"""Values from the cells above the one that runs, worked out from what those show just now.

Nothing is kept from an earlier run of them. So a slider that was moved, a Reset or an import counts
at once, whether or not the learner has run that cell since.
"""

import ast
import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypedDict

from lessons_py.base import events
from lessons_py.base.missing_model import ModelNotHere
from lessons_py.base.source import compiled, register_source

if TYPE_CHECKING:
    from lessons_py.course.statements import Statement

# It is given a top-level statement, and the names whose values that may change in place.
Matters = Callable[["Statement", set[str]], bool]

_current: list["CellsAbove"] = []


class ShownCell(TypedDict):
    id: str
    code: str
    controls: dict[str, str]


class CellAboveError(ValueError):
    """The fault is in a cell that this one reads."""


class CellsAbove:
    def __init__(
        self, above: list[ShownCell], fresh_names: Callable[[ShownCell], dict[str, Any]]
    ) -> None:
        self.above, self._fresh_names = above, fresh_names
        self.looked_at: set[str] = set()  # what a remembered result may depend on

    @contextlib.contextmanager
    def showing(self) -> Iterator[None]:
        _current.append(self)
        try:
            yield
        finally:
            _current.pop()

    def run(self, cell_id: str, matters: Matters) -> dict[str, Any] | None:
        from lessons_py.course.statements import changed_by, statements_of

        ids = [cell["id"] for cell in self.above]
        if cell_id not in ids:
            return None
        cell = self.above[place := ids.index(cell_id)]
        names, inner = self._fresh_names(cell), CellsAbove(self.above[:place], self._fresh_names)
        try:
            statements = statements_of(cell["code"])
            changes = changed_by(statements, pure={"print"})
            while statements and not matters(statements[-1], changes[statements[-1]]):
                statements.pop()
            module = ast.Module([each.node for each in statements], [])
            # exit() ends that cell with the names that it has so far, and is no fault.
            with inner.showing(), events.muted(), contextlib.suppress(SystemExit):
                exec(compiled(module, register_source(cell["code"], cell_id)), names)
        except (ModelNotHere, MemoryError, CellAboveError):
            raise
        except Exception as error:
            raise CellAboveError(
                f"This cell reads the cell {cell_id}, above, which stops with "
                f"{type(error).__name__}: {error}"
            ) from None
        finally:
            self.looked_at |= {cell_id, *inner.looked_at}
        return names


def run_above(cell_id: str, matters: Matters) -> dict[str, Any] | None:
    """Run a cell above this one, down to its last statement that matters, and return its names.

    It has its controls as they are now, and shows and saves nothing. None if there is no such cell.
    """
    return _current[-1].run(cell_id, matters) if _current else None


def from_cell(cell_id: str, name: str, default: Any = None) -> Any:
    """The value of `name` in a cell above this one, or `default` if this page has no such cell.

    That cell runs unseen, as it is on the screen, down to the last line that sets or changes `name`.
    """
    names = run_above(cell_id, lambda statement, changed: name in statement.binds | changed)
    if names is not None and name not in names:
        raise CellAboveError(
            f"This cell reads the cell {cell_id}, above, which no longer sets `{name}`. "
            "Put that line back, or press Reset there."
        )
    return default if names is None else names[name]
