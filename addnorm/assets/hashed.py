"""Files that the page fetches by a name that changes with their content, and checks by a hash."""

import base64
import hashlib
from pathlib import Path
from typing import Any

from addnorm.assets.cache import digest


def integrity(content: bytes | memoryview) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def publish(folder: Path, name: str, content: bytes) -> dict[str, Any]:
    """Write a file under a name that changes with its content, and return its Asset (manifest.ts)."""
    stem, _, suffix = name.rpartition(".")
    path = folder / f"{stem}-{digest([content])}.{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    place = f"{folder.name}/{path.name}"
    return {"path": place, "bytes": len(content), "integrity": integrity(content)}
