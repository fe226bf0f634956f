"""The Python in a Jupyter or Colab notebook."""

import re
from typing import Any

# Cells that begin with one of these are still Python. Any other, such as %%bash, is not.
PYTHON_CELLS = ("%%time", "%%capture", "%%writefile", "%%file", "%%prun")
# %matplotlib inline, !pip install, files = !ls, np.exp? and ?np.exp
MAGIC = re.compile(r"^(\s*)(%{1,2}[a-z]|![^=]|\w+ *= *[!%]|\?|[\w.]+\?+\s*$)")


def cells_of(notebook: Any, kind: str) -> list[str]:
    """The texts of the cells of one kind: "code" or "markdown"."""
    return [
        "".join(cell["source"]).replace("\r\n", "\n")  # a string, or a list of lines
        for cell in notebook["cells"]
        if cell["cell_type"] == kind
    ]


def without_magics(cell: str) -> str:
    """IPython's own commands become `pass`, and each line keeps its number."""
    if cell.lstrip().startswith("%%") and not cell.lstrip().startswith(PYTHON_CELLS):
        return commented(cell)
    lines = ((line, MAGIC.match(line)) for line in cell.split("\n"))
    return "\n".join(
        f"{magic[1]}pass  # {line.strip()}" if magic else line for line, magic in lines
    )


def commented(cell: str) -> str:
    return "\n".join(f"# {line}" for line in cell.split("\n"))
