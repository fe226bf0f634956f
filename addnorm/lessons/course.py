"""The course as a whole: its lessons in order, and the ids that must be unique across it."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup

from addnorm.lessons import quizzes
from addnorm.lessons.prose import template
from addnorm.lessons.sources import suggest
from addnorm.lessons.syntax import AuthoringError, Block, parse
from addnorm.paths import DOCS

OPENING_FIELDS = ("idea", "without", "needs", "minutes")
OPENING = """<div class="opening" markdown>

{idea}

Without it
:   {without}

Builds on
:   {needs}

Time
:   About {minutes} minutes
{optional}
</div>"""


@dataclass
class Page:
    path: Path
    title: str
    blocks: list[Block]

    @classmethod
    def read(cls, path: Path) -> "Page":
        return cls.of(path.read_text(encoding="utf-8-sig"), path)

    @classmethod
    @functools.cache  # every lesson's next step asks for all the others
    def of(cls, text: str, path: Path = Path()) -> "Page":
        title = re.search(r"^# (.+)", text, re.MULTILINE)
        blocks = [part for part in parse(text.split("\n")) if isinstance(part, Block)]
        return cls(path, title[1] if title else path.stem, blocks)

    @property
    def slug(self) -> str:
        return self.path.stem

    @property
    def address(self) -> str:
        """From the site's root."""
        page = self.path.parent if self.slug == "index" else self.path.with_suffix("")
        return f"{page.relative_to(DOCS).as_posix()}/"

    @property
    def exercises(self) -> list[str]:
        return [block.name for block in self.of_kind("exercise")]

    def of_kind(self, *kinds: str) -> list[Block]:
        return [block for block in self.blocks if block.kind in kinds]

    @property
    def opening(self) -> dict[str, str]:
        if not self.of_kind("opening"):
            raise AuthoringError(f"the lesson {self.path.name} has no `::: opening`")
        return read_opening(self.of_kind("opening")[0])

    @property
    def is_optional(self) -> bool:
        return "optional" in self.opening

    @property
    def minutes(self) -> int | None:
        """None if its opening gives something else than a whole number."""
        minutes = self.opening["minutes"]
        return int(minutes) if minutes.isdecimal() else None

    def minutes_on(self, where: str) -> int:
        """For a route or a plan, which sums them."""
        if self.minutes is None:
            raise AuthoringError(
                f"{self.path.name} is on {where}, so its `minutes:` must be a whole number, "
                f"and not {self.opening['minutes']!r}"
            )
        return self.minutes


def read_opening(block: Block) -> dict[str, str]:
    keys = "|".join([*OPENING_FIELDS, "optional"])
    parts = re.split(rf"^({keys}):", "\n".join(block.body), flags=re.MULTILINE)
    fields = {
        key: " ".join(text.split()) for key, text in zip(parts[1::2], parts[2::2], strict=True)
    }
    if missing := [key for key in OPENING_FIELDS if not fields.get(key)]:
        raise AuthoringError(f"the opening has no `{missing[0]}:` line")
    return fields


def opening(block: Block) -> str:
    fields = read_opening(block)
    optional = f"\nOptional\n:   {fields['optional']}\n" if "optional" in fields else ""
    return OPENING.format(**fields | {"optional": optional})


def config() -> Any:
    return read_yaml((DOCS.parent / "mkdocs.yml").read_text("utf-8-sig"))


@functools.cache
def read_yaml(text: str) -> Any:
    """With every value as text, so that `9:00` does not become a number."""
    return yaml.load(text, yaml.BaseLoader)


def check_fields(entry: Any, fields: dict[str, type], where: str) -> None:
    for field, kind in fields.items():
        value = entry.get(field) if isinstance(entry, dict) else None
        if not value or not isinstance(value, kind):
            form = "a list, such as [one, two]" if kind is list else "some text"
            raise AuthoringError(f"{where} needs `{field}:`, with {form}")


def parts() -> dict[str, list[Page]]:
    """The lessons under each heading of the navigation in mkdocs.yml."""
    found: dict[str, list[Page]] = {}
    for section in config()["nav"]:
        for heading, entries in section.items() if isinstance(section, dict) else ():
            for entry in entries if isinstance(entries, list) else ():
                file = next(iter(entry.values())) if isinstance(entry, dict) else entry
                if file.startswith("lessons/") and (DOCS / file).exists():
                    found.setdefault(heading, []).append(Page.read(DOCS / file))
    return found


def lessons() -> list[Page]:
    return [page for pages in parts().values() for page in pages]


def listed_lesson(slug: str, by_slug: dict[str, Page], owner: str, remedy: str) -> Page:
    """The lesson that a route or a plan names."""
    if slug not in by_slug:
        raise AuthoringError(
            f"{owner} lists {slug!r}, and `nav:` has no page lessons/{slug}.md. "
            f"Correct the name, or {remedy}{suggest(slug, list(by_slug)) or '.'}"
        )
    return by_slug[slug]


def glossary() -> dict[str, str]:
    """The first paragraph under each `## Term {#id}` of the glossary, by id."""
    text = (DOCS / "glossary.md").read_text("utf-8-sig")
    entries = re.findall(r"^## .*\{#(.+)\}\n+((?:.+\n)+)", text, re.MULTILINE)
    return {key: " ".join(definition.replace("`", "").split()) for key, definition in entries}


def all_pages() -> list[Page]:
    return [Page.read(path) for path in sorted(DOCS.rglob("*.md"))]


def check_ids(docs: Path) -> None:
    """Saved work is filed by id, so no two cells and no two questions may share one."""
    seen: dict[tuple[bool, str], Path] = {}
    for path in sorted(docs.rglob("*.md")):
        page = path.relative_to(docs)
        try:
            for block in Page.read(path).of_kind("cell", "exercise", "chat", "quiz"):
                key = (block.kind == "quiz", block.name)
                if key in seen:
                    raise AuthoringError(f"duplicate id {block.name!r}, first used in {seen[key]}")
                seen[key] = page
        except AuthoringError as error:
            raise AuthoringError(f"{page}: {error}") from None


def exercise_addresses() -> dict[str, str]:
    """Where each exercise is, in the course's order. One that no page has is withdrawn."""
    pages = [*lessons(), *all_pages()]
    return {name: f"{page.address}#cell-{name}" for page in pages for name in page.exercises}


def titles() -> dict[str, str]:
    """What a message calls each cell and question, by "cell:ID" or "quiz:ID"."""
    found = {"cell:explorer": "the explorer’s experiment"}
    for page in all_pages():
        for name in page.exercises:
            found[f"cell:{name}"] = f"the exercise {name}"
        for block in page.of_kind("chat"):
            found[f"cell:{block.name}"] = f"the chat box of “{page.title}”"
        for kind, noun in (("cell", "cell"), ("quiz", "question")):
            for number, block in enumerate(page.of_kind(kind), 1):
                found[f"{kind}:{block.name}"] = f"{noun} {number} of “{page.title}”"
    return found


def review(_block: Block) -> Markup:
    return template("review", lessons=lessons(), render=quizzes.quiz)
