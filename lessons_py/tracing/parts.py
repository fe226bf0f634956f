"""Find the parts of a block among its recorded steps, working back from the result.

Code may write a part out by hand, and never call it. To recognise it, each call that the reference
block makes is repeated on each earlier array: if layer_norm(earlier, gamma, beta) equals this
step's values, this step is that layer norm. What is neither a box nor a sum is one "own step".
"""

from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any

import numpy as np

from lessons_py.tracing.declaration import Drawing
from lessons_py.tracing.recording import Step, Untraceable, same

MAX_PARTS = 40


@dataclass(eq=False)
class Part:
    """`operation` is "input", "add", "own" or the name of a box's function."""

    operation: str
    value: np.ndarray
    inputs: list["Part"] = field(default_factory=list)
    args: tuple[Any, ...] = ()  # of a call; an input's name; the operations of an own step


def close(a: np.ndarray, b: np.ndarray) -> bool:
    return a.size == b.size and bool((np.abs(a.ravel() - b.ravel()) < 1e-4).all())


def in_order(result: Part) -> list[Part]:
    """The parts that reach the result, each after its inputs."""
    ordered: list[Part] = []

    def visit(part: Part) -> None:
        if part not in ordered:
            for each in part.inputs:
                visit(each)
            ordered.append(part)

    visit(result)
    if len(ordered) > MAX_PARTS:
        raise Untraceable(f"it has more than {MAX_PARTS} parts")
    return ordered


class PartMatcher:
    def __init__(self, steps: list[Step], drawing: Drawing, right_calls: list[Step]) -> None:
        """`right_calls` are the calls of boxes that the reference block makes."""
        self._drawing, self._right_calls = drawing, right_calls
        sizes = {array.size for array in drawing.inputs.values()}
        self._tensors = [s for s in steps if s.value.size in sizes and s.value.dtype.kind == "f"]
        self._known: dict[Step, Part | None] = {}
        self._own: dict[Step, Part] = {}
        self._outcomes: dict[Step, list[Step]] = {}

    def part(self, step: Step) -> Part:
        step = self._first_with_value(step)
        if known := self._recognise(step):
            return known
        if step not in self._own:
            self._own[step] = self._own_step(step)
        return self._own[step]

    def _first_with_value(self, step: Step) -> Step:
        """A copy, a reshape or `0 + x` is no step of its own."""
        is_box = self._drawing.box(step.operation)
        if is_box and any(same(each.value, step.value) for each in step.inputs):
            return step  # a sublayer that happens to return its input is still a sublayer
        return next((each for each in self._tensors if same(each.value, step.value)), step)

    def _recognise(self, step: Step) -> Part | None:
        if step not in self._known:
            self._known[step] = self._identify(step) if step in self._tensors else None
        return self._known[step]

    def _identify(self, step: Step) -> Part | None:
        if step.operation == "input" or self._drawing.box(step.operation):
            return self._as_part(step)
        terms = [self._first_with_value(each) for each in step.inputs if each in self._tensors]
        is_sum = step.operation == "add" and len(terms) == 2
        if is_sum and all(self._recognise(term) for term in terms):
            return Part("add", step.value, [self.part(term) for term in terms])
        earlier = [
            s for s in self._tensors[: self._tensors.index(step)] if s.value.size == step.value.size
        ]
        for source in earlier:
            for outcome in self._what_could_follow(source):
                if close(outcome.value, step.value):
                    return self._as_part(replace(outcome, value=step.value))
        # A sum of arrays that are split into heads, as in a rotation, is inside a sublayer.
        if is_sum and step.value.shape[-1] == self._tensors[0].value.shape[-1]:
            return Part("add", step.value, [self.part(term) for term in terms])
        known = [
            each
            for each in earlier
            if each is self._first_with_value(each) and self._recognise(each)
        ]
        for a, b in combinations(known, 2):
            if close(a.value.ravel() + b.value.ravel(), step.value):
                return Part("add", step.value, [self.part(a), self.part(b)])
        # In x + hidden @ w2 + b2, the sublayer's output never exists by itself.
        for a, source in product(known, known):
            for outcome in self._what_could_follow(source):
                if close(a.value.ravel() + outcome.value.ravel(), step.value):
                    return Part("add", step.value, [self.part(a), self._as_part(outcome)])
        return None

    def _as_part(self, step: Step) -> Part:
        return Part(step.operation, step.value, [*map(self.part, step.inputs)], step.args)

    def _what_could_follow(self, source: Step) -> list[Step]:
        """Each of the reference's calls, made on `source` in place of its own tokens."""
        if source not in self._outcomes:
            fitting = [c for c in self._right_calls if np.size(c.args[0]) == source.value.size]
            self._outcomes[source] = [self._repeated(call, source) for call in fitting]
        return self._outcomes[source]

    def _repeated(self, call: Step, source: Step) -> Step:
        box, tokens = self._drawing.box(call.operation), call.args[0]
        assert box
        block_inputs = self._tensors[: len(self._drawing.inputs)]
        args, inputs = list(call.args), []
        for place, arg in enumerate(call.args):
            if not isinstance(arg, np.ndarray):
                continue
            if same(arg, tokens):  # self-attention takes them twice
                args[place] = source.value.reshape(arg.shape)
                inputs.append(source)
            else:  # cross-attention also takes the memory
                inputs += [each for each in block_inputs if same(each.value, arg)][:1]
        result = box.function(*args)
        value = result[0] if isinstance(result, tuple) else result
        return Step(call.operation, value, inputs, tuple(args))

    def _own_step(self, step: Step) -> Part:
        own = Part("own", step.value)
        seen, waiting = {step}, [step]
        while waiting:
            current = waiting.pop()
            if current.operation == "lost":
                if current is not step and current not in self._tensors:
                    continue  # it has a row for each token but is not the tokens: angles, or a mask
                raise Untraceable(
                    "its values leave NumPy's sight on the way, for example in a Python list, "
                    "and what comes back matches no part of the block"
                )
            own.args = (current.operation, *own.args)
            for each in map(self._first_with_value, current.inputs):
                if each not in seen:
                    seen.add(each)
                    if known := self._recognise(each):
                        own.inputs.append(known)
                    else:
                        waiting.append(each)
        return own
