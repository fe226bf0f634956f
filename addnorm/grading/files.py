"""Find the files in folders and zips. Nothing is unpacked to the disk, or read before its turn."""

import functools
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from addnorm.grading.results import CannotGrade

MAX_FILE_BYTES = 5_000_000
MAX_FILES = 2000
MAX_FILES_INSIDE = 100  # of a zip in a zip, so that one learner cannot use up the class's limit
MAX_UNPACKED_BYTES = 1_000_000_000  # of one zip, without the files that are too large to be read
TOO_LARGE = "it is larger than the limit of {:,} bytes"
TOO_MANY = f"it holds more than {MAX_FILES:,} files. Grade it in parts"
CROWDED = f"it holds more than {MAX_FILES_INSIDE} files. Grade it by itself"
# What systems and editors leave beside a person's files.
LITTER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.?venv|site-packages|node_modules"
    r"|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)(/|$)"
    r"|_attempt_[\d-]{19}\.txt$"  # Blackboard's receipt
)


@dataclass(eq=False)
class File:
    label: str  # its path as the teacher would find it: class.zip/a.py
    inner: str  # the part of that which may name the learner
    read: Callable[..., bytes]  # raises CannotGrade. It may be given another limit in bytes.
    path: Path | None = None  # unless it is in a zip


def find_files(paths: Sequence[Path]) -> list[File]:
    found: list[File] = []
    seen: set[str] = set()
    for root in paths:
        for path in _walk(root) if root.is_dir() else [root]:
            if os.path.abspath(path) in seen:
                continue
            seen.add(os.path.abspath(path))
            # Of several, as in `class/*`, each may be one learner's.
            above = root if len(paths) == 1 and path != root else root.parent
            inner = path.relative_to(above).as_posix()
            file = File(path.as_posix(), inner, functools.partial(read_file, path), path)
            if path != root and not path.is_file():  # opening a pipe would wait for ever
                file = refused(file, "it is a link to a folder, or no ordinary file")
            is_zip = path.suffix.lower() == ".zip" and path.is_file()
            found += _in_zip(file, is_root=[path] == list(paths)) if is_zip else [file]
            if len(found) > MAX_FILES:
                raise CannotGrade(f"there are more than {MAX_FILES:,} files. Grade them in parts")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """A folder that cannot be listed, or that is a link, is given as a file, and so gets a row."""
    try:
        paths = sorted(path for path in folder.iterdir() if not LITTER.search(path.name))
    except OSError:
        yield folder
        return
    for path in paths:
        yield from _walk(path) if path.is_dir() and not path.is_symlink() else [path]


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return _within_limit(file, limit)
    except OSError as error:
        raise CannotGrade(f"it cannot be opened: {error.strerror}") from None


def _within_limit(file: IO[bytes], limit: int) -> bytes:
    content = file.read(limit + 1)
    if len(content) > limit:
        raise CannotGrade(TOO_LARGE.format(limit))
    return content


def _in_zip(file: File, is_root: bool = False) -> list[File]:
    """A platform's zip may hold a zip from each learner. A zip inside that one is not opened."""
    found: list[File] = []
    try:
        for member in _members(file, is_root):
            is_zip = file.path and member.label.lower().endswith(".zip")
            inside = _in_zip(member) if is_zip else [member]
            found += inside if len(inside) <= MAX_FILES_INSIDE else [refused(member, CROWDED)]
            if len(found) > MAX_FILES:
                raise CannotGrade(TOO_MANY)
    except CannotGrade as error:
        return [refused(file, str(error))]
    return found


@functools.lru_cache(maxsize=8)  # there may be more zips than a process may hold open
def _open_zip(file: File) -> zipfile.ZipFile:
    source = file.path or io.BytesIO(file.read())
    try:
        try:  # macOS writes names in UTF-8 without saying so
            return zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise CannotGrade(f"it cannot be opened as a zip ({error}). Download it again") from None


def _members(file: File, is_root: bool) -> list[File]:
    named = [(each.filename.replace("\\", "/"), each) for each in _open_zip(file).infolist()]
    named = [(n, each) for n, each in named if not n.endswith("/") and not LITTER.search(n)]
    if not named:
        raise CannotGrade("it is a zip with no files in it")
    if len(named) > MAX_FILES:
        raise CannotGrade(TOO_MANY)
    if sum(m.file_size for _, m in named if m.file_size <= MAX_FILE_BYTES) > MAX_UNPACKED_BYTES:
        raise CannotGrade(
            f"it unpacks to more than {MAX_UNPACKED_BYTES:,} bytes. Grade it in parts"
        )
    above = "" if is_root else f"{file.inner}/"
    return [
        File(f"{file.label}/{name}", above + name, functools.partial(_unpack, file, member))
        for name, member in sorted(named, key=lambda pair: pair[0])
    ]


def _unpack(archive: File, member: zipfile.ZipInfo, limit: int = MAX_FILE_BYTES) -> bytes:
    if member.file_size > limit:
        raise CannotGrade(f"unpacked, {TOO_LARGE.format(limit)}")
    if member.flag_bits & 1:
        raise CannotGrade("it needs a password. Unpack the zip yourself, and grade the folder")
    # zipfile unpacks the other methods without a limit, whatever size the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CannotGrade("it is compressed in a rare way. Unpack the zip yourself, and grade that")
    try:
        with _open_zip(archive).open(member) as file:
            return _within_limit(file, limit)
    except Exception as error:  # zipfile and zlib have many kinds for a damaged file
        raise CannotGrade(f"it is damaged inside its zip ({error})") from None


def refused(file: File, cause: str) -> File:
    def read(limit: int = 0) -> bytes:
        raise CannotGrade(cause)

    return File(file.label, file.inner, read)
