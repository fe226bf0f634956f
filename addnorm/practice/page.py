"""The `::: practice` block: every exercise's task, signature and puzzles, inside the page."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from markupsafe import Markup

from addnorm.build.cache import cached, digest
from addnorm.lessons.course import exercise_addresses, lessons
from addnorm.lessons.prose import template
from addnorm.lessons.sources import task_and_hints
from addnorm.lessons.syntax import Block
from addnorm.paths import DOCS, LESSONS_PY, ROOT
from addnorm.practice.puzzles import blank_signature, puzzles_of
from lessons_py.course.registry import EXERCISES, exercise_ids

NOT_READ = ("cells", "diagrams", "read_alongs")


def practice(_block: Block) -> Markup:
    addresses = exercise_addresses(DOCS)
    taught = [block.name for lesson in lessons() for block in lesson.of_kind("exercise")]
    shared = digest(_shared_sources()).encode()
    exercises = [
        {
            "id": name,
            "address": addresses[name],
            "task": task_and_hints(name)[0],
            "content": _content(name, shared),
        }
        for name in dict.fromkeys([*taught, *addresses])
    ]
    return template("practice", exercises=exercises)


def _shared_sources() -> list[Path]:
    """All that any exercise's puzzles may depend on, apart from its own folder."""
    skipped = [
        *(LESSONS_PY / name for name in NOT_READ),
        *(EXERCISES / name for name in exercise_ids()),
    ]
    course = [
        path
        for path in LESSONS_PY.rglob("*.py")
        if path.name == "solution.py" or not any(map(path.is_relative_to, skipped))
    ]
    return sorted([*course, *Path(__file__).parent.glob("*.py"), ROOT / "requirements.txt"])


def _content(name: str, shared: bytes) -> Any:
    """The `Content` of web/practice/items.ts."""

    def make() -> bytes:
        puzzles = [dataclasses.asdict(puzzle) for puzzle in puzzles_of(name)[0]]
        return json.dumps({"signature": blank_signature(name), "puzzles": puzzles}).encode()

    version = digest([shared, *sorted((EXERCISES / name).glob("*.py"))])
    return json.loads(cached(f"practice-{name}-{version}.json", make).read_bytes())
