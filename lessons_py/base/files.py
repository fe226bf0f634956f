"""The learner's own files, such as a text that they opened or weights that they trained.

The page keeps them (web/files/store.ts), and gives each run a read-only folder of them. A run changes
them by sending events, so what it has saved outlives Stop.
"""

import binascii
import contextlib
import itertools
import os
import re
from collections.abc import Iterator, Mapping

from lessons_py.base import events

# web/files/store.ts holds the files that are opened from the device to the same limits.
MAX_BYTES = 20_000_000
MAX_TOTAL_BYTES = 300_000_000
MAX_FILES = 100
LISTING = ""  # stands in `looked_at` for the list of names, since no file has this name


def as_text(name: str, data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{name} is not plain text in UTF-8: line {line:,} has bytes that spell no character. "
            "Open it in an editor, and save a copy as plain text with the encoding UTF-8."
        ) from None
    return re.sub("\r\n?", "\n", text)


class Files:
    """Your files. They stay in this browser, through Stop and reloads, and every cell sees them.

    files.save("notes.txt", "Hello"), then files.text("notes.txt"). See also read, names and delete.
    """

    def __init__(
        self, folder: str | None = None, counters: Mapping[str, int] | None = None
    ) -> None:
        self._folder = folder or ""
        self._counters = dict(counters or {})
        found = [(entry.stat(), entry.name) for entry in os.scandir(folder)] if folder else []
        found.sort(key=lambda each: (each[0].st_mtime_ns, len(each[1]), each[1]))
        self._sizes = {name: stat.st_size for stat, name in found}  # in the order of saving
        self._saved: dict[str, bytes] = {}  # in this run, so the folder does not have them
        self.looked_at: set[str] = set()  # what a remembered result may depend on

    def names(self, ending: str = "") -> list[str]:
        """The files' names, in alphabetical order. names(".txt") lists only those that end so."""
        self.looked_at.add(LISTING)
        return sorted(name for name in self._sizes if name.endswith(ending))

    def newest_first(self, ending: str = "") -> list[str]:
        """The same names, starting with the file that was saved last."""
        self.looked_at.add(LISTING)
        return [name for name in reversed(self._sizes) if name.endswith(ending)]

    def next_number(self, stem: str, lowest: int = 1) -> int:
        """A number N for a new file stem-N. None has had it before, even one that is deleted."""
        found = [re.match(rf"{re.escape(stem)}-([0-9]{{1,9}})\b", name) for name in self.names()]
        used = [int(match[1]) for match in found if match]
        number = self._counters[stem] = max(lowest - 1, self._counters.get(stem, 0), *used) + 1
        events.emit("numbered", stem=stem, number=number)
        return number

    def __contains__(self, name: object) -> bool:
        return name in self.names()

    def has(self, name: str) -> bool:
        """As `name in files`, but a remembered result then depends on that file alone."""
        self.looked_at.add(name)
        return name in self._sizes

    def read(self, name: str) -> bytes:
        """A file's bytes."""
        self._must_have(name)
        self.looked_at.add(name)
        if name in self._saved:
            return self._saved[name]
        with open(os.path.join(self._folder, name), "rb") as file:
            return file.read()

    def text(self, name: str) -> str:
        """A UTF-8 file's text, without a byte-order mark, and with each line ending in \\n."""
        return as_text(name, self.read(name))

    def save(self, name: str, content: bytes | str) -> None:
        """Keep bytes or text under this name, in the place of any file that has it.

        The file that was there before this run can be restored in Your work.
        """
        if not isinstance(name, str) or not re.fullmatch(r"(?!\.+$)[^/\\\x00-\x1f]{1,200}", name):
            raise ValueError(
                f"{name!r:.80} cannot be a file's name. Use 1 to 200 characters, with no / or \\, "
                'as in files.save("notes.txt", text).'
            )
        if not isinstance(content, str | bytes | bytearray):
            raise TypeError(
                f"files.save takes bytes or text, not {type(content).__name__}. "
                "An array's .tobytes() gives its bytes, and json.dumps turns a list into text."
            )
        data = content.encode() if isinstance(content, str) else bytes(content)
        sizes = {key: size for key, size in self._sizes.items() if key != name} | {name: len(data)}
        if len(data) > MAX_BYTES:
            raise ValueError(
                f"{name} would have {len(data):,} bytes, and a file may have {MAX_BYTES:,}."
            )
        if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_TOTAL_BYTES:
            raise ValueError(
                f"There is no room for {name}: you can keep {MAX_FILES} files, of "
                f"{MAX_TOTAL_BYTES // 10**6} MB in all. Delete some on the Your work page."
            )
        self._sizes, self._saved[name] = sizes, data
        events.emit("save", name=name, base64=binascii.b2a_base64(data, newline=False).decode())

    def add(self, stem: str, ending: str, content: bytes) -> str:
        """Save under the first name of stem, stem-2, stem-3, … that replaces nothing. Return it."""
        numbered = (f"{stem}-{number}{ending}" for number in itertools.count(2))
        names = itertools.chain([stem + ending], numbered)
        name = next(each for each in names if each not in self or self.read(each) == content)
        self.save(name, content)
        return name

    def delete(self, name: str) -> None:
        """Remove a file. If it was there before this run, it can be restored in Your work."""
        self._must_have(name)
        del self._sizes[name]
        self._saved.pop(name, None)
        events.emit("delete", name=name)

    @contextlib.contextmanager
    def rehearsing(self) -> Iterator[list[str]]:
        """Afterwards, each stored file is as it was. The list then names those that were not."""
        stored = {name: self._sizes[name] for name in self._sizes if name not in self._saved}
        undone: list[str] = []
        yield undone
        for name in stored:
            is_gone, rehearsed = name not in self._sizes, self._saved.pop(name, None)
            self._sizes[name] = stored[name]
            if is_gone or (rehearsed is not None and rehearsed != self.read(name)):
                undone.append(name)
        self._sizes = stored | self._sizes

    def state_of(self, seen: str) -> bytes:
        """What an item of `looked_at` is now, for `remember` to hash."""
        if seen == LISTING:
            return ascii(self.newest_first()).encode()
        return b"has " + self.read(seen) if seen in self._sizes else b"gone"

    def __repr__(self) -> str:
        return f"<your files: {self.names()}>"

    def _must_have(self, name: str) -> None:
        if name not in self._sizes:
            yours = ", ".join(self.names()[:10]) or "none yet"
            raise FileNotFoundError(f"You have no file called {name!r}. Your files: {yours}.")
