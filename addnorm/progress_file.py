"""Read the answers out of a progress file that the page exported. web/progress/file.ts writes it."""

import json

from lessons_py.course.registry import exercise_ids

FORMAT = "addnorm-progress"
VERSION = 1


def answers_in(text: str) -> dict[str, str]:
    """For each exercise begun: the code that passed, or else the code in its cell."""
    known = exercise_ids()
    try:
        file = json.loads(text)
        if file["format"] != FORMAT:
            raise KeyError("format")
        if file["v"] != VERSION:
            raise ValueError(
                f"it has format version {file['v']!r}, and this release reads {VERSION}"
            )
        answers = {
            name: record["code"]
            for kind in ("code", "imported", "pass")
            for name, record in file["records"].get(kind, {}).items()
            if name in known
        }
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON from line {error.lineno} on. Export it again") from None
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a progress file from this course") from None
    if not all(isinstance(code, str) for code in answers.values()):
        raise ValueError("one of its answers is not text")
    if not answers:
        raise ValueError("it holds no answer to any exercise")
    return dict(sorted(answers.items()))
