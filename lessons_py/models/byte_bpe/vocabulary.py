"""The tokenizer's tables, from the arrays that packer.py writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from lessons_py.transformer.aliases import Array

# A piece is spelt with one visible character for each byte, as in GPT-2. A byte that is visible in
# Latin-1 stands for itself, and the others take the characters from 256 on: a space is Ġ.
_HIDDEN = [*range(33), *range(127, 161), 173]
STAND_INS = "".join(chr(256 + _HIDDEN.index(b) if b in _HIDDEN else b) for b in range(256))
LONGEST_PIECE = 81  # bytes
_BYTES = {stand_in: byte for byte, stand_in in enumerate(STAND_INS)}


@dataclass(frozen=True, eq=False, repr=False)
class Vocabulary:
    """Every run of a worker shares one, so nothing in it can be changed."""

    pieces: tuple[str, ...]  # by id
    ids: Mapping[str, int]  # by piece
    merges: tuple[tuple[str, str], ...]  # by rank. They make the last of the pieces, in order.
    ranks: Mapping[tuple[str, str], int]  # of each pair that merges, from 0
    special: Mapping[str, int]  # the id of each special token, by its text

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array | bytes]) -> "Vocabulary":
        special, single, merges = (
            bytes(arrays[f"tokenizer.{name}"]).decode() for name in ("special", "bytes", "merges")
        )
        halves = merges.replace("\n", " ").split(" ")
        pieces = tuple(f"{special}\n{single}\n{merges.replace(' ', '')}".split("\n"))
        pairs = tuple(zip(halves[::2], halves[1::2], strict=True))
        return cls(pieces, _places(pieces), pairs, _places(pairs), _places(special.split("\n")))

    def __len__(self) -> int:
        return len(self.pieces)

    def ranks_for(self, word: str) -> dict[tuple[str, str], int]:
        """The only merges that can matter to a word: those whose result is a part of it."""
        lengths = range(2, min(len(word), LONGEST_PIECE) + 1)
        parts = (word[i : i + n] for n in lengths for i in range(len(word) - n + 1))
        first = len(self.pieces) - len(self.merges)
        ranks = sorted({self.ids[part] - first for part in parts if part in self.ids})
        return {self.merges[rank]: rank for rank in ranks if rank >= 0}

    def bytes_of(self, id: int) -> bytes:
        """A token's bytes, which need not be whole characters."""
        if not 0 <= id < len(self):
            raise ValueError(f"No token has the id {id}. The ids go from 0 to {len(self) - 1}.")
        return bytes(_BYTES[stand_in] for stand_in in self.pieces[id])


def _places(keys: Iterable[Any]) -> Mapping[Any, int]:
    return MappingProxyType({key: place for place, key in enumerate(keys)})
