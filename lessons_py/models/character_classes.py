"""Unicode classes for the tokenizers' patterns, since `re` has none such as \\p{L}.

They are read from a file, because the tables of unicodedata differ from those of Hugging Face's
tokenizers, and from one version of Python to the next.
"""

import re
from pathlib import Path


def character_class(file: Path, name: str) -> str:
    """The ranges of code points on the line `name`, as they stand between square brackets."""
    lines = dict(line.split(": ") for line in file.read_text("utf-8").splitlines())
    ranges = (span.split("-") for span in lines[name].split())
    return "".join("-".join(re.escape(chr(int(end, 16))) for end in ends) for ends in ranges)
