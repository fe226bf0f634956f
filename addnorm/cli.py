"""The `addnorm` command."""

import argparse
import contextlib
import json
import sys
from pathlib import Path

from addnorm.checking import CannotGrade, check_file
from addnorm.hosting import HostingError, copy_site, make_server
from addnorm.paths import PACKAGED_SITE, SITE


def add_address_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other machines in"
    )


def built_site() -> Path:
    for site in (PACKAGED_SITE, SITE):
        if (site / "index.html").exists():
            return site
    raise HostingError("the site is not built yet. Run `npm run build` first.")


def copy(options: argparse.Namespace) -> int:
    copy_site(built_site(), options.folder, options.url)
    print(f"Copied the site to {options.folder}. Put all of it on any static host.")
    if not options.url:
        print("Give its address with --url, or Python will start again at each change of page.")
    return 0


def serve(options: argparse.Namespace) -> int:
    with make_server(built_site(), options.host, options.port) as server:
        print(f"Add & Norm is at {server.address} (Ctrl+C stops it)", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def check(options: argparse.Namespace) -> int:
    try:
        verdicts = check_file(options.file, options.exercise, options.timeout)
    except CannotGrade:
        if options.json:
            print(json.dumps({"results": []}))
        raise
    if options.json:
        results = [
            {
                "exercise": v.exercise,
                "passed": v.passed,
                "mistake": v.mistake,
                "mistakes": v.mistakes,
                "suspect_line": v.suspect_line,
                "message": v.message,
            }
            for v in verdicts
        ]
        print(json.dumps({"results": results}))
    else:
        for verdict in verdicts:
            message = verdict.message.replace("\n", "\n     ")
            print(f"{'PASS' if verdict.passed else 'FAIL'} {verdict.exercise}: {message}")
    return 0 if all(verdict.passed for verdict in verdicts) else 1


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="addnorm", description="The Add & Norm course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serving = commands.add_parser("serve", help="serve the course")
    add_address_options(serving)
    serving.set_defaults(run=serve)

    copying = commands.add_parser("copy", help="copy the site out, for any static host")
    copying.add_argument("folder", type=Path, metavar="FOLDER", help="a new or empty folder")
    copying.add_argument("--url", help="where it will be served: https://example.org/course/")
    copying.set_defaults(run=copy)

    checking = commands.add_parser(
        "check",
        help="grade a .py file or an exported progress file (this runs its code)",
        epilog="Exit status: 0 if all pass, 1 if any fails, 2 if the file could not be graded.",
    )
    checking.add_argument("file", type=Path, metavar="FILE")
    checking.add_argument("--exercise", metavar="ID", help="grade this one alone")
    checking.add_argument("--json", action="store_true", help="print the results as JSON")
    checking.add_argument(
        "--timeout",
        type=float,
        default=10,
        metavar="SECONDS",
        help="for each exercise; default: 10",
    )
    checking.set_defaults(run=check)
    return parser


def main() -> int:
    options = make_parser().parse_args()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        return int(options.run(options))
    except (CannotGrade, HostingError) as error:
        print(f"addnorm: {error}", file=sys.stderr)
        return 2
