"""Which assignment is a file for? Its own record says, or else its path, or else its answers."""

import re
from collections.abc import Sequence

from addnorm.catalog import catalog
from addnorm.grading.assignment import Assignment, assignment_of
from addnorm.grading.names import title_words
from addnorm.grading.work import Work
from lessons_py.course.registry import exercise_ids


def meant_for(
    path: str, work: Work | None, assignments: Sequence[Assignment]
) -> list[Assignment] | None:
    """None if the file does not say, and so is for each assignment to which it has an answer.

    `work` is None for a file that cannot be read.
    """
    if work and (record := recorded(work)):
        return _like(record, assignments)
    begun = begun_in(work) if work else set()
    named = _named_in(path, assignments)
    # A file that has only another week's answers is in the wrong folder.
    if named and (not begun or any(begun & {*each.exercises} for each in named)):
        return named
    return list(assignments) if len(assignments) == 1 and not begun else None


def recorded(work: Work) -> Assignment | None:
    """The assignment on whose page the file was saved, as far as this release has its parts."""
    if not (record := work.claims.assignment):
        return None
    lessons = [each for each in record["lessons"] if each in catalog()["lessons"]]
    exercises = [each for each in record["exercises"] if each in exercise_ids()]
    if not lessons + exercises:
        return Assignment(record["title"], [], [])
    return assignment_of(record["title"], lessons, exercises)


def _like(record: Assignment, assignments: Sequence[Assignment]) -> list[Assignment]:
    """A teacher may have changed a link's title or its list since the class got it."""
    theirs = {*record.exercises}
    same_list = [each for each in assignments if each.has_the_list_of(record)]
    overlapping = [each for each in assignments if theirs & {*each.exercises}]
    return (
        [each for each in same_list if each.title == record.title]
        or [each for each in overlapping if each.title and each.title == record.title]
        or same_list
        or [
            each
            for each in overlapping
            if theirs >= {*each.exercises} or not (each.title and record.title)
        ]
    )


def begun_in(work: Work) -> set[str]:
    """The exercises that the file seems to have work on. No code is run to find them."""
    code = "\n".join(cell.text for cell in work.cells if cell.is_code)
    defined = re.findall(r"(?m)^[ \t]*def +(\w+)", code)
    return {*work.answers, *work.claims.checks, *defined} & {*exercise_ids()}


def _named_in(path: str, assignments: Sequence[Assignment]) -> list[Assignment]:
    """By the last part of the path that has a title, or what is before a title's colon."""
    titles = [
        (f" {' '.join(words)} ", each)
        for each in assignments
        for title in {each.title, each.title.partition(":")[0]}
        if (words := title_words(title))
    ]
    for part in path.split("/")[::-1]:
        text = f" {' '.join(title_words(part))} "
        found = [(title, each) for title, each in titles if title in text]
        # "Week 1 resit" is not "Week 1".
        named = [
            each
            for title, each in found
            if not any(title != longer and title in longer for longer, _ in found)
        ]
        if named:
            return [each for each in assignments if each in named]
    return []
