"""Values from the cells above the one that runs, worked out from what those show just now.

Nothing is kept from an earlier run of them. So a slider that was moved, a Reset or an import counts
at once, whether or not the learner has run that cell since.
"""

import ast
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from lessons_py.course.source import register_source
from lessons_py.display import events
from lessons_py.models.files import ModelNotHere
from lessons_py.runner.request import ShownCell

_screens: list["Screen"] = []


class Screen:
    def __init__(
        self, above: list[ShownCell], fresh_names: Callable[[ShownCell], dict[str, Any]]
    ) -> None:
        self.above, self._fresh_names = above, fresh_names
        self.looked_at: set[str] = set()  # what a remembered result may depend on

    @contextlib.contextmanager
    def showing(self) -> Iterator[None]:
        _screens.append(self)
        try:
            yield
        finally:
            _screens.pop()

    def value(self, cell_id: str, name: str, default: Any) -> Any:
        from lessons_py.course.statements import changed_by, statements_of

        ids = [cell["id"] for cell in self.above]
        if cell_id not in ids:
            return default
        cell, inner = self.above[ids.index(cell_id)], self._up_to(ids.index(cell_id))
        names = self._fresh_names(cell)
        try:
            statements = statements_of(cell["code"])
            changes = changed_by(statements, pure={"print"})
            setting = [n for n, s in enumerate(statements, 1) if name in s.binds | changes[s]]
            module = ast.Module([s.node for s in statements[: max(setting, default=0)]], [])
            with inner.showing(), events.muted():
                exec(compile(module, register_source(cell["code"], cell_id), "exec"), names)
        except (ModelNotHere, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            raise ValueError(
                f"This cell needs `{name}` from the cell {cell_id}, above. That cell stops with "
                f"{type(error).__name__}: {error}"
            ) from None
        finally:
            self.looked_at |= {cell_id, *inner.looked_at}
        if not setting or name not in names:
            raise ValueError(
                f"This cell needs `{name}` from the cell {cell_id}, above, whose code no longer "
                "sets it. Put that line back, or press Reset there."
            )
        return names[name]

    def _up_to(self, place: int) -> "Screen":
        return Screen(self.above[:place], self._fresh_names)


def from_cell(cell_id: str, name: str, default: Any = None) -> Any:
    """The value of `name` in a cell above this one, or `default` if this page has no such cell.

    That cell's code runs unseen, with its controls as they are now, down to the last line that sets
    or changes `name`. It shows and saves nothing.
    """
    return _screens[-1].value(cell_id, name, default) if _screens else default
