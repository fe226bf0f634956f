"""Arrays that a learner saves: one safetensors file with a kind, a version and a checksum.

The file's `__metadata__` holds strings: `addnorm_kind`, `addnorm_version`, `addnorm_json` (all that
is not an array) and `addnorm_crc32`. Reading a file never runs anything in it.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_py.base import safetensors
from lessons_py.transformer.aliases import Array

MAX_HEADER_BYTES = 8_000_000


class BadFile(ValueError):
    """A file that cannot be read or written. The message gives the cause, and what to do."""

    __module__ = "builtins"  # so that the error reads "BadFile: ...", with no path before it


def damaged(name: str, cause: str) -> BadFile:
    return BadFile(f"{name} is damaged: {cause}. Use another copy of it.")


@dataclass(frozen=True)
class Saved:
    arrays: dict[str, Array]  # read-only in the page: copy one before you change it
    metadata: dict[str, Any]


@dataclass(frozen=True)
class Format:
    """One kind of file. It writes `version`, and reads that and every earlier one."""

    kind: str
    version: int
    title: str  # completes "This file is not ..."

    def to_bytes(self, arrays: Mapping[str, Array], metadata: Mapping[str, Any]) -> bytes:
        # So that a run which diverges keeps its last good file.
        if unusable := _not_finite(arrays):
            raise _diverged(unusable)
        try:
            text = json.dumps(metadata, allow_nan=False, separators=(",", ":"))
        except ValueError:
            raise _diverged("A loss or a setting") from None
        header = {
            "format": "pt",  # transformers asks for this
            "addnorm_kind": self.kind,
            "addnorm_version": str(self.version),
            "addnorm_json": text,
        }
        header["addnorm_crc32"] = _checksum(header, arrays)
        data = safetensors.pack(arrays, header)
        if _header_length(data) > MAX_HEADER_BYTES:
            raise BadFile(
                f"Nothing was saved: beside its arrays, a file may hold {MAX_HEADER_BYTES:,} bytes."
            )
        return data

    def from_bytes(self, data: bytes, name: str = "The file") -> Saved:
        """`name` starts the message of any BadFile."""
        header = _read_header(data, name)
        if header.get("addnorm_kind") != self.kind:
            source = "another part of" if "addnorm_kind" in header else "a program other than"
            raise BadFile(
                f"{name} is not {self.title}. It is a safetensors file from {source} this course."
            )
        version = header.get("addnorm_version", "")
        if not (version.isdecimal() and len(version) < 10 and int(version) > 0):
            raise damaged(name, "it has no version number")
        if int(version) > self.version:
            raise BadFile(
                f"{name} has version {version} of its format, and this release of the course reads "
                f"up to version {self.version}. Open it in a newer release."
            )
        try:
            arrays = safetensors.unpack(data)
        except ValueError as error:
            raise damaged(name, str(error)) from None
        if header.get("addnorm_crc32") != _checksum(header, arrays):
            raise damaged(name, "its checksum shows that it has changed since it was saved")
        if unusable := _not_finite(arrays):
            raise damaged(name, f"{unusable[:80]} holds NaN or infinity")
        return Saved(arrays, _json_object(header.get("addnorm_json", ""), name))

    def matches(self, data: bytes) -> bool:
        """Whether the header names this kind. The rest of the file may still be damaged."""
        try:
            return _read_header(data, "").get("addnorm_kind") == self.kind
        except BadFile:
            return False


def _diverged(what: str) -> BadFile:
    return BadFile(
        f"{what} holds NaN or infinity, so nothing was saved. "
        "If training did that, lower the learning rate."
    )


def _header_length(data: bytes) -> int:
    return int.from_bytes(data[:8], "little")


def _read_header(data: bytes, name: str) -> dict[str, str]:
    """A safetensors file starts with the length of its header in 8 bytes, and then that JSON."""
    length = _header_length(data)
    if data[8:9] != b"{":
        empty = "is empty, so it " if not data else ""
        raise BadFile(f"{name} {empty}is not a safetensors file. Choose one that the course saved.")
    if length > MAX_HEADER_BYTES:
        raise damaged(name, f"its header claims {length:,} bytes, of {MAX_HEADER_BYTES:,} allowed")
    if 8 + length > len(data):
        raise damaged(name, "it is cut short, as by a download that did not finish")
    header = _json_object(data[8 : 8 + length], name).get("__metadata__", {})
    if not isinstance(header, dict) or not all(isinstance(each, str) for each in header.values()):
        raise damaged(name, "its header cannot be read")
    return header


def _json_object(text: str | bytes, name: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise damaged(name, "its header cannot be read")
    return value


def _checksum(header: Mapping[str, str], arrays: Mapping[str, Array]) -> str:
    """It does not depend on the order of the arrays, which the safetensors library changes."""
    names = sorted(arrays)
    described = [header.get(f"addnorm_{key}") for key in ("kind", "version", "json")]
    layout = [(name, arrays[name].dtype.str, arrays[name].shape) for name in names]
    checksum = zlib.crc32(json.dumps([described, layout]).encode())
    for name in names:
        checksum = zlib.crc32(arrays[name].tobytes(), checksum)
    return f"{checksum:08x}"


def _not_finite(arrays: Mapping[str, Array]) -> str | None:
    return next((name for name, values in arrays.items() if not np.isfinite(values).all()), None)
