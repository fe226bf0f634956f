"""Say exactly how an answer fails on one case, whether or not its mistake has a name."""

from lessons_py.grading.case import Case
from lessons_py.grading.comparison import Results
from lessons_py.grading.exercise import Exercise
from lessons_py.grading.loop_limit import EndlessLoop
from lessons_py.grading.outcome import Outcome, expected_of, quietly


def about(exercise: Exercise, case: Case) -> str:
    sizes = ", ".join(f"{name} = {size}" for name, size in exercise.axes.sizes(case.args).items())
    if not case.is_resized:
        return f"{case.about} ({sizes})" if sizes else case.about
    if case.about == exercise.cases[0].about:  # the plain one, whose words only give its sizes
        return f"a small case ({sizes})"
    return f"the case “{case.about}”, resized ({sizes})"


def describe_case(exercise: Exercise, case: Case) -> str:
    return f"Checked on {about(exercise, case)}:\n{describe_inputs(exercise, case)}"


def describe_inputs(exercise: Exercise, case: Case) -> str:
    named = zip(exercise.axes.parameters, map(exercise.kind.show, case.args), strict=False)
    return "\n".join(f"  {name} = {text}" for name, text in named)


def describe_error(error: BaseException) -> str:
    return (
        "It does not end" if isinstance(error, EndlessLoop) else f"It raises {type(error).__name__}"
    )


def describe_difference(
    exercise: Exercise, case: Case, got: Outcome, results: Results = ()
) -> tuple[str, str]:
    """A headline for the way in which a result is wrong, and the evidence.

    Whatever it says beyond the numbers of this case must hold for all the `results`.
    """
    if got.value is None or got.value is Ellipsis:
        return (
            "It returns nothing yet",
            f"It returned {got.value}. End it with `return` and a result.",
        )
    kind, expected = exercise.kind, expected_of(exercise, case).value
    with quietly():
        if found := kind.describe(case.args, got.value, expected, results):
            return found
    is_right = all(kind.same(*pair) for pair in results)
    where = "" if is_right else " on this case, but not on every case"
    return "It changes its input", f"The result itself is right{where}."


def describe_change(exercise: Exercise, got: Outcome) -> str:
    return exercise.kind.describe_change(argument_name(exercise, got.changed or ""), got.resized)


def argument_name(exercise: Exercise, path: str) -> str:
    """From [1]["gamma"] to p["gamma"]."""
    index, _, rest = path[1:].partition("]")
    return exercise.axes.parameters[int(index)] + rest
