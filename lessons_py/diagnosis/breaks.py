"""Search for one or two small edits of the reference after which it gives the answer's results.

This finds what the answer leaves out, which no small edit of the answer could put back.
"""

import functools
import itertools
import re
from collections import Counter

from lessons_py.course.binding import BASICS
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import references
from lessons_py.diagnosis.code import Code, Edit
from lessons_py.diagnosis.context import Context
from lessons_py.diagnosis.edits import edits_of
from lessons_py.diagnosis.probe import Fingerprint, Probe, fingerprint
from lessons_py.diagnosis.program import Program
from lessons_py.diagnosis.steps import Run
from lessons_py.grading.exercise import Case, Exercise
from lessons_py.grading.outcome import expected_of
from lessons_py.grading.trial import Trial

MOST_BREAKS, MOST_PAIRS = 130, 45
BREAKS = {
    *("extra-step", "extra-argument", "wrong-entry", "wrong-variable", "wrong-function", "swapped"),
    *("transposed", "wrong-axis", "wrong-operator", "brackets", "off-by-one", "wrong-sign", "wrong-order"),
    *("wrong-comparison", "inverted-mask"),
}


class Breaks:
    """Edits of the reference, by the result that each gives on one case."""

    def __init__(self, exercise: Exercise, case: Case) -> None:
        self.program = _reference_program(exercise)
        context = Context(exercise, case, Run(self.program, case))
        self._probe = Probe(exercise, case, self.program.code.source)
        code = self.program.code
        edits = [edit for node in code.nodes for edit in edits_of(code, node, context)]
        ordered = sorted(
            (edit for edit in edits if edit.kind in BREAKS and edit.cost < 3),
            key=lambda edit: (not edit.kind.startswith("extra"), edit.cost),
        )
        self.function = functools.cache(self.program.edited)
        self.result_of = functools.cache(lambda edits: self._probe(self.function(edits))[1])
        right = fingerprint(expected_of(exercise, case).value)
        self.by_result: dict[Fingerprint, list[Edit]] = {}
        self.telling: list[Edit] = []
        for edit in ordered[: 0 if exercise.is_observed else MOST_BREAKS]:
            if result := self.result_of((edit,)):
                self.by_result.setdefault(result, []).append(edit)
                self.telling.append(edit)
        self.by_result.pop(right, None)

    def one_like(self, trial: Trial, result: Fingerprint) -> Edit | None:
        alike = self.by_result.get(result, ()) if result else ()
        return next((edit for edit in alike if trial.behaves_like(self.function((edit,)))), None)

    def two_like(self, trial: Trial, result: Fingerprint, answer: Code) -> tuple[Edit, ...] | None:
        """Only edits that take out a word of which the answer has fewer than the reference."""
        code = self.program.code
        have, right = _words(answer.source), _words(code.source)

        def evidence(edit: Edit) -> int:
            node, new = edit.changes[0]
            lost = _words(code.text(node)) - _words(new)
            gained = _words(new) - _words(code.text(node))
            if any(not have[word] for word in gained) or not lost:
                return 0
            absent = [word for word in lost if have[word] < right[word]]
            return 100 * len(absent) // len(lost) + sum(have[word] <= 1 for word in absent)

        scored = sorted(((evidence(edit), edit) for edit in self.telling), key=lambda pair: -pair[0])
        likely = [edit for score, edit in scored if score]
        pairs = ((a, b) for i, b in enumerate(likely) for a in likely[:i] if _apart(a, b, code))
        for pair in itertools.islice(pairs, MOST_PAIRS):
            if result and self.result_of(pair) == result and trial.behaves_like(self.function(pair)):
                return pair
        return None


def _apart(one: Edit, other: Edit, code: Code) -> bool:
    (a, b, _), (c, d, _) = code.spans([one, other])
    return b <= c or d <= a


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+|[-+*/@]", re.sub(r'""".*?"""|#.*', "", text)))


@functools.cache
def _reference_program(exercise: Exercise) -> Program:
    scope = {**exercise.reference.__globals__, **BASICS, **references()}
    return Program(exercise.id, reference_source(exercise.id), "<the reference>", scope)


breaks_of = functools.lru_cache(maxsize=16)(Breaks)
