"""One learner's results as Gradescope's results.json.

The format: https://github.com/gradescope/autograder_samples/blob/master/docs/specs.md
"""

from collections.abc import Sequence
from typing import Any

from addnorm.grading.results import Result
from addnorm.grading.rows import Row

# Gradescope's defaults are 768 MB for all processes together, and ten minutes.
LIMITS = {"memory": 150_000_000, "total_seconds": 480}
RANK = {False: 0, None: 1, True: 2}
UNFINISHED = "Grading was stopped before its end, so this is not your mark. Tell your teacher."


class Gradescope:
    """A submission may have several files. Each exercise gets its best result among them."""

    def __init__(self, exercises: Sequence[str]) -> None:
        self._exercises = exercises
        self._best: dict[str, tuple[int, int, Result]] = {}

    def add(self, row: Row, results: Sequence[Result]) -> None:
        for result in results:
            ranked = RANK[result.passed], row.number, result
            self._best[result.exercise] = max(
                ranked, self._best.get(result.exercise, ranked), key=lambda each: each[:2]
            )

    def results(self, rows: Sequence[Row], seconds: float, is_done: bool) -> dict[str, Any]:
        """Those that are not done are for the case that the command is killed."""
        tests = [self._test(name, is_done) for name in self._exercises]
        score = sum(test.get("score", 0) for test in tests)
        notes = [f"{row.file}: {note}" for row in rows for note in row.notes]
        notes += [] if is_done else [UNFINISHED]
        return {
            "score": score,
            "execution_time": round(seconds),
            "output": "\n".join([f"Passed {score} of {len(tests)}.", *notes]),
            "output_format": "text",  # the default would show a learner's text as HTML
            "test_output_format": "text",
            "tests": tests,
        }

    def _test(self, name: str, is_done: bool) -> dict[str, Any]:
        result = self._best[name][2] if name in self._best else None
        if not is_done and not (result and result.passed):  # a later file may have a pass
            result = Result(name, None, UNFINISHED)
        if result and result.passed is None:  # with no score, it is shown as information
            return {"name": f"{name} (not graded)", "output": result.message}
        passed = bool(result and result.passed)
        return {
            "name": name,
            "score": int(passed),
            "max_score": 1,
            "status": "passed" if passed else "failed",
            "output": result.message if result else "No answer was handed in.",
        }
