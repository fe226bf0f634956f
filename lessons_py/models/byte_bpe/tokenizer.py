"""From text to ids and back, with the ids of Hugging Face's, which has no build for Pyodide."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace

import numpy as np

from lessons_py.models.byte_bpe.vocabulary import STAND_INS, Vocabulary
from lessons_py.transformer.aliases import Array

MAX_CHARACTERS = 200_000
MAX_WORD_BYTES = 6_000  # the time that `bpe` takes grows with the square of a word's length
STRAY_BYTES = {0xDC00 + byte: f"<0x{byte:02X}>" for byte in range(128, 256)}  # by their surrogates


def label_of(token: bytes) -> str:
    return token.decode(errors="surrogateescape").translate(STRAY_BYTES)


class Tokenizer:
    """A model's tokenizer. Try its encode("some text"), and then labels or decode on the ids."""

    def __init__(self, course: SimpleNamespace, load: Callable[[], Vocabulary]) -> None:
        self.course, self._load = course, load

    @property
    def ranks(self) -> Mapping[tuple[str, str], int]:
        """Each pair that merges, with its rank, as `bpe` takes them. It is read-only."""
        return self._load().ranks

    @property
    def vocabulary(self) -> tuple[str, ...]:
        """The piece that each id stands for, with one character for each byte: Ġ is a space."""
        return self._load().pieces

    def words(self, text: str) -> list[str]:
        """The text, split where no merge may cross: "It's 42" gives "It", "'s", " ", "4", "2"."""
        from lessons_py.models.byte_bpe.words import WORD  # slow to compile

        return WORD.findall(_checked(text))

    def pieces(self, word: str) -> list[str]:
        """What `bpe` starts from: a character for each byte of the word, so " é" gives Ġ, Ã, ©.

        The vocabulary lacks 21 rare bytes. They are left out, as the original leaves them out.
        """
        spelt, known = _checked(word).encode(), self._load().ids
        if len(spelt) > MAX_WORD_BYTES:
            raise ValueError(
                f"The text has a word of {len(spelt):,} bytes, which begins {word[:12]!r}. "
                f"The limit is {MAX_WORD_BYTES:,} bytes without a break. Shorten it, or break it up."
            )
        return [STAND_INS[byte] for byte in spelt if STAND_INS[byte] in known]

    def encode(self, text: str, special: bool = True) -> Array:
        """The ids of a text's tokens, with no template added.

        With special=False, the spelling of a special token, such as <|im_end|>, is plain text.
        """
        parts, specials = [_checked(text)], self._load().special
        if special:  # the special tokens fall at the odd places
            parts = re.split(f"({'|'.join(map(re.escape, specials))})", text)
        words = [self.words(part) for part in parts[::2]]
        # Every word's length is checked before the slow work starts. A repeated word is merged once.
        unmerged = {word: self.pieces(word) for each in words for word in each}
        merged = {word: self._merge(pieces) for word, pieces in unmerged.items()}
        ids = []
        for i, part in enumerate(parts):
            ids += [specials[part]] if i % 2 else [id for w in words[i // 2] for id in merged[w]]
        return np.array(ids, np.int32)

    def decode(self, ids: Sequence[int] | Array) -> str:
        """The text of some ids. Bytes that are not a whole character become �."""
        return b"".join(self._bytes(ids)).decode(errors="replace")

    def labels(self, ids: Sequence[int] | Array) -> list[str]:
        """Each token's text. A byte that is not a whole character is shown like <0xF0>."""
        return [label_of(each) for each in self._bytes(ids)]

    def _merge(self, pieces: list[str]) -> list[int]:
        vocabulary, word = self._load(), "".join(pieces)
        merged = pieces
        if len(pieces) > 1:
            # A right answer may walk through all of its `ranks`, so it is not given tens of thousands.
            merged = list(self.course.bpe(pieces, vocabulary.ranks_for(word)))
        if not all(piece in vocabulary.ids for piece in merged) or "".join(merged) != word:
            raise ValueError(
                f"bpe turned {word[:40]!r} into {merged[:20]}, which are not tokens that spell it."
            )
        return [vocabulary.ids[piece] for piece in merged]

    def _bytes(self, ids: Sequence[int] | Array) -> list[bytes]:
        array = np.atleast_1d(ids)
        if array.size and array.dtype.kind not in "iu":
            found = "text" if array.dtype.kind in "US" else array.dtype.name
            raise TypeError(f"Ids are whole numbers, such as encode returns, but got {found}.")
        if array.ndim > 1:
            raise ValueError(f"Give the ids of one text, with shape (T,), not {array.shape}.")
        return list(map(self._load().bytes_of, array.tolist()))


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"The text must be a str, but got {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text has {len(text):,} characters. The limit is {MAX_CHARACTERS:,}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(
            f"The text has half of a character (the lone surrogate {text[error.start]!r}) at "
            f"index {error.start}, which has no bytes in UTF-8. Remove it."
        ) from None
    return text
