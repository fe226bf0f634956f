"""BERT's uncased tokenizer, with the ids of Hugging Face's, which has no build for Pyodide."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

# Ranges of code points. They are not taken from unicodedata, because the original's Unicode tables
# are older than Python's, and the two disagree on about 500 characters.
CHARACTER_CLASSES = Path(__file__).with_name("character_classes.txt")
SPECIAL = re.compile(r"(\[(?:PAD|UNK|CLS|SEP|MASK)\])")
LONGEST_WORD = 100


def _character_class(name: str) -> str:
    """The ranges on the line `name`, as they stand between a pattern's square brackets."""
    lines = dict(line.split(": ") for line in CHARACTER_CLASSES.read_text("utf-8").splitlines())
    ranges = (span.split("-") for span in lines[name].split())
    return "".join("-".join(re.escape(chr(int(end, 16))) for end in ends) for ends in ranges)


DROPPED = re.compile(f"[{_character_class('dropped')}]")  # accents and control characters
_ALONE = _character_class("alone")  # punctuation and Chinese characters: each is a word
WORD = re.compile(rf"[{_ALONE}]|[^{_ALONE}\s]+")


class WordPiece:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = {token: index for index, token in enumerate(vocabulary)}

    def ids(self, tokens: Sequence[str]) -> list[int]:
        return [self._ids[token] for token in tokens]

    def split(self, text: str) -> Iterator[str]:
        """Yield the tokens of a text, without the [CLS] and [SEP] that go around them."""
        for part in SPECIAL.split(text):
            if SPECIAL.fullmatch(part):
                yield part
                continue
            bare = DROPPED.sub("", unicodedata.normalize("NFD", part))
            lower = bare.replace("Σ", "σ").lower()  # Python alone would end a word with ς
            for word in WORD.finditer(lower):
                yield from self._pieces(word[0])

    def _pieces(self, word: str) -> list[str]:
        """Take the longest known piece from the front, again and again."""
        if len(word) > LONGEST_WORD:
            return ["[UNK]"]
        pieces: list[str] = []
        while word:
            mark = "##" if pieces else ""
            end = next((n for n in range(len(word), 0, -1) if mark + word[:n] in self._ids), 0)
            if not end:
                return ["[UNK]"]
            pieces.append(mark + word[:end])
            word = word[end:]
        return pieces
