"""A host like GitHub Pages, which gzips text and wasm alone, and the stock site to compare with."""

import functools
import gzip
import shutil
import threading
import time
import zipfile
from pathlib import Path

import autograd

from addnorm.build.numpy_wheel import numpy_wheel
from addnorm.build.runtime import PYODIDE
from addnorm.paths import LESSONS_PY
from site_tests.support import server
from site_tests.support.pieces import packed_bytes

COMPRESSED = {".html", ".js", ".mjs", ".css", ".json", ".svg", ".xml", ".wasm"}


@functools.cache
def body_of(path):
    content = path.read_bytes()
    return gzip.compress(content, 6) if path.suffix in COMPRESSED else content


class Handler(server.Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def send_file(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        body = body_of(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix in COMPRESSED:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), 32768):
            chunk = body[start : start + 32768]
            self.server.host.carry(path, len(chunk))
            self.wfile.write(chunk)


class Link(server.Host):
    """Counts what it sends, and shares `bits_per_second` among all connections."""

    def __init__(self, site, isolated=False):
        super().__init__(site, handler=Handler, isolated=isolated)
        self.bits_per_second = None
        self.sent = []  # (when, file, bytes)
        self._free_at, self._lock = 0, threading.Lock()
        for path in site.rglob("*"):
            if path.suffix in COMPRESSED:
                body_of(path)

    def carry(self, path, size):
        if self.bits_per_second:
            with self._lock:
                due = self._free_at = (
                    max(self._free_at, time.time() - 0.01) + 8 * size / self.bits_per_second
                )
            time.sleep(max(0, due - time.time()))
        self.sent.append((time.time(), path, size))


def make_stock_site(folder):
    shutil.copytree(Path(__file__).with_name("stock"), folder, dirs_exist_ok=True)
    for pattern in ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"):
        for path in PYODIDE.glob(pattern):
            shutil.copy(path, folder)
    shutil.copy(numpy_wheel(), folder / "numpy-0-py3-none-any.whl")
    for name in ("minilm", "smol", "vit", "t5", "whisper"):
        (folder / name).write_bytes(packed_bytes(name))
    with zipfile.ZipFile(folder / "course.zip", "w") as archive:
        for package in (LESSONS_PY, Path(autograd.__file__).parent):
            for path in (p for p in package.rglob("*") if p.suffix in (".py", ".txt")):
                archive.write(path, path.relative_to(package.parent))
    return folder
