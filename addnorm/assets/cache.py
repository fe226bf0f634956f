"""The build's one cache, in .cache/, for downloads and for results that are slow to make."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from addnorm.paths import CACHE


def digest(parts: Iterable[bytes | Path]) -> str:
    """A short hash of some contents, for a file name that changes with them."""
    contents = (part.read_bytes() if isinstance(part, Path) else part for part in parts)
    hashes = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(hashes).hexdigest()[:12]


def cached(
    name: str, make: Callable[[], bytes], is_whole: Callable[[Path], bool] = Path.exists
) -> Path:
    """The file `name` in the cache, made first if need be. Put a `digest` of its inputs in the name.

    A build that is cut short leaves no half-written file to be reused.
    """
    path = CACHE / name
    if not (path.exists() and is_whole(path)):
        content = make()
        CACHE.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=CACHE, delete=False) as draft:
            draft.write(content)
        Path(draft.name).replace(path)
    return path
