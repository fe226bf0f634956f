"""BERT's uncased tokenizer, with the ids of Hugging Face's, which has no build for Pyodide."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from lessons_py.models.character_classes import character_class

CHARACTER_CLASSES = Path(__file__).with_name("character_classes.txt")
SPECIAL = re.compile(r"(\[(?:PAD|UNK|CLS|SEP|MASK)\])")
LONGEST_WORD = 100
_DROPPED = character_class(CHARACTER_CLASSES, "dropped")  # accents and control characters
_ALONE = character_class(CHARACTER_CLASSES, "alone")  # punctuation, Chinese: each is a word
DROPPED = re.compile(f"[{_DROPPED}]")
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
