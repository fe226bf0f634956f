"""The Python in a Jupyter or Colab notebook."""

import ast
import re
import textwrap

# Cells that begin with one of these are still Python. Any other, such as %%bash, is not.
PYTHON_CELLS = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun")
# %matplotlib inline, !pip install, files = !ls, np.exp? and ?np.exp
MAGIC = re.compile(r"\s*(([\w, ]+=\s*)?(%{1,2}[a-z]|!)|\?|[\w.]+\?+\s*$)")
# A cell may have these, and a module may not, or only at its top.
ONLY_IN_A_CELL = re.compile(r"(?m)^(from __future__ import (\([^)]*\)|.*)|(\w+ *= *)?await .*)")


def as_python(cell: str) -> str:
    """IPython's own commands become `pass`, and each line keeps its number."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(PYTHON_CELLS):
        return blank(cell)
    lines = ONLY_IN_A_CELL.sub(lambda found: blank(found[0]), textwrap.dedent(cell)).split("\n")
    # Only a line that Python stops at is one: `%size` may also continue a remainder.
    while (index := _line_at_fault(lines)) is not None and MAGIC.match(lines[index]):
        last = index
        while lines[last].endswith("\\") and last + 1 < len(lines):
            last += 1
        indent = lines[index].removesuffix(lines[index].lstrip())
        lines[index : last + 1] = [f"{indent}pass", *[""] * (last - index)]
    return "\n".join(lines)


def _line_at_fault(lines: list[str]) -> int | None:
    try:
        ast.parse("\n".join(lines))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return min(getattr(error, "lineno", None) or 1, len(lines)) - 1
    return None


def blank(text: str) -> str:
    return "\n" * text.count("\n")
