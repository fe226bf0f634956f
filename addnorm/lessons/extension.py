"""Join the blocks, formulas and glossary terms to Python-Markdown.

It is an extension and not a plugin of MkDocs, because Zensical, the theme's successor, runs
extensions and ignores plugins.
"""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from addnorm.lessons import (
    cells,
    chat,
    course,
    diagrams,
    figures,
    folds,
    listings,
    models,
    quizzes,
    recordings,
    routes,
)
from addnorm.lessons.assignments import assignments
from addnorm.lessons.downloads import downloads
from addnorm.lessons.explorer import explorer
from addnorm.lessons.fitting import install_fitting
from addnorm.lessons.plans import plan
from addnorm.lessons.playground import playground
from addnorm.lessons.practice import practice
from addnorm.lessons.prose import Formulas
from addnorm.lessons.sources import suggest
from addnorm.lessons.syntax import AuthoringError, Block, parse

# What returns Markup is finished HTML. Plain text is Markdown, whose links the site builder checks.
BLOCKS: dict[str, Callable[[Block], str]] = {
    "cell": cells.cell,
    "exercise": cells.exercise,
    "chat": chat.chat,
    "explorer": explorer,
    "reference": listings.reference,
    "source": listings.source,
    "pytorch": listings.read_along,
    "diagram": diagrams.diagram,
    "figure": figures.figure,
    "quiz": quizzes.quiz,
    "course-map": routes.course_map,
    "task": cells.task,
    "files": cells.files,
    "assignments": assignments,
    "review": course.review,
    "practice": practice,
    "playground": playground,
    "opening": course.opening,
    "model-notices": models.notices,
    "recorded-check": recordings.check,
    "recorded-reply": recordings.reply,
    "plan": plan,
    "downloads": downloads,
}


class Blocks(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        out = []
        above: str | Block = ""  # the last part that is not a blank line
        for part in parse(lines):
            if isinstance(part, Block):
                out += ["", *self._expand(part, above).split("\n"), ""]
            else:
                out.append(part)
            if isinstance(part, Block) or part.strip():
                above = part
        if ending := routes.next_step(lines):
            out += ["", self.md.htmlStash.store(str(ending)), ""]
        return out

    def _expand(self, block: Block, above: str | Block) -> str:
        if block.kind == "fold":
            return folds.fold(block, above)
        if block.kind not in BLOCKS:
            close = suggest(block.kind, [*BLOCKS, "fold"])
            raise AuthoringError(f"unknown block `::: {block.kind}`{close}")
        made = BLOCKS[block.kind](block)
        return self.md.htmlStash.store(str(made)) if isinstance(made, Markup) else made


class Terms(Treeprocessor):
    """Give each link into the glossary its definition, for the page to show in place."""

    def run(self, root: Element) -> None:
        glossary = course.glossary()
        for link in root.iter("a"):
            if term := re.search(r"glossary\.md#(.+)", link.get("href", "")):
                if term[1] not in glossary:
                    raise AuthoringError(
                        f"unknown term {term[1]!r}{suggest(term[1], list(glossary))}"
                    )
                link.set("data-definition", glossary[term[1]])


class Predictions(Treeprocessor):
    """Mark each paragraph that begins with **Predict:**, for its style."""

    def run(self, root: Element) -> None:
        for paragraph in root.iter("p"):
            if not paragraph.text and paragraph.findtext("strong", "").startswith("Predict"):
                paragraph.set("class", "predict")


class LessonExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Blocks(md), "lesson-blocks", 28)  # before fenced code
        md.treeprocessors.register(Terms(md), "lesson-terms", 15)  # after links are made
        md.treeprocessors.register(Predictions(md), "lesson-predictions", 15)
        Formulas(md).install()
        install_fitting(md)


def makeExtension(**config: Any) -> LessonExtension:
    return LessonExtension(**config)
