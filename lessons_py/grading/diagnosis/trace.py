"""One run of a program as a list of steps, each of which knows the earlier steps that it read."""

import sys
import traceback
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from lessons_py.base.trees import leaves
from lessons_py.grading.case import Case
from lessons_py.grading.diagnosis.instrument import Site
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.edits.context import Context, Variable, type_of
from lessons_py.grading.outcome import copied, expected_of, quietly

MOST_STEPS = 600


@dataclass(eq=False)
class Step:
    site: Site
    line: int  # for a helper's arguments, the line that called it
    values: tuple[Any, ...]
    reads: list["Step"] = field(default_factory=list)


class Trace:
    def __init__(self, program: Program, case: Case, watch_inputs: bool = False) -> None:
        self.steps: list[Step] = []
        self.variables: dict[str, dict[str, Variable]] = {}  # by function, and by name
        self.wrote_input_at: int | None = None
        self.error: BaseException | None = None
        self.last_reads: list[Step] = []  # what the result, or the line that raised, was made from
        self._program, self._case = program, case
        self._writers: dict[FrameType, dict[str, Step]] = {}
        self._latest: dict[str, Step] = {}
        self._returned: dict[FrameType, list[Step]] = {}
        self._given = copied(case.args)
        self._before = self._contents() if watch_inputs else None
        self.is_whole = True
        try:
            with quietly():
                program.reporting(self._note)(*self._given)
            self.last_reads = self.steps[-1:]
        except (Exception, SystemExit) as error:
            self.error = error
            self._note_error(error)

    def context(self, got: Any = None) -> Context:
        """For edits of the program. `got` is its result on the case, if that is wrong."""
        exercise, args = self._program.exercise, self._case.args
        expected, raised = expected_of(exercise, self._case).value, self.error is not None
        return Context(self._program.code, exercise.id, args, got, expected, raised, self.variables)

    def _note(self, site: Site, values: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(self.steps) >= MOST_STEPS:
            self.is_whole = False
            return values
        frame = sys._getframe(2)  # past the program's own lambda
        kept = tuple(each.copy() if isinstance(each, np.ndarray) else each for each in values)
        step = Step(site, site.line, kept)
        caller = self._caller(frame) if site.kind in ("entry", "return") else None
        if site.kind == "entry" and caller:
            step.line, step.reads = caller.f_lineno, self._read_at(caller, caller.f_lineno)
        elif site.kind != "entry":
            step.reads = self._read(frame, site.reads) + self._returned.pop(frame, [])
        writers = self._writers.setdefault(frame, {})
        if site.kind == "return" and caller:
            self._returned.setdefault(caller, []).append(step)
        elif site.kind not in ("return", "expression"):
            for name, value in zip(site.names, values, strict=False):
                writers[name] = self._latest[name] = step
                own = self.variables.setdefault(frame.f_code.co_name, {})
                variable = own.setdefault(
                    name, Variable(site.last_line + (site.kind == "assignment"))
                )
                variable.types.add(type_of(value))
                variable.shapes.add(value.shape if isinstance(value, np.ndarray) else ())
                variable.is_huge |= type(value) is float and value >= 1000
        if self._before and not self.wrote_input_at and self._contents() != self._before:
            self.wrote_input_at = site.line
        self.steps.append(step)
        return values

    def _note_error(self, error: BaseException) -> None:
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame in self._writers:
                self.last_reads = self._read_at(frame, line) + self._returned.get(frame, [])

    def _caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        while caller and (caller not in self._writers or caller.f_code.co_name == "<module>"):
            caller = caller.f_back
        return caller

    def _read_at(self, frame: FrameType, line: int) -> list[Step]:
        sites = [site for site in self._program.sites if site.line <= line <= site.last_line]
        return self._read(frame, {name for site in sites for name in site.reads})

    def _read(self, frame: FrameType, names: set[str]) -> list[Step]:
        own = self._writers.get(frame, {})
        found = (own.get(name) or self._latest.get(name) for name in sorted(names))
        return [step for step in found if step]

    def _contents(self) -> list[Any]:
        return [
            leaf.tobytes() if isinstance(leaf, np.ndarray) else path
            for path, leaf in leaves(self._given)
        ]
