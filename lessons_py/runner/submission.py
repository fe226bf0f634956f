"""A learner's whole cell under Check: the verdict on its answer, and notes on the rest of it."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lessons_py.base import events
from lessons_py.base.missing_model import ModelNotHere
from lessons_py.base.source import LABEL, compiled, register_source
from lessons_py.course.answer import Answer
from lessons_py.course.binding import link
from lessons_py.course.registry import Function, exercise_ids
from lessons_py.display.errors import Failure, explain
from lessons_py.grading.answers import evaluate, verdict_on
from lessons_py.grading.evaluation import Evaluation
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.grader import Verdict, passes
from lessons_py.grading.loop_limit import LINES_FOR_A_TRY, EndlessLoop, line_limit
from lessons_py.runner.namespace import Namespace

if TYPE_CHECKING:
    from lessons_py.grading.diagnosis.diagnoser import Diagnoser


class Submission:
    """Its helpers are the reference, so that one mistake does not cascade. `passed` has the learner's
    other answers, which only get the calls that the reference cannot take: softmax(x, axis=-1).
    """

    def __init__(self, source: str, passed: Mapping[str, str] | None = None) -> None:
        self._source, self._passed = source, dict(passed or {})
        self.namespace = Namespace(
            {
                "action": "check",
                "cell": "",
                "code": source,
                "answers": self._passed,
                "set_aside": exercise_ids(),
            }
        )
        self._failing: dict[str, tuple[Evaluation, Answer, dict[str, Any]]] = {}

    @functools.cached_property
    def _whole_run(self) -> tuple[dict[str, Any], BaseException | None]:
        """All of the source runs once, silently. That changes no verdict, only what is said."""
        # Not "__main__", so that a script's main part is skipped.
        scope = self.namespace.names | {"__name__": __package__}
        source = self._source
        defined = [load_exercise(name) for name in exercise_ids() if f"def {name}(" in source]
        limited = [each.id for each in defined if each.kind.most_lines(each.cases[0].args)]
        try:
            with events.muted(), line_limit(LINES_FOR_A_TRY if limited else None, limited):
                exec(compiled(source, register_source(source, LABEL)), scope)
        except (Exception, SystemExit) as error:
            return scope, error
        return scope, None

    @property
    def scope(self) -> dict[str, Any]:
        return self._whole_run[0]

    @property
    def failure(self) -> Failure | None:
        """Why the source does not run to its end. It is no fault to try an answer on a pretrained
        model that is not here, or on a text that is too long for Check."""
        error = self._whole_run[1]
        is_exit = isinstance(error, SystemExit) and not error.code
        if error is None or is_exit or isinstance(error, ModelNotHere | EndlessLoop):
            return None
        return explain(error, LABEL)

    def defines(self, name: str) -> bool:
        return callable(self.scope.get(name)) and self.scope[name] is not self.namespace.names[name]

    def check(self, name: str) -> Verdict:
        course = vars(link(self._passed, set_aside=exercise_ids()))
        answer = Answer(name, self._source, LABEL)
        self._failing.pop(name, None)
        evaluation = evaluate(answer, course)
        verdict = (
            verdict_on(answer, evaluation) if isinstance(evaluation, Evaluation) else evaluation
        )
        if verdict.passed:
            verdict.notes += [_beside_it(self.failure)] if self.failure else []
            return verdict
        if verdict.mistake != "own-reference" and self._passes_in_its_cell(name):
            return replace(_needs_its_cell(name), evidence=verdict.evidence, line=verdict.line)
        if isinstance(evaluation, Evaluation):
            self._failing[name] = evaluation, answer, course
        return verdict

    def _passes_in_its_cell(self, name: str) -> bool:
        return self.defines(name) and passes(load_exercise(name), self.scope[name])

    def diagnoser(self, name: str) -> "Diagnoser | None":
        """A closer look at an answer that has just failed `check` on a case. None for any other."""
        if name not in self._failing:
            return None
        from lessons_py.grading.diagnosis.diagnoser import Diagnoser  # a pass never needs it

        evaluation, answer, course = self._failing[name]
        with_prints: Function = self.scope[name] if self.defines(name) else evaluation.function
        return Diagnoser(evaluation, answer, course, with_prints)

    def diagnose(self, name: str) -> Verdict:
        """The verdict, with all that a closer look adds to it."""
        verdict = self.check(name)
        diagnoser = self.diagnoser(name)
        return diagnoser.diagnose(verdict) if diagnoser else verdict


def _beside_it(failure: Failure) -> str:
    where = f" at line {failure.line}" if failure.line else ""
    said = f"The function is right, but the code around it stops{where}, with {failure.summary}"
    return " ".join(filter(None, [said.removesuffix(".") + ".", failure.hint]))


def _needs_its_cell(name: str) -> Verdict:
    return Verdict(
        name,
        passed=False,
        title="The function works only with the rest of this code",
        why="Later cells and your download get the function, with the imports, constants and "
        "helpers that it names. This one relies on more: perhaps on exec, globals(), a change made "
        "inside a print, or a name that only cells have, such as bind or value_and_grad.",
    )
