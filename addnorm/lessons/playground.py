"""The `::: playground` block: the first experiment's cell, and the examples to start from."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from addnorm.lessons import cells, sources
from addnorm.lessons.prose import template
from addnorm.lessons.syntax import AuthoringError, Block


@dataclass(frozen=True)
class Example:
    """A file's docstring has a title and then a paragraph. Each line of `# %%` begins a cell."""

    title: str
    about: str
    cells: list[str]

    @classmethod
    def read(cls, path: Path) -> "Example":
        head, *codes = re.split(r"^# %%$", sources.Script.read(path).code, flags=re.MULTILINE)
        title, _, about = (ast.get_docstring(ast.parse(head)) or "").partition("\n\n")
        if not about or not codes:
            raise AuthoringError(
                f"{path.name} must have a docstring with a title and a paragraph, "
                "and then a line of `# %%` before each cell"
            )
        return cls(title, " ".join(about.split()), [code.strip() for code in codes])


def playground(_block: Block) -> Markup:
    examples = [Example.read(path) for path in sources.files_in("examples").values()]
    return template("playground", cell=cells.cell(Block("cell", ["playground"])), examples=examples)
