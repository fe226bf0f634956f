"""Keep a spreadsheet from taking a text for a formula."""

import re

# Where a value could start a formula: at its start, or after a semicolon, at which a spreadsheet
# in much of Europe splits the line. The last four signs are the full-width forms.
FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def as_text(value: str) -> str:
    return FORMULA.sub(r"\1'", value)
