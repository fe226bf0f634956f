"""`addnorm grade`: a class's files become a gradebook and a report."""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from addnorm.grading import gradebook
from addnorm.grading.assignment import read_assignment
from addnorm.grading.files import File, find_files
from addnorm.grading.gradescope import Gradescope
from addnorm.grading.report import SIGNATURE, Report
from addnorm.grading.results import CannotGrade, printable
from addnorm.grading.rows import Row, grade_files, note_duplicates

LOCAL_SITE = "http://127.0.0.1:8000/"
# How each kind of file that this command writes can be told from any other.
OUR_OWN = (b"file,name,total,status,", SIGNATURE.encode(), b'"execution_time":')


def run(options: argparse.Namespace) -> int:
    started = time.monotonic()
    assignment = read_assignment(options.assignment, options.exercise)
    site = options.url or assignment.site or LOCAL_SITE
    if not site.startswith(("http://", "https://")):
        raise CannotGrade(f"{site!r} is not an address such as https://example.org/course/")
    with ExitStack() as opened:
        outputs = _outputs(options)
        files = _files(options.paths, list(outputs.values()), opened)
        for path in outputs.values():  # before the long part
            _require_writable(path)
        report = Report(assignment, site, opened.enter_context(tempfile.TemporaryFile()))
        gradescope = Gradescope(assignment.exercises)
        rows: list[Row] = []
        _show_progress(0, len(files))
        for graded in grade_files(files, assignment, options.timeout, options.jobs or _cores()):
            report.add(graded)
            gradescope.add(graded.row, graded.results)
            rows.append(graded.row)
            _show_progress(len(rows), len(files))
        rows.sort(key=lambda row: row.number)
        note_duplicates(rows)
        for kind, path in outputs.items():
            try:
                with _open(path, "w", gradebook.ENCODING if kind == "csv" else "utf-8") as file:
                    if kind == "csv":
                        gradebook.write_gradebook(file, rows, assignment.exercises)
                    elif kind == "html":
                        report.write(file, rows)
                    else:
                        results = gradescope.results(rows, time.monotonic() - started)
                        json.dump(results, file, indent=1)
            except OSError as error:
                raise _cannot_write(path, error) from None
    for row in rows:
        if row.notes:
            print(f"{row.file}: {' '.join(row.notes)}")
    print(f"Graded {sum(row.is_graded for row in rows)} of {len(rows)} files.")
    print(printable(f"Wrote {' and '.join(map(str, outputs.values()))}."))
    return 0


def _outputs(options: argparse.Namespace) -> dict[str, Path]:
    """The files to write, by kind. Those that the teacher did not name never replace another file."""
    named = {"csv": options.csv, "html": options.html, "gradescope": options.gradescope}
    outputs = {kind: path for kind, path in named.items() if path}
    if not options.gradescope:
        outputs = {"csv": Path("grades.csv")} | outputs
    if "csv" in outputs and outputs["csv"].name:
        outputs.setdefault("html", outputs["csv"].with_suffix(".html"))
    if len({os.path.realpath(path) for path in outputs.values()}) < len(outputs):
        raise CannotGrade("two of the results would be one file. Give each a name of its own")
    for kind, path in outputs.items():
        if not named[kind] and path.exists() and not _is_ours(path):
            raise CannotGrade(f"{path} exists, and is not from addnorm. Name a file with --{kind}")
    return outputs


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except OSError:
        return False
    return any(mark in start for mark in OUR_OWN)


def _files(paths: Sequence[Path], outputs: Sequence[Path], opened: ExitStack) -> list[File]:
    if not any(path.exists() for path in paths):
        raise CannotGrade(f"there is no file or folder {paths[0]}")
    files, written = [], {os.path.realpath(path) for path in outputs}
    for file in find_files(paths, opened):
        if not file.path or os.path.realpath(file.path) not in written:
            is_earlier = file.path and file.path.suffix in (".csv", ".html") and _is_ours(file.path)
            files += [] if is_earlier else [file]
        elif not _is_ours(file.path):
            raise CannotGrade(f"{file.label} is among the files to grade, and would be replaced")
    if written & {os.path.realpath(path) for path in paths}:
        raise CannotGrade("a result would replace what is to be graded. Give it another name")
    if not files:
        raise CannotGrade(f"there is no file to grade in {', '.join(map(str, paths))}")
    return files


def _require_writable(path: Path) -> None:
    try:
        is_new = not path.exists()
        _open(path, "a", "utf-8").close()
        if is_new:
            path.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def _open(path: Path, mode: str, encoding: str) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    return open(path, mode, encoding=encoding, newline="")  # type: ignore[return-value]


def _cannot_write(path: Path, error: OSError) -> CannotGrade:
    advice = " Close it if a spreadsheet has it open." * isinstance(error, PermissionError)
    return CannotGrade(f"cannot write {path}: {error.strerror}.{advice}")


def _cores() -> int:
    """Those that this process may use, which in a container may be few of the machine's."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _show_progress(done: int, total: int) -> None:
    """One line that changes in a terminal. In a log, a line at each tenth."""
    if sys.stderr.isatty():
        print(
            f"\rGrading: {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True
        )
    elif 10 * done // total != 10 * (done - 1) // total:
        print(f"Grading: {done} of {total}", file=sys.stderr)
