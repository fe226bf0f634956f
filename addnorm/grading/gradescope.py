"""One learner's results as Gradescope's results.json.

The format: https://github.com/gradescope/autograder_samples/blob/master/docs/specs.md
"""

from collections.abc import Sequence
from typing import Any

from addnorm.grading.results import Result
from addnorm.grading.rows import Graded

# Gradescope's defaults are 768 MB for all processes together, and ten minutes.
# At its time limit it gives 0, so grading must end well before.
LIMITS = {"memory": 150_000_000, "total_seconds": 480}
RANK = {False: 0, None: 1, True: 2}
UNFINISHED = "Grading was stopped before its end, so this is not your mark. Tell your teacher."


def results(
    files: Sequence[Graded], exercises: Sequence[str], seconds: float, is_done: bool
) -> dict[str, Any]:
    """Each exercise gets its best result among the files, and at a tie the later file's.

    Results that are not done are for the case that the command is killed.
    """
    files = sorted(files, key=lambda each: each.row.number)
    found = [result for each in files for result in each.results]
    best = {each.exercise: each for each in sorted(found, key=lambda each: RANK[each.passed])}
    tests = [_test(name, best.get(name), is_done) for name in exercises]
    score = sum(test.get("score", 0) for test in tests)
    notes = [f"{each.row.file}: {note}" for each in files for note in each.row.notes]
    notes += [] if is_done else [UNFINISHED]
    return {
        "score": score,
        "execution_time": round(seconds),
        "output": "\n".join([f"Passed {score} of {len(tests)}.", *notes]),
        "output_format": "text",  # the default would show a learner's text as HTML
        "test_output_format": "text",
        "tests": tests,
    }


def _test(name: str, result: Result | None, is_done: bool) -> dict[str, Any]:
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
