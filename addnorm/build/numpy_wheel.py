"""Get NumPy's wheel for the browser, from the package index or from a file, and keep it."""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from addnorm.assets.cache import cached

VERSION = "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
NAME = f"numpy-{VERSION}-cp314-cp314-{PLATFORM}.whl"
HOW_TO_ADD = f"Set ADDNORM_NUMPY to a copy of {NAME}, such as the one in another clone's .cache/"


class WheelError(Exception):
    """The wheel cannot be had, or is not the pinned one."""


def numpy_wheel() -> Path:
    """The wheel in the cache. One that is missing or damaged there is fetched again."""
    named = os.environ.get("ADDNORM_NUMPY")
    content = _read_named(Path(named).expanduser().absolute()) if named else None
    return cached(NAME, lambda: content or _download(), lambda kept: _is_pinned(kept.read_bytes()))


def _read_named(file: Path) -> bytes:
    if not file.is_file():
        raise WheelError(f"{file} is not a file. {HOW_TO_ADD}")
    content = file.read_bytes()
    if not _is_pinned(content):
        raise WheelError(f"{file} is damaged, or is another wheel. {HOW_TO_ADD}")
    return content


def _download() -> bytes:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    target = ["--python-version=3.14", "--implementation=cp", "--abi=cp314"]
    wanted = ["--no-deps", "--only-binary=:all:", f"--platform={PLATFORM}", f"numpy=={VERSION}"]
    with tempfile.TemporaryDirectory() as folder:
        command = [*pip, f"--dest={folder}", *target, *wanted]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
        if done.returncode:
            raise WheelError(
                f"NumPy {VERSION} for the browser could not be downloaded. pip said:\n"
                f"{done.stderr.strip()}\n"
                f"Build again when online. Or: {HOW_TO_ADD}"
            )
        content = next(Path(folder).iterdir()).read_bytes()
    if not _is_pinned(content):
        raise WheelError(f"The index's NumPy {VERSION} does not have the pinned hash. {HOW_TO_ADD}")
    return content


def _is_pinned(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256
