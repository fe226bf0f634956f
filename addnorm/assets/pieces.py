"""Cut a packed model into pieces, since static hosts limit the size of a file.

The pieces are `00.bin`, `01.bin` and so on, in a folder whose name changes with the packed file.
Beside them is hosted.txt, which says "yes" or "no". A site can be built without the pieces and be
given them later, and that file lets the page tell which it is.
"""

import json
from pathlib import Path, PurePosixPath
from typing import Any

from addnorm.assets.cache import digest
from addnorm.assets.hashed import integrity
from lessons_py.models import FOLDER

PIECE_BYTES = 9_000_000
SMALL_BYTES = 1_000_000  # a model below this is stored for offline use with the pages
HOSTED = "hosted.txt"

Pieces = list[dict[str, Any]]  # each is an Asset of web/assets/manifest.ts


def describe_pieces(name: str, content: bytes) -> Pieces:
    folder = f"model/{name}-{digest([content])}"
    return [
        {"path": f"{folder}/{i:02}.bin", "bytes": len(piece), "integrity": integrity(piece)}
        for i, piece in enumerate(_cut(content))
    ]


def folder_of(pieces: Pieces) -> PurePosixPath:
    """From the folder of built assets."""
    return PurePosixPath(pieces[0]["path"]).parent


def write_pieces(built: Path, pieces: Pieces, content: bytes | None) -> None:
    """With no content, it leaves only the word that the pieces are absent."""
    folder = built / folder_of(pieces)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / HOSTED).write_text("no")  # which also holds if the writing is cut short
    if content is not None:
        for piece, part in zip(pieces, _cut(content), strict=True):
            (built / piece["path"]).write_bytes(part)
        (folder / HOSTED).write_text("yes")


def is_hosted(folder: Path) -> bool:
    return (folder / HOSTED).is_file() and (folder / HOSTED).read_text() == "yes"


def pin_file(name: str) -> Path:
    return FOLDER / name / "pieces.json"


def pinned_pieces(name: str) -> Pieces:
    """What the model's packer is known to make, or [] if the model does not record that."""
    return json.loads(pin_file(name).read_text()) if pin_file(name).exists() else []


def _cut(content: bytes) -> list[memoryview]:
    whole = memoryview(content)
    return [whole[start : start + PIECE_BYTES] for start in range(0, len(whole), PIECE_BYTES)]
