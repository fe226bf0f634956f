"""`::: fold` hides the answer to a prediction, and every lesson uses it."""

import re

import markdown
import pytest

from addnorm.lessons.course import lessons
from addnorm.lessons.syntax import AuthoringError, Block, parse

EXTENSIONS = ["addnorm.lessons.extension", "attr_list", "md_in_html", "pymdownx.superfences"]
CELL = "::: cell three-tokens\n\n"
FOLD = "::: fold\nAll three.\n:::\n\n"
ASKS = "**Predict:** which?\n\n"


def render(text):
    return markdown.markdown(text, extensions=EXTENSIONS)


def unfolded_predictions(text):
    """Each prediction whose cell has neither a fold directly under it nor `??? question` blocks."""
    parts = parse(text.split("\n"))
    outline = "\n".join(part.first_line if isinstance(part, Block) else part for part in parts)
    found = []
    for passage in re.findall(r"\*\*Predict.*?(?=\*\*Predict|\n## |\Z)", outline, re.DOTALL):
        below = passage.partition("::: cell ")[2]
        if not re.match(r".+\n+::: fold", below) and "\n??? question" not in below:
            found.append(passage.split("\n")[0])
    return found


def test_a_fold_is_closed_names_its_cell_and_holds_markdown():
    passage = "A [token](../glossary.md#token) of $x^2$.\n{#here}\n\n```\n::: code {0}\n```"
    html = render(f"{CELL}::: fold\n{passage}\n:::\nAfter.")
    tag, inside, after = re.search(r"(<details.*?>)(.*)</details>(.*)", html, re.DOTALL).groups()
    assert tag == '<details class="fold" data-fold="three-tokens">'
    for part in ("data-definition=", 'class="katex"', '<p id="here">', "::: code {0}"):
        assert part in inside
    assert after.strip() == "<p>After.</p>"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FOLD, "directly under the `::: cell`.*starts the page"),
        (f"{CELL}Some prose.\n\n{FOLD}", "directly under.*follows 'Some prose.'"),
        (f"::: diagram norm-axes\n\n{FOLD}", "directly under.*follows '::: diagram norm-axes'"),
        (CELL + FOLD + FOLD, "directly under.*follows '::: fold'"),
        (f"{CELL}::: fold All three.\n:::", "takes no words"),
        (f"{CELL}::: fold\n\n:::", "under the cell 'three-tokens' is empty"),
        (f"{CELL}::: fold\nAll three.", "`::: fold` is not closed"),
        (f"{CELL}::: fold\n::: diagram norm-axes\n:::", "one block cannot hold another"),
        (f"{CELL}::: folds\nAll three.\n:::", "Did you mean 'fold'"),
    ],
)
def test_a_misused_fold_names_its_cause(text, cause):
    with pytest.raises(AuthoringError, match=cause):
        render(text)


def test_an_answer_in_plain_sight_is_noticed():
    text = f"{ASKS}{CELL}{FOLD}**Predict:** and now?\n\n{CELL}None.\n\n{ASKS}{CELL}{FOLD}"
    assert unfolded_predictions(text) == ["**Predict:** and now?"]


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.slug)
def test_a_lesson_that_asks_for_a_prediction_folds_its_answer(lesson):
    assert unfolded_predictions(lesson.path.read_text("utf-8")) == []
