"""A puzzle is a known mistake's own code. It fails as the mistake does, and does not say why."""

import ast
import functools
import html
import importlib
import json
import re
import sys
from dataclasses import asdict

import markdown
import pytest

from addnorm import practice as command
from addnorm.lessons import practice
from addnorm.lessons.course import exercise_addresses
from addnorm.lessons.practice import blank_signature, puzzles_of
from addnorm.lessons.syntax import AuthoringError
from lessons_py import exercises
from lessons_py.course import registry
from lessons_py.course.binding import BASICS
from lessons_py.course.registry import exercise_ids, references
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.outcome import attempt, outcome_of, same_outcome
from site_tests.support.practice import contents_in

puzzles_once = functools.cache(puzzles_of)


def puzzles(exercise):
    return puzzles_once(exercise)[0]


def test_most_known_mistakes_become_puzzles():
    known = sum(len(load_exercise(each).mistakes) for each in exercise_ids())
    assert sum(len(puzzles(each)) for each in exercise_ids()) > 0.7 * known


@pytest.mark.parametrize("name", exercise_ids())
def test_a_puzzle_does_what_its_mistake_does_on_every_case(name):
    """test_exercises.py proves that Check names each mistake, so it names each puzzle's too."""
    exercise = load_exercise(name)
    mistakes = {each.id: each.function for each in exercise.mistakes}
    for puzzle in puzzles(name):
        cell = BASICS | references()
        exec(puzzle.code, cell)
        for case in exercise.cases:
            got = attempt(exercise, cell[name], case.args)
            wanted = outcome_of(exercise, mistakes[puzzle.mistake], case)
            assert same_outcome(exercise, got, wanted), (puzzle.code, case.about)


@pytest.mark.parametrize("name", exercise_ids())
def test_every_exercise_has_puzzles_that_differ_and_give_nothing_away(name):
    found = puzzles(name)
    assert len(found) > len(load_exercise(name).mistakes) / 3
    assert len({each.code for each in found}) == len({each.key for each in found}) == len(found)
    for puzzle in found:
        function = ast.parse(puzzle.code).body[-1]
        assert (function.name, ast.get_docstring(function)) == (name, None)
        assert not function.args.kwonlyargs
        assert not re.fullmatch(r"return \w+", ast.unparse(function.body[0]))
        assert "#" not in puzzle.code
        for node in ast.walk(function):
            is_an_option = isinstance(node, ast.Compare) and isinstance(node.left, ast.Constant)
            assert not (is_an_option and isinstance(node.left.value, str)), puzzle.code
        words = set(re.findall(r"\w+", puzzle.code)) - references().keys()
        names = [word.strip("_").split("_") for word in words if "_" in word]
        assert puzzle.mistake.split("-") not in names
        symptom = json.dumps(asdict(puzzle.symptom), ensure_ascii=False)
        assert puzzle.title.rstrip(".") not in symptom
        assert "+=" not in puzzle.symptom.evidence
    blank = ast.parse(blank_signature(name)).body[-1]
    assert (blank.name, ast.unparse(blank.body)) == (name, "pass")


def test_a_puzzle_keeps_the_key_under_which_learners_have_stored_their_drafts():
    assert {each.mistake: each.key for each in puzzles("layer_norm")}["no-eps"] == "a19700"


def test_the_page_has_each_task_and_none_of_its_hints(monkeypatch):
    monkeypatch.setattr(practice, "puzzles_of", puzzles_once)
    page = markdown.markdown("::: practice", extensions=["addnorm.lessons.extension"])
    assert contents_in(page).keys() == exercise_addresses().keys()
    assert contents_in(page)["gelu"]["puzzles"] == [asdict(each) for each in puzzles("gelu")]
    assert "Head 0 takes the first" in page
    assert "Project first, at the full width" not in html.unescape(page)


NEW_EXERCISE = {
    "starter.py": """
def double(x):
    return 2 * x

def to_do(x):
    pass

def halve(x: float, unused=1e-5):
    return x + 0

print(halve(4))

def expect(output): ...
""",
    "solution.py": "def halve(x):\n    return x / 2\n",
    "cases.py": """
from lessons_py.exercises.inputs import Draw, case
def cases(): return [case("three numbers", Draw().array(3))]
""",
    "mistakes.py": '''
import math
from typing import Literal

from lessons_py.exercises.halve.solution import halve
from lessons_py.transformer import relu

SIMULATED = ("imitation",)
_DIVISOR = math.e

def _over(x):
    return relu(x) / _DIVISOR

def thirds(x: float, *, by: float = 3e0):
    """It divides by {by:g}.

    A half is one of two parts."""
    return x / by

def shifted(x, *, way: Literal["up", "down", "off"] = "down"):
    """It shifts {way}."""
    é = x + 1 if way == "up" else x - len(way) if way in ("down",) else x
    return é if len(x) else x

def with_a_helper(x):
    """It divides by e."""
    return _over(x)

def untouched(x):
    """It does nothing."""
    return x

def like_the_starter(x):
    """It multiplies by 1."""
    return x * 1

def imitation(x):
    """It rounds."""
    return x / 2.5

def with_the_reference(x):
    """It has the wrong sign."""
    return -halve(x)

def with_another_mistake(x):
    """It has two faults."""
    return -thirds(x)

def right(x):
    """It is no mistake."""
    return x * 0.5
''',
}


@pytest.fixture
def halve(tmp_path, monkeypatch):
    """The folder of a teacher's exercise, which is the course's only one."""
    folder = tmp_path / "halve"
    folder.mkdir()
    for name, text in NEW_EXERCISE.items():
        (folder / name).write_text(text, "utf-8")
    monkeypatch.setattr(exercises, "__path__", [*exercises.__path__, str(tmp_path)])
    for module in (registry, practice):
        monkeypatch.setattr(module, "EXERCISES", tmp_path)

    def forget():
        for cached in (exercise_ids, references, load_exercise):
            cached.cache_clear()
        for name in [each for each in sys.modules if each.startswith("lessons_py.exercises.halve")]:
            del sys.modules[name]
        importlib.invalidate_caches()

    forget()
    yield folder
    forget()


def test_a_new_exercises_mistakes_are_shown_as_written_with_what_they_need(halve):
    found, left_out = puzzles_of("halve")
    assert {each.mistake: each.code for each in found} == {
        "thirds": "def halve(x):\n    return x / 3e0",
        "shifted": 'def halve(x):\n    é = x - len("down")\n    return é if len(x) else x',
        "with-a-helper": "import math\n\n\n_DIVISOR = math.e\n\n\n"
        "def _over(x):\n    return relu(x) / _DIVISOR\n\n\ndef halve(x):\n    return _over(x)",
    }
    assert found[0].title == "It divides by 3."
    assert found[0].symptom.title == "Every value is 0.6667 times what it should be"
    assert left_out["untouched"] == left_out["like-the-starter"] == "it is a stub"
    assert "imitates" in left_out["imitation"]
    assert "calls the reference" in left_out["with-the-reference"]
    assert "another mistake" in left_out["with-another-mistake"]
    assert left_out["right"] == "it passes"


def test_from_memory_shows_the_def_line_below_the_starters_finished_helpers(halve):
    assert blank_signature("halve") == (
        "def double(x):\n    return 2 * x\n\n\ndef halve(x, unused=1e-5):\n    pass"
    )
    (halve / "starter.py").write_text("halve = abs\n\ndef expect(output): ...\n")
    with pytest.raises(AuthoringError, match=r"the starter of 'halve' has no `def halve\(`"):
        blank_signature("halve")


def test_the_command_prints_the_puzzles_and_why_the_others_are_left_out(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["practice", "gelu"])
    command.main()
    printed = capsys.readouterr().out
    assert all(each.code in printed for each in puzzles("gelu"))
    assert "# gelu, not-bent is left out: it is a stub" in printed
