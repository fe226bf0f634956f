"""A `::: fold` block: the answer to a prediction, closed until the cell above it has run."""

from addnorm.lessons.syntax import AuthoringError, Block

# Markdown, not HTML, so that the site builder checks its links and the search finds its words.
FOLD = """<details class="fold" data-fold="{cell}" markdown>
<summary data-search-exclude="">The answer<span>: run the cell, or open it here</span></summary>

{passage}

</details>"""


def fold(block: Block, above: str | Block) -> str:
    """`above` is the line or block that comes before the fold, blank lines aside."""
    if not isinstance(above, Block) or above.kind != "cell":
        found = above.first_line if isinstance(above, Block) else above.strip()
        place = f"follows {found!r}" if found else "starts the page"
        raise AuthoringError(
            f"`::: fold` must come directly under the `::: cell` that opens it, but one {place}"
        )
    if block.words:
        raise AuthoringError(
            f"`{block.first_line}` takes no words after `fold`: start the passage on the next line"
        )
    passage = "\n".join(block.body)
    if not passage.strip():
        raise AuthoringError(
            f"the fold under the cell {above.name!r} is empty: put the prediction's answer in it"
        )
    return FOLD.format(cell=above.name, passage=passage)
