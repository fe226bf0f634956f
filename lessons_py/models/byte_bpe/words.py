"""Cut a text into words, as Hugging Face's tokenizer does before it merges anything."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path

# Ranges of code points. They are not taken from unicodedata, whose tables differ from the
# original's, and from one version of Python to the next.
CHARACTER_CLASSES = Path(__file__).with_name("character_classes.txt")
# The original's pattern needs Unicode classes, which `re` lacks. So ours is matched against a copy
# of the text in which each character beyond ASCII is replaced by an ASCII one of the same class.
EXAMPLES = {"letters": "x", "digits": "0", "spaces": "\t"}
OTHER = "!"
WORD = re.compile(
    r"""  '(?:s|t|re|ve|m|ll|d)     # the end of a contraction
        | [ ]?[a-zA-Z]+             # letters, with the space before them
        | \d                        # each digit stands alone
        | [ ]?[^\sa-zA-Z\d]+        # punctuation, emoji and the rest
        | \s+(?![^\s\d])            # a run of spaces leaves its last for the next word,
        | \s                        # unless that is a digit
    """,
    re.ASCII | re.VERBOSE,
)


def _ranges() -> list[tuple[int, int, str]]:
    """(first, last, example) for each range, in order."""
    ranges = []
    for line in CHARACTER_CLASSES.read_text("utf-8").splitlines():
        name, spans = line.split(": ")
        for ends in (span.split("-") for span in spans.split()):
            ranges.append((int(ends[0], 16), int(ends[-1], 16), EXAMPLES[name]))
    return sorted(ranges)


RANGES = _ranges()
FIRSTS = [first for first, _, _ in RANGES]


def _example(point: int) -> str:
    _, last, example = RANGES[bisect_right(FIRSTS, point) - 1]
    return example if point <= last else OTHER


def split_words(text: str) -> Iterator[str]:
    """Joined, the words are the text: "It's 42" gives "It", "'s", " ", "4" and "2"."""
    plain = text.translate({point: _example(point) for point in map(ord, set(text)) if point > 127})
    return (text[word.start() : word.end()] for word in WORD.finditer(plain))
