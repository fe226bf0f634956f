"""Run a block on its drawing's input, and emit the diagram of what it did."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from lessons_py.base import events
from lessons_py.base.trees import leaves
from lessons_py.course.binding import link
from lessons_py.course.parameters import missing_parameters, parameters_of
from lessons_py.course.registry import Function, exercise_has, exercise_module
from lessons_py.tracing.declaration import Drawing
from lessons_py.tracing.hook import active, traceable
from lessons_py.tracing.parts import Part, PartMatcher, close
from lessons_py.tracing.picture import picture
from lessons_py.tracing.recording import Recording, Step, Untraceable


def drawing_of(exercise: str) -> Drawing:
    return exercise_module(exercise, "drawing").DRAWING


def draw_answer(exercise: str, function: object) -> None:
    """After a Run or Check. It does nothing for an exercise that declares no drawing."""
    if exercise_has(exercise, "drawing") and callable(function):
        show(function, _within_its_parameters(function, drawing_of(exercise)), compare=True)


def _within_its_parameters(block: Function, drawing: Drawing) -> Drawing:
    """Without the options that the block cannot take, so that the rest of it is still drawn."""
    missing, names = missing_parameters(block, drawing.reference), parameters_of(drawing.reference)
    first_option = len(drawing.inputs) + len(drawing.state) + 1
    kept = names.index(missing[0]) - first_option if missing else -1
    if not 0 <= kept < len(drawing.options):
        return drawing
    left_out = " or ".join(names[first_option:][kept : len(drawing.options)])
    about = f"{drawing.about}, except that it could not be given {left_out}"
    return replace(drawing, options=drawing.options[:kept], about=about)


def show(block: Function, drawing: Drawing, compare: bool) -> None:
    """With `compare`, the first wrong part is marked."""
    try:
        with events.muted(), np.errstate(all="ignore"):
            steps, result, returned = _record(block, drawing)
            reference = getattr(link(hooks=[traceable]), drawing.reference.__name__)
            right_steps, right_result, right_returned = _record(reference, drawing)
            calls = [step for step in right_steps if drawing.box(step.operation)]
            drawn = PartMatcher(steps, drawing, calls).part(result)
            expected: Part | None = None
            if compare:
                expected = PartMatcher(right_steps, drawing, calls).part(right_result)
            fields = picture(drawn, drawing, expected, _alike(returned, right_returned))
    except Untraceable as reason:
        events.emit("notice", text=f"This code cannot be drawn: {reason}.")
    except (Exception, SystemExit) as error:
        raised = f"{type(error).__name__} on the small input used for drawing"
        events.emit("notice", text=f"This code cannot be drawn: it raised {raised}.")
    else:
        events.emit("diagram", **fields)


def _record(block: Function, drawing: Drawing) -> tuple[list[Step], Step, Any]:
    """Every step that the block takes, the one that made its tokens, and all that it returned."""
    if active:
        raise Untraceable("it calls draw while it is being drawn")
    active.append(recording := Recording(drawing))
    try:
        inputs = [
            recording.watched(value.copy(), recording.add("input", value, args=(name,)))
            for name, value in drawing.inputs.items()
        ]
        result = block(*inputs, *copy.deepcopy((*drawing.state, drawing.p, *drawing.options)))
    finally:
        active.clear()
    made = map(recording.step_of, result if isinstance(result, tuple | list) else [result])
    step = next(filter(None, made), None)
    if step is None:
        raise Untraceable("it does not return an array made from its input")
    return recording.steps, step, result


def _alike(returned: Any, expected: Any) -> bool:
    """Whether two results hold the same arrays in the same places."""
    mine, theirs = dict(leaves(returned)), dict(leaves(expected))
    return mine.keys() == theirs.keys() and all(
        isinstance(mine[path], np.ndarray) and close(np.asarray(mine[path]), np.asarray(leaf))
        for path, leaf in theirs.items()
    )
