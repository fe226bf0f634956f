"""The lessons' titles, exercises and questions, for a command that has no Markdown to read."""

import functools
import json
from typing import Any

from addnorm.paths import PACKAGED_SITE

FILE_NAME = "catalog.json"  # in a site


@functools.cache
def catalog() -> dict[str, Any]:
    """A package has the one that its build wrote. A checkout reads its own lessons."""
    if PACKAGED_SITE.exists():
        return dict(json.loads((PACKAGED_SITE / FILE_NAME).read_text("utf-8")))
    return from_the_lessons()


def from_the_lessons() -> dict[str, Any]:
    from addnorm.lessons.course import exercise_addresses, lessons
    from addnorm.lessons.quizzes import read_quiz

    return {
        "addresses": exercise_addresses(),
        "lessons": {
            page.slug: {
                "title": page.title,
                "exercises": page.exercises,
                "questions": {b.name: read_quiz(b).question.strip() for b in page.of_kind("quiz")},
            }
            for page in lessons()
        },
    }
