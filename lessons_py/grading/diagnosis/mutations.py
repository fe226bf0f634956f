"""Search for one or two small edits of the reference after which it gives the answer's results.

This finds what the answer leaves out, which no small edit of the answer could put back.
"""

import functools
import itertools
import re

from lessons_py.base.caches import between_runs
from lessons_py.course.binding import BASICS
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import references
from lessons_py.grading.case import Case
from lessons_py.grading.diagnosis.fingerprints import (
    Fingerprint,
    can_try_edits,
    fingerprint,
    quick_result,
)
from lessons_py.grading.diagnosis.messages import made_by
from lessons_py.grading.diagnosis.program import Program
from lessons_py.grading.diagnosis.trace import Trace
from lessons_py.grading.edits.code import Code, Edit, words_in
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import Exercise, Finding
from lessons_py.grading.outcome import expected_of

MOST_MUTANTS, MOST_PAIRS = 130, 45
COSTLIEST = 2
MUTATIONS = {
    *("extra-step", "extra-argument", "wrong-entry", "wrong-variable", "wrong-function", "swapped"),
    *("transposed", "wrong-axis", "wrong-operator", "brackets", "off-by-one", "wrong-sign"),
    *("wrong-order", "wrong-comparison", "inverted-mask"),
}


def like_a_mutant(evaluation: Evaluation, answer: Code) -> Finding | None:
    if not evaluation.has_telling_results:
        return None
    mutants = mutants_of(evaluation.exercise, evaluation.shown)
    for edit in mutants.by_result.get(fingerprint(evaluation.got(evaluation.shown).value), ()):
        if evaluation.behaves_like(mutants.function((edit,))):
            return made_by(edit, mutants.program.code, answer)
    return None


class Mutants:
    """Edits of the reference, by the result that each gives on one case. Omissions come first."""

    def __init__(self, exercise: Exercise, case: Case) -> None:
        scope = {**exercise.reference.__globals__, **BASICS, **references()}
        self.program = Program(exercise, reference_source(exercise.id), "<the reference>", scope)
        self.function = functools.cache(self.program.edited)
        self._result_of = functools.cache(
            lambda edits: quick_result(exercise, self.function(edits), case)[1]
        )
        self.by_result: dict[Fingerprint, list[Edit]] = {}
        self._that_run: list[Edit] = []
        if not exercise.kind.compares_the_result or not can_try_edits(exercise, case):
            return
        nodes, context = self.program.code.nodes, Trace(self.program, case).context()
        edits = [edit for node in nodes for edit in self.program.edits_at(node, context)]
        edits = [edit for edit in edits if edit.mistake in MUTATIONS and edit.cost <= COSTLIEST]
        edits.sort(key=lambda edit: (not edit.mistake.startswith("extra"), edit.cost))
        for edit in edits[:MOST_MUTANTS]:
            if result := self._result_of((edit,)):
                self.by_result.setdefault(result, []).append(edit)
                self._that_run.append(edit)
        self.by_result.pop(fingerprint(expected_of(exercise, case).value), None)

    def two_like(self, evaluation: Evaluation, answer: Code) -> tuple[Edit, ...]:
        """There are too many pairs to try. So each edit must take out a word, such as `gelu`, that
        the answer has fewer of than the reference.
        """
        code, result = self.program.code, fingerprint(evaluation.got(evaluation.shown).value)
        has, should_have = words_in(answer.source), words_in(code.source)

        def evidence(edit: Edit) -> int:
            node, new = edit.changes[0]
            before, after = words_in(code.text(node)), words_in(new)
            lost = before - after
            if not lost or any(not has[word] for word in after - before):
                return 0
            lacking = [word for word in lost if has[word] < should_have[word]]
            calls = lost.keys() & re.findall(r"(\w+)\(", code.text(node))
            if calls and calls.isdisjoint(lacking):
                return 0  # the answer has that step, with other names in it
            return 100 * len(lacking) // len(lost) + sum(has[word] <= 1 for word in lacking)

        scores = {edit: evidence(edit) for edit in self._that_run}
        likely = sorted(filter(scores.get, scores), key=lambda edit: -scores[edit])
        pairs = ((a, b) for i, b in enumerate(likely) for a in likely[:i] if _are_apart(a, b, code))
        for pair in itertools.islice(pairs, MOST_PAIRS):
            if self._result_of(pair) == result and evaluation.behaves_like(self.function(pair)):
                return pair
        return ()


mutants_of = between_runs(16)(Mutants)


def _are_apart(one: Edit, other: Edit, code: Code) -> bool:
    (start, end, _), (other_start, other_end, _) = code.spans([one, other])
    return end <= other_start or other_end <= start
