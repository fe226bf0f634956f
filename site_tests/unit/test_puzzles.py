"""A known mistake becomes a person's own code, which fails as the mistake does."""

import ast
import html
import inspect
import json
import re
import shutil
import subprocess
import sys
import textwrap

import markdown
import pytest

from addnorm.lessons.course import exercise_addresses
from addnorm.paths import DOCS, ROOT
from addnorm.practice.nodes import Unclean
from addnorm.practice.rewriting import formatted, rewrite
from lessons_py.course.registry import exercise_ids, exercise_module, references
from lessons_py.grading.exercise import load_exercise, public_functions
from lessons_py.runner.submission import Submission
from site_tests.support.practice import contents_in, practice_contents

HELPERS = """
import math
import numpy as np
_ROOT = 2
def _split(x): return x.reshape(2, -1)
def _split_wrongly(x): return x.reshape(-1, 2)
def _hide(x, fill=-np.inf): return np.where(x > 0, x, fill)
def _scale(x, gain=1, shift=0): return x * gain + shift
def _layer(x, y, split=_split, **changes): return _scale(split(x), **changes) @ split(y).T
def _biased(x, p): return x + p["b_" + "q"] + p[f"b_{'k'}"]
def _clear(x): x[0] = 0
def _first_positive(xs):
    for x in xs:
        if x > 0:
            return x
"""


def rewritten(mistake):
    source = HELPERS + textwrap.dedent(mistake)
    return formatted([rewrite(source, "wrong", "answer", {"np", *references()})])[0]


@pytest.mark.parametrize(
    ("mistake", "body"),
    [
        ("def wrong(x): 'Title.'; return _scale(x)", "return x"),
        ("def wrong(x): _clear(x); return x", "x[0] = 0\n    return x"),
        ("def wrong(x): return _scale(x, gain=len(x) ** 0.5)", "return x * len(x) ** 0.5"),
        ("def wrong(x: int, *, fill: float = -1e-9): return _hide(x, fill)", "return np.where(x > 0, x, -1e-9)"),
        ("def wrong(x, *, step=2):\n  if step == 1: return x\n  return -x", "return -x"),
        ("def wrong(x): return x ** _ROOT, x", "return x**2, x"),
        ("def wrong(x): return attention(x, x, x, None)", "return attention(x, x, x)"),
        ("def wrong(x): return _biased(1 - x, x | {f'b_{c}': 0 for c in 'q'})", 'return 1 - x + x["b_k"]'),
    ],
)  # fmt: skip
def test_helpers_switches_and_docstrings_leave_no_trace(mistake, body):
    assert rewritten(mistake) == f"def answer(x):\n    {body}"


def test_a_helper_that_is_called_twice_stays_under_a_neutral_name():
    assert rewritten("def wrong(x, y): return _layer(x, y, _split_wrongly, shift=math.e)") == (
        "import math\n\n\ndef split(x):\n    return x.reshape(-1, 2)\n\n\n"
        "def answer(x, y):\n    return (split(x) + math.e) @ split(y).T"
    )


def test_a_helpers_variable_does_not_overwrite_one_that_is_still_needed():
    names = {}
    mistake = """
    def _cubed(x):
        for _ in range(2):
            x = x * 3
        return x
    def wrong(x): return _cubed(x + 1) - x
    """
    exec(rewritten(mistake), names)
    assert names["answer"](10) == 89


def test_a_while_loop_keeps_what_its_test_and_its_next_turn_read():
    names = {}
    mistake = """
    def _halvings(x, limit):
        count = 0
        while _scale(x, gain=2) > limit:
            x, count = x // 2, count + 1
        return count
    def wrong(x): return _halvings(x + 1, x // 4) + x
    """
    exec(rewritten(mistake), names)
    assert names["answer"](40) == 43


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        ("def wrong(x): return _first_positive(x)", "returns from inside a loop"),
        ("def wrong(x): return list(map(_split, x))", "passes a helper"),
        ("def wrong(x): return _imported(x)", "still names _imported"),
        ("def wrong(x): return answer(x).T", "calls the function"),
        ("def wrong(x): return wrong(x)", "calls itself"),
        ("wrong = _split", "not a plain `def`"),
    ],
)
def test_what_cannot_be_written_plainly_is_refused_with_the_reason(mistake, reason):
    with pytest.raises(Unclean, match=reason):
        rewritten(mistake)


def test_most_known_mistakes_become_puzzles():
    puzzles = sum(len(content["puzzles"]) for content in practice_contents().values())
    assert puzzles > 0.7 * sum(len(load_exercise(each).mistakes) for each in exercise_ids())


@pytest.mark.parametrize("exercise", exercise_ids())
def test_every_exercise_has_puzzles_that_give_nothing_away(exercise):
    content = practice_contents()[exercise]
    assert len(content["puzzles"]) > len(load_exercise(exercise).mistakes) / 3
    for puzzle in content["puzzles"]:
        tree = ast.parse(puzzle["code"])
        function = tree.body[-1]
        assert (function.name, ast.get_docstring(function)) == (exercise, None)
        assert not function.args.kwonlyargs
        assert not re.fullmatch(r"return \w+", ast.unparse(function.body[0]))
        words = set(re.findall(r"\w+", puzzle["code"])) - references().keys()
        assert puzzle["mistake"] not in {"-".join(w.split("_")) for w in words if "_" in w}
        assert puzzle["title"].rstrip(".") not in json.dumps(puzzle["symptom"], ensure_ascii=False)
        assert "+=" not in puzzle["symptom"]["evidence"]
    blank = ast.parse(content["signature"]).body[-1]
    assert (blank.name, ast.unparse(blank.body)) == (exercise, "pass")


@pytest.mark.parametrize(
    "which", [slice(1), pytest.param(slice(1, None), marks=pytest.mark.slow)], ids=["first", "rest"]
)
@pytest.mark.parametrize("exercise", exercise_ids())
def test_check_names_the_mistake_that_a_puzzle_was_made_from(exercise, which):
    for puzzle in practice_contents()[exercise]["puzzles"][which]:
        verdict = Submission(puzzle["code"]).check(exercise)
        assert (verdict.passed, verdict.mistake) == (False, puzzle["mistake"]), puzzle["code"]


@pytest.mark.slow
def test_right_answers_in_other_styles_are_rewritten_to_right_answers_or_refused():
    """They use more of Python than today's mistakes do."""
    kept = refused = 0
    for exercise in exercise_ids():
        module = exercise_module(exercise, "accepted")
        for name in public_functions(module):
            try:
                code = rewrite(inspect.getsource(module), name, exercise, {"np", *references()})
            except Unclean:
                refused += 1
                continue
            kept += 1
            assert Submission(code).check(exercise).passed, f"{name}:\n{code}"
    assert kept > 3 * refused


def test_the_page_has_each_task_and_none_of_its_hints():
    page = markdown.markdown("::: practice", extensions=["addnorm.lessons.extension"])
    assert contents_in(page).keys() == exercise_addresses(DOCS).keys()
    assert "Head 0 takes the first" in page
    assert "Project first, at the full width" not in html.unescape(page)


NEW_EXERCISE = {
    "task.md": "Write `halve(x)`.\n\n## Hint\n\nDivide.\n",
    "starter.py": "def halve(x):\n    return x\n\n\ndef expect(output): ...\n",
    "solution.py": "def halve(x):\n    return x / 2\n",
    "accepted.py": "",
    "cases.py": """
from lessons_py.exercises.inputs import Draw, case
def cases(): return [case("three numbers", Draw().array(3))]
""",
    "mistakes.py": '''
SIMULATED = ("imitation",)
def _over(x, divisor): return x / divisor
def _same(x): return x
def thirds(x, *, by=3):
    """It divides by {by}.

    A half is one of two parts."""
    return _over(x, by)
def untouched(x):
    """It does nothing."""
    return _same(x)
def imitation(x):
    """It rounds."""
    return _over(x, 2.5)
def not_what_it_seems(x):
    """It divides by 5."""
    return _over(x, 4)
not_what_it_seems.__code__ = (lambda x: x / 5).__code__
''',
}


def test_a_new_exercise_joins_by_itself_with_its_clean_mistakes_only(tmp_path):
    for folder in ("addnorm", "lessons_py"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "requirements.txt", tmp_path)
    files = {f"lessons_py/exercises/halve/{name}": text for name, text in NEW_EXERCISE.items()}
    files["docs/lessons/halves.md"] = "# Halves\n\n::: exercise halve\n"
    files["mkdocs.yml"] = "nav:\n  - Part:\n      - lessons/halves.md\n"

    def build():
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        code = "from addnorm.practice.page import practice; print(practice(None))"
        return contents_in(
            subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
        )

    content = build()["halve"]
    assert content["signature"] == "def halve(x):\n    pass"
    (puzzle,) = content["puzzles"]
    assert puzzle["code"] == "def halve(x):\n    return x / 3"
    assert puzzle["title"] == "It divides by 3."
    assert puzzle["symptom"]["title"] == "Every value is 0.6667 times what it should be"

    files["lessons_py/exercises/halve/mistakes.py"] = "def doubles(x):\n    return x * 2\n"
    assert [each["mistake"] for each in build()["halve"]["puzzles"]] == ["doubles"]  # not cached
