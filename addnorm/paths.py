"""Where things are in a checkout."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
LESSONS_PY = ROOT / "lessons_py"
SITE = ROOT / "site"
PACKAGED_SITE = ROOT / "addnorm" / "site"  # where the wheel has it
# Downloads and slow results, safe to delete.
CACHE = Path(os.environ.get("ADDNORM_CACHE") or ROOT / ".cache").expanduser().absolute()
BUILT = DOCS / "assets" / "built"  # scripts, styles and the runtime, made before the pages
RENDERER = BUILT / ".render.mjs"  # used by the build alone; MkDocs skips dot files
BUILT_SANDBOX = BUILT / ".sandbox"  # the grading sandbox's scripts, which no page needs
SANDBOX = "sandbox"  # their folder in a site


def added_assets() -> Path:
    """Where `addnorm add-model` puts pieces, since an installed package may be read-only."""
    return Path(os.environ.get("ADDNORM_HOME") or "~/.addnorm").expanduser()
