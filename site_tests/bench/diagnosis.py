"""python -m site_tests.bench.diagnosis: how often a failed Check names the mistake and finds its line."""

import random
import signal
import tomllib
from collections import Counter

from addnorm.paths import ROOT
from lessons_py.course.registry import exercise_ids
from lessons_py.runner.submission import Submission
from site_tests.support.answers import right_answers
from site_tests.support.mutation import is_passed, mutants

ANSWERS = ROOT / "site_tests/fixtures/unseen-answers.toml"
# These say when the answer fails or how its result differs, and not what in the code is the cause.
GENERAL = (
    "wrong-with",
    "wrong-on",
    "wrong-when",
    "wrong-for",
    "needs-",
    "mixes-",
    "argument-ignored",
)
GENERAL += ("constant-factor", "result-transposed", "right-numbers")


class Endless(BaseException):
    pass


def _end(*_):
    raise Endless


def fails(source, exercise):
    """False for a mutant that never ends, which has no verdict to look at."""
    before = signal.signal(signal.SIGVTALRM, _end)
    signal.setitimer(signal.ITIMER_VIRTUAL, 1)  # a second of this process's own work
    try:
        return not is_passed(source, exercise)
    except Endless:
        return False
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def tally_line(counts, verdict, line):
    counts["one-line faults"] += 1
    found = verdict.suspect_line
    counts["no line" if not found else "right line" if found == line else "wrong line"] += 1


def on_mutants(for_each_answer, seed):
    """A random sample of the failing mutants of every reference and accepted variant."""
    counts, rng = Counter(), random.Random(seed)
    for exercise in exercise_ids():
        for source in right_answers(exercise).values():
            every = mutants(source, rng)
            failing = ((line, text) for _, line, text in every if fails(text, exercise))
            for _, (line, text) in zip(range(for_each_answer), failing, strict=False):
                verdict = Submission(text).diagnose(exercise)
                tally_line(counts, verdict, line)
                counts["named"] += bool(verdict.mistake)
                counts["second problem"] += len(verdict.mistakes) > 1
    return counts


def on_unseen_answers():
    counts = Counter()
    for answer in tomllib.loads(ANSWERS.read_text("utf-8"))["answer"]:
        verdict = Submission(answer["code"]).diagnose(answer["exercise"])
        if not answer["fault"]:
            counts["right answers"] += 1
            counts["right answers refused"] += not verdict.passed
            continue
        counts["wrong answers"] += 1
        counts["wrong answers passed"] += verdict.passed
        counts["named"] += bool(verdict.mistake)
        counts["named, but only in general"] += (verdict.mistake or "").startswith(GENERAL)
        counts["two named"] += len(verdict.mistakes) > 1
        if answer["line"]:
            tally_line(counts, verdict, answer["line"])
            counts["second problem"] += len(verdict.mistakes) > 1
    return counts


if __name__ == "__main__":
    for title, counts in [("Unseen answers", on_unseen_answers()), ("Mutants", on_mutants(12, 7))]:
        print(title, *(f"{count:6} {name}" for name, count in counts.items()), sep="\n")
