"""A learner's cell or file, and the verdict on each answer in it."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lessons_py.course.answer import Answer
from lessons_py.course.binding import link
from lessons_py.course.registry import exercise_ids, references
from lessons_py.course.source import LABEL, compiled, register_source
from lessons_py.display import events
from lessons_py.display.errors import Failure, explain
from lessons_py.grading.endless import LINES_FOR_A_TRY, EndlessLoop, at_most
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.grader import Verdict, grade, passes
from lessons_py.grading.trial import Trial
from lessons_py.models.files import ModelNotHere
from lessons_py.runner.namespace import Namespace

if TYPE_CHECKING:
    from lessons_py.diagnosis.study import Study


class Submission:
    """The whole source runs once, silently, to see that it does and to find what it defines.

    Its helpers are the reference, so that one mistake does not cascade. `passed` has the learner's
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
        self._predefined = self.namespace.names
        # Not "__main__", so that a script's main part is skipped.
        self.scope: dict[str, Any] = self._predefined | {"__name__": __package__}
        self.failure: Failure | None = None
        self.is_excused = False
        self._failing: dict[str, tuple[Trial, Answer, dict[str, Any]]] = {}
        on_text = [n for n in exercise_ids() if f"def {n}(" in source and load_exercise(n).is_text]
        try:
            with events.muted(), at_most(LINES_FOR_A_TRY, on_text) if on_text else nullcontext():
                filename = register_source(source, LABEL)
                exec(compiled(source, filename), self.scope)
        except (Exception, SystemExit) as error:
            self.failure = explain(error, LABEL)
            # A line that tries the answer on a pretrained model must not need it for a pass.
            # One that tries it on a long text must not cost the pass either.
            self.is_excused = isinstance(error, ModelNotHere | EndlessLoop)

    def defines(self, name: str) -> bool:
        return callable(self.scope.get(name)) and self.scope[name] is not self._predefined[name]

    def exercises(self) -> list[str]:
        """Those that the code defines. A reference function imported as a helper is no answer."""
        return [
            name
            for name in exercise_ids()
            if self.defines(name) and self.scope[name] is not references()[name]
        ]

    def check(self, exercise_id: str) -> Verdict:
        if not self.defines(exercise_id):
            if self.failure:
                return _does_not_run(exercise_id, "The code", self.failure)
            return Verdict(
                exercise_id,
                passed=False,
                title=f"There is no function named {exercise_id}",
                why=f"Keep the line that begins `def {exercise_id}(`, with that exact name.",
            )
        verdict = self._grade(exercise_id)
        if verdict.passed and self.failure and not self.is_excused:
            around = "The function is right, but the code around it"
            return _does_not_run(exercise_id, around, self.failure)
        return verdict

    def _grade(self, name: str) -> Verdict:
        course = vars(link(self._passed, set_aside=exercise_ids()))
        answer = Answer(name, self._source, LABEL)
        self._failing.pop(name, None)
        try:
            scope = answer.define(course)
        except (Exception, SystemExit) as error:
            return _does_not_run(name, "The code", explain(error, LABEL))
        if scope.get(name) is course[name]:
            return _cannot_be_carried(name)
        trial = Trial(load_exercise(name), scope[name])
        verdict = grade(trial, LABEL, answer.statements())
        if verdict.passed:
            return verdict
        if passes(trial.exercise, self.scope[name]):
            return replace(_cannot_be_carried(name), evidence=verdict.evidence, line=verdict.line)
        self._failing[name] = trial, answer, course
        return verdict

    def study(self, exercise_id: str) -> "Study | None":
        """A closer look at an answer that has just failed `check` on a case. None for any other."""
        if exercise_id not in self._failing:
            return None
        from lessons_py.diagnosis.study import Study  # a passing Check never needs it

        return Study(*self._failing[exercise_id], with_prints=self.scope[exercise_id])

    def diagnose(self, exercise_id: str) -> Verdict:
        """The verdict, with all that a closer look adds to it."""
        verdict = self.check(exercise_id)
        study = self.study(exercise_id)
        return study.diagnosis(verdict) if study else verdict


def _does_not_run(exercise_id: str, subject: str, failure: Failure) -> Verdict:
    return Verdict(
        exercise_id,
        passed=False,
        title=f"{subject} does not run",
        why=failure.hint or "",
        evidence=failure.report,
        line=failure.line,
    )


def _cannot_be_carried(exercise_id: str) -> Verdict:
    return Verdict(
        exercise_id,
        passed=False,
        title="The function works only with the rest of this code",
        why="Later cells and your download get the function, with the imports, constants and "
        "helpers that it names. This one relies on more: perhaps on exec, globals(), a change made "
        "inside a print, or a name that only cells have, such as bind or value_and_grad.",
    )
