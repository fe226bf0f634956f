"""Fault localisation: the line where an answer first goes wrong for good, found from its values.

A value that no right answer makes may be harmless, as when steps come in another order. So the
search starts from the result and works back, and stops at each value that is right. What it passes
on the way is wrong for good, and the earliest of those steps is the suspect.
"""

import ast
import functools
import re
import traceback
from typing import Any

import numpy as np

from lessons_py.course.registry import references
from lessons_py.grading.diagnosis.instrument import Site
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.right_values import Key, arrays_in, key_of, right_values
from lessons_py.grading.diagnosis.trace import Step, Trace
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.outcome import Outcome, attempt
from lessons_py.grading.syntax import assigned_in, parameters_in

MOST_SWAPS = 40


class FaultLocalizer:
    def __init__(self, evaluation: Evaluation, program: Program, trace: Trace) -> None:
        used = {getattr(node, "id", "") for node in program.code.nodes}
        defined = {getattr(node, "name", "") for node in program.code.nodes}
        not_called = frozenset(references().keys() - (used - defined))
        right = right_values(evaluation.exercise, evaluation.shown, not_called)
        self._evaluation, self._program, self._trace, self._right = (
            evaluation,
            program,
            trace,
            right,
        )
        self._kind = evaluation.exercise.kind
        frames = traceback.walk_tb(trace.error.__traceback__ if trace.error else None)
        self._raised_through = [
            line for frame, line in frames if frame.f_code.co_filename == program.filename
        ]
        self._raised_at = self._raised_through[-1] if self._raised_through else None
        self._standings: dict[Step, str] = {}
        self._swaps = 0
        reached = dict.fromkeys(trace.last_reads)
        pending = list(reached)
        for step in pending:  # it grows as the loop goes
            if self._standing(step) != "right" or (step in trace.last_reads and not trace.error):
                pending += [each for each in step.reads if each not in reached]
                reached |= dict.fromkeys(step.reads)
        self._reached = [step for step in trace.steps if step in reached]
        self._wrong = [step for step in self._reached if self._standing(step) == "wrong"]

    def ranks(self) -> dict[int, int]:
        """For the search for an edit: 0 for the likeliest lines, and more for the less likely."""
        ranks: dict[int, int] = {}

        def rank(step: Step, value: int) -> None:
            last = step.site.last_line if step.site.kind != "entry" else step.line
            for line in range(step.line, last + 1):
                ranks[line] = min(value, ranks.get(line, value))

        for step in self._trace.steps:
            rank(step, 4)
        for step in self._reached:
            rank(step, 2)
        for order, step in enumerate(self._wrong):
            rank(step, min(order, 2))
        for step in self._wrong[0].reads if self._wrong else self._trace.last_reads:
            rank(step, 1)
        if not self._wrong and not self._trace.error:
            for step in self._trace.last_reads:
                rank(step, 0)
                for each in step.reads:
                    rank(each, 1)
        for site in self._program.sites:
            if self._raised_at and site.line <= self._raised_at <= site.last_line:
                ranks |= dict.fromkeys(range(site.line, site.last_line + 1), int(bool(self._wrong)))
        return ranks

    @functools.cached_property
    def line(self) -> int | None:
        """None unless all that the step read is right, and nothing after it can be to blame."""
        trace = self._trace
        if not trace.is_whole or not trace.steps or not self._kind.traces_values:
            return None
        if isinstance(trace.error, NameError):
            return self._raised_at if self._is_set_elsewhere(trace.error) else None
        if len(set(self._raised_through)) > 1 and any(
            step.line == self._raised_at for step in trace.steps
        ):
            return None  # a helper that has worked before may have been given the wrong thing
        first = self._wrong[0] if self._wrong else None
        if first and (overwriting := self._overwrote_a_residual(first)):
            return overwriting.line
        here = first.line if first else self._raised_at or trace.steps[-1].line
        earlier = self._reached[: self._reached.index(first)] if first else self._reached
        others = [step for step in earlier if step.line != here and step.site.kind != "entry"]
        if any(self._standing(step) == "open" for step in others):
            return None
        reads = first.reads if first else trace.last_reads if trace.error else trace.steps[-1].reads
        reads = [
            step for step in dict.fromkeys(reads) if step.line != here and not self._is_given(step)
        ]
        # A step with a part left out makes a value that right answers make too, on their way.
        if unfinished := [step for step in reads if self._is_mended_at(step)]:
            partial = [step for step in unfinished if not self._is_whole(step)]
            return partial[0].line if len(partial) == 1 else None
        # A step that only passes the wrong value on, such as `return w, m, v`, is not to blame.
        harmless = self._right.arrays.keys() | (_keys(first) if first else [])
        later = {step.line for step in self._wrong if not harmless.issuperset(_keys(step))}
        later |= {here, self._raised_at or here}
        return here if later == {here} or (first and self._is_mended_at(first)) else None

    @property
    def misusing_line(self) -> int | None:
        """The line that raised by taking a value for something that it is not."""
        return (
            self._raised_at if isinstance(self._trace.error, self._kind.errors_at_fault) else None
        )

    def is_cleared(self, line: int) -> bool:
        """Whether this line made only values that a statement of some right answer makes too."""
        steps = [
            step for step in self._trace.steps if step.line == line and step.site.kind != "entry"
        ]
        return bool(steps) and all(
            self._standing(step) == "right" and self._is_whole(step) for step in steps
        )

    def is_progress(self, edited: Trace) -> bool:
        """Does an edited answer make a new right value in the step where this one went wrong?"""
        if not self._wrong or self._trace.error:
            return False
        index = self._trace.steps.index(self._wrong[0])
        if index >= len(edited.steps) - 1:
            return False  # nothing comes after it, so nothing else can be wrong
        had = {key for step in self._trace.steps for key in _keys(step)} | self._right.given
        new = set(_keys(edited.steps[index])) - had
        return bool(new) and new <= self._right.whole

    def _overwrote_a_residual(self, step: Step) -> Step | None:
        """Where `step` adds x to itself, the earlier step that put something new in the place of x."""
        doubled = {
            _added_to_itself(node)
            for node in self._program.code.nodes
            if step.line <= getattr(node, "lineno", 0) <= step.site.last_line
        }
        for read in step.reads:
            names = doubled.intersection(read.site.names)
            before = self._trace.steps[: self._trace.steps.index(read)]
            if read.site.kind == "assignment" and any(names & {*e.site.names} for e in before):
                return read
        return None

    def _is_set_elsewhere(self, error: NameError) -> bool:
        """If no line sets the name, the fault may be a line that is missing."""
        name = re.search(r"'(\w+)'", str(error))
        tree = self._program.code.tree
        return bool(name and name[1] in [*parameters_in(tree), *assigned_in(tree)])

    def _is_given(self, step: Step) -> bool:
        return step.site.kind == "entry" and not step.reads

    def _standing(self, step: Step) -> str:
        """One of "right" and "wrong", or "open" if its values say nothing either way."""
        if step not in self._standings:
            arrays = [array for value in step.values for array in arrays_in(value)]
            found = {
                self._right.standing(array)
                for array in arrays
                if array.ndim or array.dtype.kind == "f"
            }
            if self._is_given(step):
                standing = "right"
            elif found & {"misplaced", "unknown"}:
                standing = "wrong"
            else:
                standing = "right" if found == {"right"} and step.site.kind != "update" else "open"
            self._standings[step] = standing
        return self._standings[step]

    def _is_whole(self, step: Step) -> bool:
        return self._right.whole.issuperset(_keys(step))

    def _is_mended_at(self, step: Step) -> bool:
        """Does the result come out right if a right value takes the place of one of this step's?"""
        if step.site.kind not in ("assignment", "return") or not self._kind.compares_the_result:
            return False
        expected = self._evaluation.expected(self._evaluation.shown)
        for index, value in enumerate(step.values):
            for mine in arrays_in(value) if not isinstance(value, tuple | list) else ():
                alike = [key for key in self._right.arrays if key[0] == mine.shape]
                for key in sorted(alike, key=lambda key: key not in self._right.whole):
                    self._swaps += 1
                    if self._swaps > MOST_SWAPS:
                        return False
                    other = self._right.arrays[key]
                    if self._evaluation.same(self._swapped(step, index, other), expected):
                        return True
        return False

    def _swapped(self, step: Step, index: int, other: np.ndarray) -> Outcome:
        count, wanted = 0, self._trace.steps.index(step) + 1

        def swap(_site: Site, values: tuple[Any, ...]) -> tuple[Any, ...]:
            nonlocal count
            count += 1
            new = other.copy() if other.ndim else other.item()
            return (*values[:index], new, *values[index + 1 :]) if count == wanted else values

        evaluation = self._evaluation
        return attempt(evaluation.exercise, self._program.reporting(swap), evaluation.shown.args)


def _added_to_itself(node: ast.AST) -> str | None:
    match node:
        case (
            ast.BinOp(ast.Name(one), ast.Add(), ast.Name(other))
            | ast.AugAssign(ast.Name(one), ast.Add(), ast.Name(other))
            | ast.Call(ast.Name("add_and_norm"), [ast.Name(one), ast.Name(other), *_])
        ) if one == other:
            return one
    return None


def _keys(step: Step) -> list[Key]:
    return [key_of(array) for value in step.values for array in arrays_in(value)]
