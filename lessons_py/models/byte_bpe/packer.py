"""Turn tokenizer.json into the arrays that vocabulary.py reads. It needs only NumPy."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from lessons_py.models import UnsupportedModel
from lessons_py.models.byte_bpe.vocabulary import LONGEST_PIECE
from lessons_py.transformer.aliases import Array

# What words.py does before any merge, as tokenizer.json spells it.
PRE_TOKENIZERS = [
    {"type": "Digits", "individual_digits": True},
    {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True},
]


def tokenizer_arrays(folder: Path) -> dict[str, Array]:
    """Three lists, each as lines of text. One after another, they are in order of id.

    A merge is two pieces with a space between them, and its token is the two joined.
    """
    theirs = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    _check_steps(theirs)
    ids = theirs["model"]["vocab"]
    merges = [m if isinstance(m, str) else " ".join(m) for m in theirs["model"]["merges"]]
    special = [token["content"] for token in theirs["added_tokens"]]
    single = sorted((token for token in ids if len(token) == 1), key=ids.get)
    pieces = [*special, *single, *(merge.replace(" ", "") for merge in merges)]
    if ids != {piece: id for id, piece in enumerate(pieces)}:
        raise _another("its ids are not the special tokens, then the bytes, then the merges")
    if max(map(len, pieces)) > LONGEST_PIECE:
        raise _another(f"it has a token of more than {LONGEST_PIECE} bytes")
    lists = {"special": special, "bytes": single, "merges": merges}
    return {
        f"tokenizer.{name}": np.frombuffer("\n".join(lines).encode(), np.uint8)
        for name, lines in lists.items()
    }


def _check_steps(theirs: dict[str, Any]) -> None:
    model = theirs["model"]
    if model.get("type") != "BPE" or model.get("byte_fallback") or model.get("ignore_merges"):
        raise _another("it is not plain byte-level BPE")
    if theirs.get("normalizer"):
        raise _another("it has a normalizer")
    if (theirs.get("pre_tokenizer") or {}).get("pretokenizers") != PRE_TOKENIZERS:
        raise _another("its pre_tokenizer is not single digits and then GPT-2's pattern")


def _another(cause: str) -> UnsupportedModel:
    return UnsupportedModel(f"tokenizer.json describes another kind of tokenizer: {cause}")
