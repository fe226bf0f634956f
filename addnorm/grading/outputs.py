"""Name and write the command's results. A file that was there before is kept beside the new one."""

import contextlib
import itertools
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from addnorm.grading.results import CannotGrade

KEPT = re.compile(r"\.old-\d+(\.(csv|tsv|html|json|txt))?$")
DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)[\d¹²³]")  # Windows has no file of such a name
MAX_STEM_BYTES = 150


def stem_for(title: str) -> str:
    """A name for a file that every system takes: Week-1-Attention for "Week 1: Attention"."""
    plain = unicodedata.normalize("NFC", title)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()
    stem = "-".join(words).encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return f"{stem}-grades" if DEVICES.fullmatch(stem) else stem or "grades"


class Output:
    """A file to write. That it can be written is tried at once, before the long part."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept: Path | None = None  # where the file that had this name is now
        self._is_written = False
        self._is_device = path.exists() and not path.is_file() and not path.is_dir()
        self._target = Path(os.path.realpath(path))  # a link stays a link
        self._draft = self._target.with_name(f".addnorm-{os.getpid()}.tmp")
        if not self._is_device:
            with self._explained():
                self._target.parent.mkdir(parents=True, exist_ok=True)
                self._draft.touch()
                if path.exists():
                    path.open("a").close()

    @contextlib.contextmanager
    def writing(self, encoding: str = "utf-8") -> Iterator[TextIO]:
        """At every moment the name has a whole file: the old one, or the new."""
        with self._explained():
            place = self.path if self._is_device else self._draft
            with place.open("w", encoding=encoding, newline="") as file:
                yield file
            if self._is_device:
                return
            if self._target.exists() and not self._is_written:
                self.kept = self._keep()
                shutil.copymode(self._target, self._draft)
            os.replace(self._draft, self._target)
            self._is_written = True

    def _keep(self) -> Path:
        for number in itertools.count(1):
            kept = self.path.with_name(f"{self.path.stem}.old-{number}{self.path.suffix}")
            with contextlib.suppress(FileExistsError):
                kept.touch(0o600, exist_ok=False)
                break
        shutil.copy2(self._target, kept)
        return kept

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            advice = " Close it if a spreadsheet has it open." * isinstance(error, PermissionError)
            raise CannotGrade(f"cannot write {self.path}: {error.strerror}.{advice}") from None
        finally:
            with contextlib.suppress(OSError):
                self._draft.unlink()
