"""Grade a file in a process of its own, which can be ended whatever the code does."""

import importlib.util
import multiprocessing
import os
from collections.abc import Mapping, Sequence
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from addnorm.progress_file import answers_in
from lessons_py.course.registry import exercise_ids
from lessons_py.grading.grader import Verdict
from lessons_py.grading.submission import Submission

MAX_FILE_BYTES = 5_000_000
START_SECONDS = 120  # for Python and NumPy to start on a busy machine


class CannotGrade(Exception):
    """The file as a whole cannot be graded."""


class _Stopped(Exception):
    """The grading process gave no answer."""


def check_file(path: Path, exercise: str | None, timeout: float) -> list[Verdict]:
    if exercise is not None and exercise not in exercise_ids():
        raise CannotGrade(
            f"there is no exercise {exercise!r}. They are: {', '.join(exercise_ids())}"
        )
    text = _read(path)
    if path.suffix != ".json" and not text.lstrip().startswith("{"):
        return check_source(text, exercise, timeout)
    try:
        answers = answers_in(text)
    except ValueError as error:
        raise CannotGrade(f"cannot read {path} as a progress file: {error}") from None
    if exercise is not None and exercise not in answers:
        raise CannotGrade(f"{path} has no answer to {exercise}")
    names = answers if exercise is None else [exercise]
    return [_check_answer(answers, name, timeout) for name in names]


def _check_answer(answers: Mapping[str, str], exercise: str, timeout: float) -> Verdict:
    """One cell of a progress file. If it does not run, the other cells are still graded."""
    try:
        return check_source(answers[exercise], exercise, timeout, answers)[0]
    except CannotGrade as error:
        return Verdict(exercise, passed=False, title="It could not be graded", why=str(error))


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CannotGrade(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise CannotGrade(f"{path} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    try:
        return importlib.util.decode_source(content)  # as Python itself reads a file
    except (SyntaxError, UnicodeError) as error:
        raise CannotGrade(f"{path} is not UTF-8 text ({error}). Save it as UTF-8.") from None


def check_source(
    source: str, exercise: str | None, timeout: float, others: Mapping[str, str] | None = None
) -> list[Verdict]:
    """`others` has the learner's other answers, whose own keywords this source may use."""
    grader = _Grader(source, others or {}, timeout)
    try:
        defined, failure = grader.start(exercise)
        if not defined:
            wanted = f"no function named {exercise}" if exercise else "none of the exercises"
            known = "" if exercise else f": {', '.join(exercise_ids())}"
            raise CannotGrade(failure or f"the file defines {wanted}{known}")
        verdicts = {name: grader.check(name) for name in defined}
        # One mistake must not cascade: try each failure again without the other failed functions.
        failed = [name for name in defined if not verdicts[name].passed]
        for name in failed:
            if len(failed) > 1:
                verdicts[name] = grader.check(name, [other for other in failed if other != name])
            verdicts[name] = grader.diagnose(verdicts[name])
        return list(verdicts.values())
    finally:
        grader.stop()


class _Grader:
    def __init__(self, source: str, others: Mapping[str, str], timeout: float) -> None:
        self._work, self._timeout = (source, others), timeout
        self._process: Any = None

    def start(self, exercise: str | None) -> tuple[list[str], str | None]:
        """Run the file. Return the exercises to grade, and the error that the file raised."""
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, *self._work, exercise))
        self._process.start()
        theirs.close()
        try:
            self._receive(START_SECONDS)
            return self._receive(self._timeout)
        except _Stopped as stopped:
            raise CannotGrade(f"the code outside the functions {stopped}") from None

    def check(self, exercise: str, use_reference_for: Sequence[str] = ()) -> Verdict:
        if self._process is None:
            self.start(exercise)
        self._pipe.send((exercise, use_reference_for))
        try:
            return self._receive(self._timeout)
        except _Stopped as stopped:
            self.stop()
            return Verdict(exercise, passed=False, title=f"It {stopped}")

    def diagnose(self, verdict: Verdict) -> Verdict:
        """Look more closely at a failure. If that takes too long or crashes, the verdict stands."""
        if verdict.passed or self._process is None:
            return verdict
        self._pipe.send(verdict)
        try:
            return self._receive(self._timeout)
        except _Stopped:
            self.stop()
            return verdict

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._process = None

    def _receive(self, seconds: float) -> Any:
        try:
            if self._pipe.poll(seconds):
                return self._pipe.recv()
        except (EOFError, OSError):
            raise _Stopped("made Python exit or crash") from None
        raise _Stopped(f"did not finish in {seconds:g} seconds. Look for a loop that never ends")


def _serve(pipe: Connection, source: str, others: Mapping[str, str], exercise: str | None) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    pipe.send("started")
    submission = Submission(source, others)
    defined = (
        submission.exercises() if exercise is None else [exercise] * submission.defines(exercise)
    )
    failure = submission.failure
    parts = (failure.report, failure.hint) if failure else ()
    pipe.send((defined, failure and "\n".join(["the file does not run.", *filter(None, parts)])))
    while True:
        request = pipe.recv()
        if isinstance(request, Verdict):
            study = submission.study(request.exercise)
            pipe.send(study.diagnosis(request) if study else request)
        else:
            pipe.send(submission.check(*request))
