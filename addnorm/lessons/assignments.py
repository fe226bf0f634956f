"""The `::: assignments` block: the teacher's picker, one assignment, or the learner's list of them."""

from typing import Any

from markupsafe import Markup

from addnorm.lessons import course
from addnorm.lessons.course import Page
from addnorm.lessons.prose import template
from addnorm.lessons.quizzes import read_quiz
from addnorm.lessons.syntax import AuthoringError, Block

VIEWS = ("set", "open", "list")  # web/assignment/views.ts brings each to life


def assignments(block: Block) -> Markup:
    if block.name not in VIEWS:
        raise AuthoringError(f"`{block.first_line}` must end with one of {', '.join(VIEWS)}")
    parts = {heading: list(map(_lesson, pages)) for heading, pages in course.parts().items()}
    lessons = [lesson for part in parts.values() for lesson in part]
    return template("assignments", view=block.name, parts=parts, lessons=lessons)


def _lesson(page: Page) -> dict[str, Any]:
    """The `Lesson` of web/assignment/course.ts."""
    questions = [read_quiz(block) for block in page.of_kind("quiz")]
    return {
        "slug": page.slug,
        "title": page.title,
        "minutes": page.minutes or 0,
        "exercises": page.exercises,
        "questions": [each.id for each in questions],
        "typed": [each.id for each in questions if each.type in ("typed", "free")],
    }
