"""An authoring error names its cause, and the lessons have the shape that the course promises."""

import subprocess
import sys

import markdown
import pytest

from addnorm.lessons import sources
from addnorm.lessons.course import Page, check_ids, lessons
from addnorm.lessons.quizzes import TYPES, read_quiz
from addnorm.lessons.syntax import AuthoringError
from addnorm.paths import DOCS, ROOT
from lessons_py.course.registry import exercise_ids
from site_tests import lesson as one_lesson

EXTENSIONS = ["addnorm.lessons.extension", "pymdownx.superfences"]
WHY = "\n  > why\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("::: cell three-token", "unknown cell 'three-token'.*Did you mean 'three-tokens'"),
        ("::: exercise layernorm", "unknown exercise"),
        ("::: diagram nothing", "unknown diagram"),
        ("::: figure nothing", "unknown figure"),
        (f"::: quiz q single\nQ\n- [x] a {{#k}}{WHY}- [ ] b {{#k}}{WHY}:::", "the key 'k' twice"),
        ("::: cel three-tokens", "unknown block"),
        ("::: cell", "needs a name"),
        ("::: chat talk", "should read `::: chat ID model=NAME`"),
        ("::: chat model=smol", "should read `::: chat ID model=NAME`"),
        ("::: chat talk model=minilm", "'minilm' cannot chat"),
        (f"::: quiz q single\nQ\n- [ ] a{WHY}- [ ] b{WHY}:::", "'q' has no right answer"),
        (f"::: quiz q single\nQ\n- [x] a{WHY}- [x] b{WHY}:::", "several right answers"),
        (f"::: quiz q single\nQ\n- [x] a{WHY}- [ ] b\n:::", "no explanation .* for 'b'"),
        (f"::: quiz q typed\nQ\n- [x] ten{WHY}> else\n:::", "'ten' is neither"),
        ("::: quiz q free\nQ\n:::", "no model answer"),
        ("::: quiz q\nQ\n:::", "needs a type"),
        ("::: quiz q free\nQ\n> A\n\n::: cell three-tokens", "is not closed"),
        ("::: opening\nidea: x\n:::", "no `without:` line"),
        ("[a](../glossary.md#tokken)", "unknown term 'tokken'"),
        (r"$\frak{$", "KaTeX parse error"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(AuthoringError, match=cause):
        markdown.markdown(text, extensions=EXTENSIONS)


def test_blocks_and_dollars_in_code_and_prices_are_left_alone():
    html = markdown.markdown("```\n::: cell no\n```\n\n`$x$` costs $5 or $6", extensions=EXTENSIONS)
    assert "::: cell no" in html
    assert "<code>$x$</code> costs $5 or $6" in html


def test_a_diagram_draws_each_dial_and_gives_its_angle_in_words():
    html = markdown.markdown("::: diagram rope-turns-pairs", extensions=EXTENSIONS)
    assert html.count('class="dial ') == 12
    assert "t = 0: 0° 0° 0°; t = 1: 57° 29° 14°" in html  # 1, 0.5 and 0.25 radians


def test_a_duplicate_id_names_both_pages(tmp_path):
    (tmp_path / "a.md").write_text("::: cell same")
    (tmp_path / "b.md").write_bytes(b"\xef\xbb\xbf::: cell same\r\n")
    with pytest.raises(AuthoringError, match=r"b.md: duplicate id 'same', first used in a.md"):
        check_ids(tmp_path)


def test_an_error_fails_the_build_and_names_the_page(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/broken.md").write_text("::: cell nowhere")
    (tmp_path / "mkdocs.yml").write_text(f"site_name: x\nmarkdown_extensions: {EXTENSIONS}")
    command = [sys.executable, "-m", "mkdocs", "build", "-f", tmp_path / "mkdocs.yml"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode
    assert "'broken.md': unknown cell 'nowhere'" in result.stderr


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
def test_a_lesson_has_its_full_shape(lesson):
    assert lesson.opening["minutes"].isdigit()
    assert len(lesson.of_kind("cell")) >= 2
    assert len(lesson.of_kind("quiz")) >= 3
    assert lesson.of_kind("diagram")
    assert lesson.of_kind("pytorch")
    text = lesson.path.read_text("utf-8")
    assert "## Takeaways" in text
    assert "## In real models" in text


def test_the_command_that_tests_one_lesson_names_a_wrong_slug():
    with pytest.raises(SystemExit, match=r"no lesson 'mask'\. Did you mean 'masks'"):
        one_lesson.main("mask")


def test_every_cell_exercise_diagram_figure_and_read_along_is_on_a_page():
    pages = [Page.read(path) for path in DOCS.rglob("*.md")]
    folders = {
        "cell": "cells",
        "diagram": "diagrams",
        "figure": "figures",
        "pytorch": "read_alongs",
    }
    files = {kind: set(sources.files_in(folder)) for kind, folder in folders.items()}
    files["cell"].remove("playground")  # `::: playground` shows it
    for kind, names in (files | {"exercise": set(exercise_ids())}).items():
        assert {block.name for page in pages for block in page.of_kind(kind)} == names


def test_neither_length_nor_position_gives_right_answers_away():
    quizzes = [read_quiz(block) for lesson in lessons() for block in lesson.of_kind("quiz")]
    assert {quiz.type for quiz in quizzes} == set(TYPES)
    singles = [quiz for quiz in quizzes if quiz.type == "single"]
    guesses = [
        lambda options: max(options, key=lambda option: len(option.text)),
        lambda options: min(options, key=lambda option: len(option.text)),
        lambda options: options[0],
        lambda options: options[-1],
    ]
    for guess in guesses:
        assert sum(guess(quiz.shuffled()).right for quiz in singles) <= len(singles) / 2
