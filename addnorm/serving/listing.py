"""Serve a folder from a list of its files, and list them again when they have changed.

ServeStatic lists a folder once. Its `autorefresh` looks for each request's path on the disk instead,
which its documentation rules out in production, for speed and for security.
"""

import os
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

Stamp = tuple[int, ...] | None  # differs once a file is written to or replaced


class ListedFolder:
    """A WSGI application. `list_files` makes one that serves the folder as it is at that time."""

    def __init__(
        self, folder: Path, prefix: str, list_files: Callable[[], WSGIApplication]
    ) -> None:
        self.folder, self.prefix, self.list_files = folder, prefix, list_files
        self.listing = threading.Lock()
        self.stamps = self._scan()
        self.serve = list_files()

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path = request["PATH_INFO"]
        if not self._is_as_listed(f"{path}index.html" if path.endswith("/") else path):
            with self.listing:
                stamps = self._scan()
                if stamps != self.stamps:
                    self.serve, self.stamps = self.list_files(), stamps
        return self.serve(request, start)

    def _is_as_listed(self, path: str) -> bool:
        listed = self.stamps.get(path)
        return listed is not None and listed == _stamped(listed[0])

    def _scan(self) -> dict[str, tuple[str, Stamp, Stamp]]:
        """By the path that a request would have."""
        found = {}
        for parent, _, names in os.walk(self.folder, followlinks=True):
            inside = Path(parent).relative_to(self.folder).parts
            for name in names:
                found["/".join([self.prefix, *inside, name])] = _stamped(os.path.join(parent, name))
        return found


def _stamped(file: str) -> tuple[str, Stamp, Stamp]:
    """A request for the file may be answered with its gzipped copy."""
    return file, _stamp(file), _stamp(f"{file}.gz")


def _stamp(file: str) -> Stamp:
    try:
        status = os.stat(file)
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
