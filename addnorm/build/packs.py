"""A pack is a set of files for Pyodide's file system, in one download.

Its format, which web/python/packs.ts reads: zstd of [4 bytes: index length][JSON index of
[path, size] pairs][the files, end to end]. It is compressed here, so that it arrives the same from
hosts that compress and hosts that do not.
"""

import base64
import hashlib
import json
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from addnorm.build.cache import digest
from addnorm.paths import ROOT

COMPRESS = Path(__file__).with_name("compress_in_pyodide.py")
SMALLEST, QUICK = 19, 9  # levels of zstd


def pack(
    contents: Mapping[str, Mapping[str, bytes]], levels: Mapping[str, int]
) -> dict[str, bytes]:
    """A pack for each set of files in `contents`, by the same name."""
    with tempfile.TemporaryDirectory() as temporary:
        job = Path(temporary)
        (job / "levels.json").write_text(json.dumps(levels))
        for name, files in contents.items():
            (job / name).write_bytes(joined(files))
        subprocess.run(["node", ROOT / "web/build/pyodide.mjs", COMPRESS, job], check=True)
        return {name: (job / name).read_bytes() for name in contents}


def joined(files: Mapping[str, bytes]) -> bytes:
    """A pack before it is compressed."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths]).encode()
    return b"".join([len(index).to_bytes(4, "little"), index, *(files[path] for path in paths)])


def integrity(content: bytes | memoryview) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def publish(folder: Path, name: str, content: bytes) -> dict[str, Any]:
    """Write a file under a name that changes with its content, and describe it for the page."""
    stem, _, suffix = name.rpartition(".")
    path = folder / f"{stem}-{digest([content])}.{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return describe(path)


def describe(path: Path) -> dict[str, Any]:
    """An Asset of web/assets/manifest.ts."""
    content, place = path.read_bytes(), f"{path.parent.name}/{path.name}"
    return {"path": place, "bytes": len(content), "integrity": integrity(content)}
