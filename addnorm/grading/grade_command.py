"""`addnorm grade`: a class's files become a gradebook and a report."""

import argparse
import itertools
import json
import os
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from addnorm.grading import gradebook, gradescope
from addnorm.grading.assignment import Assignment, exercises_of, read_assignments
from addnorm.grading.files import File, find_files
from addnorm.grading.handed_in import handed_in
from addnorm.grading.marks import note_duplicates
from addnorm.grading.matching import Matcher
from addnorm.grading.outputs import KEPT, Output, stem_for
from addnorm.grading.report import SIGNATURE, Report
from addnorm.grading.results import CannotGrade, listed, one_line, printable
from addnorm.grading.roster import read_roster
from addnorm.grading.rows import Graded, Row, grade_files, label_of
from addnorm.grading.sandbox import Sandbox
from addnorm.grading.term import Term

LOCAL_SITE = "http://127.0.0.1:8000/"
# How each kind of file that this command writes can be told from any other.
OUR_OWN = (b"file,name,total,status,", SIGNATURE.encode(), b'"execution_time":')


def run(options: argparse.Namespace) -> int:
    started = time.monotonic()
    assignments = read_assignments(options.assignment, options.exercise)
    site = options.url or next((each.site for each in assignments if each.site), LOCAL_SITE)
    _require_fitting(options, site)
    roster = read_roster(options.roster) if options.roster else None
    paths = _output_paths(options, assignments)
    with ExitStack() as opened:
        found = _files(options, list(paths.values()))
        files, extra = handed_in(found, [each.title for each in assignments])
        matcher = Matcher(roster.students if roster else [])
        for argument in options.match:
            matcher.settle(argument, [label_of(file) for file, _ in files])
        outputs = {kind: Output(path) for kind, path in paths.items()}
        report = Report(site, opened.enter_context(tempfile.TemporaryFile()))
        rows: list[Row] = []
        submitted: list[Graded] = []  # only for Gradescope, as a whole class's code is too much

        def write_for_gradescope(is_done: bool) -> None:
            if options.gradescope:
                seconds = time.monotonic() - started
                results = gradescope.results(submitted, exercises_of(assignments), seconds, is_done)
                with outputs["gradescope"].writing() as file:
                    json.dump(results, file, indent=1)

        write_for_gradescope(is_done=False)
        limits = gradescope.LIMITS if options.gradescope else {}
        sandbox = opened.enter_context(closing(Sandbox(options.timeout, **limits)))
        _show_progress(0, len(files))
        cores = options.jobs or (1 if options.gradescope else _cores())
        graded_files = grade_files(files, assignments, sandbox, cores)
        for done, of_one_file in enumerate(graded_files, 1):
            for graded in of_one_file:
                report.add(graded)
                rows.append(graded.row)
                if roster:
                    matcher.match(graded.row)
            if options.gradescope:
                submitted += of_one_file
            write_for_gradescope(is_done=False)
            _show_progress(done, len(files))
        rows.sort(key=lambda row: row.number)
        note_duplicates(rows)
        write_for_gradescope(is_done=True)
        notices = []
        if "csv" in outputs or "html" in outputs:
            term = Term(assignments, rows, roster)
            _write(outputs, term, report)
            notices = term.summary()
    _tell(rows, extra, notices, list(outputs.values()))
    if roster and outputs["csv"].kept and not paths["csv"].samefile(options.roster):
        print("To carry on from an earlier gradebook and its corrections, give it as --roster.")
    return 0


def _require_fitting(options: argparse.Namespace, site: str) -> None:
    if not site.startswith(("http://", "https://")):
        raise CannotGrade(f"{site!r} is not an address such as https://example.org/course/")
    if options.gradescope and (options.roster or len(options.assignment) > 1):
        raise CannotGrade("--gradescope is for one learner and one assignment, with no roster")
    if options.match and not options.roster:
        raise CannotGrade("--match names someone on a roster. Give that with --roster")


def _output_paths(
    options: argparse.Namespace, assignments: Sequence[Assignment]
) -> dict[str, Path]:
    named = {"csv": options.csv, "html": options.html, "gradescope": options.gradescope}
    paths = {kind: path for kind, path in named.items() if path}
    if not options.gradescope:
        title = assignments[0].title if len(assignments) == 1 else ""
        paths = {"csv": Path(f"{stem_for(title)}.csv")} | paths
    if "csv" in paths and paths["csv"].name:
        paths.setdefault("html", paths["csv"].with_suffix(".html"))
    if len({os.path.realpath(path) for path in paths.values()}) < len(paths):
        raise CannotGrade("two of the results would be one file. Give each a name of its own")
    return paths


def _files(options: argparse.Namespace, outputs: Sequence[Path]) -> list[File]:
    paths = options.paths
    if not any(path.exists() for path in paths):
        raise CannotGrade(f"there is no file or folder {paths[0]}")
    files, written = [], {os.path.realpath(path) for path in outputs}
    roster = options.roster and os.path.realpath(options.roster)
    for file in find_files(paths):
        real = file.path and os.path.realpath(file.path)
        if file.path and (real == roster or _is_the_teachers(file.path)):
            continue
        if real not in written:
            files.append(file)
        elif not file.label.endswith((".csv", ".html")):
            raise CannotGrade(f"{file.label} is among the files to grade, and would be replaced")
    if written & {os.path.realpath(path) for path in paths if path.suffix == ".zip"}:
        raise CannotGrade("a result would replace what is to be graded. Give it another name")
    if not files:
        raise CannotGrade(f"there is no file to grade in {', '.join(map(str, paths))}")
    return files


def _is_the_teachers(path: Path) -> bool:
    """An earlier result, a copy that was kept, or a class list."""
    if KEPT.search(path.name):
        return True
    try:
        if path.suffix in (".csv", ".html", ".json"):
            with path.open("rb") as file:
                start = file.read(200)
            if any(mark in start for mark in OUR_OWN):
                return True
        return path.suffix in (".csv", ".tsv") and bool(read_roster(path))
    except (OSError, CannotGrade):
        return False


def _write(outputs: Mapping[str, Output], term: Term, report: Report) -> None:
    if "csv" in outputs:
        roster = term.roster
        with outputs["csv"].writing(roster.encoding if roster else gradebook.ENCODING) as file:
            if roster:
                roster.write(file)
            else:
                gradebook.write_gradebook(file, term.rows, exercises_of(term.assignments))
    with outputs["html"].writing() as file:
        report.write(file, term)


def _tell(
    rows: Sequence[Row], extra: Sequence[File], notices: Sequence[str], outputs: Sequence[Output]
) -> None:
    for file, its_rows in itertools.groupby(rows, lambda row: row.file):
        if notes := dict.fromkeys(note for row in its_rows for note in row.notes):
            print(f"{file}: {' '.join(notes)}")
    if extra:
        labels = listed([one_line(file.label) for file in extra])
        print(f"Left out, as they only lie beside someone's work: {labels}.")
    graded = {row.number: row.is_graded for row in rows}
    print(f"Graded {sum(graded.values())} of {len(graded)} files.")
    for line in notices:
        print(line)
    for output in outputs:
        if output.kept:
            print(printable(f"Kept the earlier {output.path} as {output.kept}."))
    print(printable(f"Wrote {' and '.join(str(output.path) for output in outputs)}."))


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
