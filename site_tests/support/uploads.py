"""Files for a page's file inputs."""

import tempfile
from pathlib import Path

_FOLDER = tempfile.TemporaryDirectory()  # a page may read a file long after it was chosen


def upload(name, content):
    """The path of such a file. Playwright takes about a second a megabyte to hand over bytes."""
    path = Path(tempfile.mkdtemp(dir=_FOLDER.name), name)
    path.write_bytes(content)
    return path
