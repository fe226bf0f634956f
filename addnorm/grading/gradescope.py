"""One learner's results as Gradescope's results.json.

The format: https://github.com/gradescope/autograder_samples/blob/master/docs/specs.md
"""

from collections.abc import Sequence
from typing import Any

from addnorm.grading.results import Result
from addnorm.grading.rows import Row

RANK = {False: 0, None: 1, True: 2}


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

    def results(self, rows: Sequence[Row], seconds: float) -> dict[str, Any]:
        tests = [self._test(name) for name in self._exercises]
        score = sum(test.get("score", 0) for test in tests)
        notes = [f"{row.file}: {note}" for row in rows for note in row.notes]
        return {
            "score": score,
            "execution_time": round(seconds),
            "output": "\n".join([f"Passed {score} of {len(tests)}.", *notes]),
            "output_format": "text",  # the default would show a learner's text as HTML
            "tests": tests,
        }

    def _test(self, name: str) -> dict[str, Any]:
        result = self._best[name][2] if name in self._best else None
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
