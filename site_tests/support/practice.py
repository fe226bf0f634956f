"""What the practice page offers."""

import functools
import json
import re

from addnorm.paths import SITE


def contents_in(page):
    """Each exercise's signature and puzzles, in the page's order."""
    found = re.findall(r"data-practise=\"(\w+)\" data-content='(.*?)'", page)
    return {exercise: json.loads(content) for exercise, content in found}


@functools.cache
def practice_contents():
    return contents_in((SITE / "practice/index.html").read_text("utf-8"))


def puzzle_of(exercise, mistake):
    """The puzzle, with the id of its cell."""
    (found,) = (p for p in practice_contents()[exercise]["puzzles"] if p["mistake"] == mistake)
    return found | {"id": f"practice.{exercise}.{found['key']}"}
