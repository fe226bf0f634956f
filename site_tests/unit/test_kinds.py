"""An exercise declares its kind, and a new kind needs no change outside the exercise's folder."""

import json
import shutil
import subprocess
import sys
from types import ModuleType

import pytest

from addnorm.paths import LESSONS_PY
from lessons_py.course.portable import reference_source
from lessons_py.course.registry import exercise_module
from lessons_py.grading.exercise import load_exercise
from lessons_py.grading.kinds.text import Text

SOLUTION = "def distinct(words):\n    return set(words)"
FOLDER = {
    "solution.py": SOLUTION,
    "mistakes.py": "",
    "cases.py": """
from lessons_py.exercises.inputs import case
from lessons_py.grading.kinds.base import Kind

class AnyOrder(Kind):
    hints = [("TypeError", "Words are strings.")]

    def all_cases(self, listed):
        return [*listed, case("no words", [])]

    def most_lines(self, args):
        return 50

    def same(self, actual, expected):
        return sorted(actual or ()) == sorted(expected or ())

    def describe(self, args, actual, expected, results):
        return "The words are wrong", f"It has {len(actual)} of {len(expected)}."

    def edits(self, node, context):
        if context.code.text(node) == "list":
            yield "wrong-function", "set", 0

KIND = AnyOrder

def cases():
    return [case("a repeated word", ["b", "a", "b"])]
""",
}
CHECKS = """
import json, sys
from lessons_py.runner.submission import Submission

for exercise, source in json.load(sys.stdin):
    message = Submission(source).diagnose(exercise).message
    loaded = [name for name in sys.modules if ".diagnosis" in name or "grading.edits" in name]
    print(json.dumps([message, bool(loaded)]))
"""


def test_a_new_kind_in_one_folder_is_obeyed_and_a_pass_never_loads_the_diagnosis(tmp_path):
    shutil.copytree(LESSONS_PY, tmp_path / "lessons_py")
    (folder := tmp_path / "lessons_py/exercises/distinct").mkdir()
    for name, text in FOLDER.items():
        (folder / name).write_text(text, "utf-8")
    bodies = {
        "return sorted(set(words))[::-1]": ["Passed all 2 cases"],
        "return list(words)": ["It has 3 of 2.", "where `set(words)` belongs"],
        "while True: words = words": ["It does not end", "after it had run 50 lines"],
        "return words[0] + 1": ["Words are strings."],
    }
    answers = [(name, reference_source(name)) for name in ("gelu", "bpe", "linear_backward")]
    answers += [("distinct", f"def distinct(words):\n    {body}") for body in bodies]
    printed = subprocess.check_output(
        [sys.executable, "-c", CHECKS], input=json.dumps(answers), cwd=tmp_path, text=True
    )
    messages, loaded = zip(*map(json.loads, printed.splitlines()), strict=True)
    assert loaded == (False,) * 4 + (True,) * 3
    for message, expected in zip(messages[3:], bodies.values(), strict=True):
        assert all(words in message for words in expected), message


@pytest.mark.parametrize(
    ("exercise", "declared", "words"),
    [
        ("bpe", {}, "Add the line `KIND = Text`"),
        ("bpe", {"KIND": "text"}, "KIND must be a subclass of Kind"),
        ("dropout", {"KIND": Text}, "defines observe, which the kind Text never calls"),
    ],
)
def test_a_wrong_declaration_is_refused_with_the_remedy(exercise, declared, words, monkeypatch):
    cases = ModuleType("cases")
    vars(cases).update(vars(exercise_module(exercise, "cases")))
    vars(cases).pop("KIND", None)
    vars(cases).update(declared)
    monkeypatch.setattr("lessons_py.grading.exercise.exercise_module", lambda *_: cases)
    with pytest.raises(TypeError, match=f"{exercise}.cases.py.*{words}"):
        load_exercise.__wrapped__(exercise)
