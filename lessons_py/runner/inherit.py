"""Give a cell of an experiment the names of the cells above it, by running the lines that it needs."""

import ast
import contextlib
import functools
from collections.abc import Iterator

from lessons_py.base import events
from lessons_py.base.source import LABEL, cell_label, compiled, register_source
from lessons_py.course.experiment import Experiment
from lessons_py.display import plots
from lessons_py.runner.controls import Controls
from lessons_py.runner.namespace import Namespace
from lessons_py.runner.remember import ResultCache, Source
from lessons_py.runner.request import Request


def inherit(request: Request, namespace: Namespace) -> None:
    """All the cells share one namespace, so a function from above sees this cell's names too."""
    above, names = request["above"], namespace.names
    codes = [*(cell["code"] for cell in above), request["code"]]
    experiment = Experiment(codes, given=names)

    def inherited(place: int, last_line: int) -> object:
        needed = experiment.needed_by(place, last_line).items()
        return [([each.text for each in lines], above[at]["controls"]) for at, lines in needed]

    def enter(place: int, label: str, controls: Controls) -> None:
        """Each cell has controls and results of its own, unless code has taken their names."""
        source = Source(codes[place], label, controls, functools.partial(inherited, place))
        own = {**controls.helpers(), "remember": namespace.cache_for(source).remember}
        for name, helper in own.items():
            if isinstance(getattr(names.get(name), "__self__", None), Controls | ResultCache):
                names[name] = helper

    needed = experiment.needed_by(len(above))
    if needed:
        events.emit("inherited", cells=[above[place]["id"] for place in needed])
    for place, statements in needed.items():
        cell, label = above[place], cell_label(place + 1)
        filename = register_source(cell["code"], label)
        compiled(cell["code"], filename)  # raises if it is not valid Python
        enter(place, label, Controls(cell["controls"], namespace.files))
        with _unseen(cell["id"], label):
            exec(compiled(ast.Module([each.node for each in statements], []), filename), names)
    enter(len(above), LABEL, namespace.controls)


@contextlib.contextmanager
def _unseen(cell_id: str, label: str) -> Iterator[None]:
    """It shows and saves nothing but its progress. What it remembers is kept for its own cell."""
    passed_on = events.current_listener()

    def hear(event: events.Event) -> None:
        if event["type"] == "remember":
            passed_on(event | {"cell": cell_id})
        elif event["type"] == "progress":
            passed_on(event | {"label": f"{event['label']}, in {label}"})

    with events.muted(), events.listening(hear):
        try:
            yield
        finally:
            plots.flush()
