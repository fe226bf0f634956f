"""The first release, built once, so that a benchmark can run it beside today's site."""

import os
import subprocess
from pathlib import Path

from addnorm.paths import CACHE, ROOT

COMMIT = "3458404"


def site_before():
    """The site/ folder of COMMIT, or the one that ADDNORM_BEFORE names."""
    if other := os.environ.get("ADDNORM_BEFORE"):
        return Path(other).absolute()
    checkout = CACHE / f"release-{COMMIT}"
    if not (checkout / "site").exists():
        print(f"Building commit {COMMIT} in {checkout}, to compare with ...", flush=True)
        checkout.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=checkout, check=True)
        environment = {key: value for key, value in os.environ.items() if key != "ADDNORM_VENV"}
        subprocess.run(["npm", "run", "build"], cwd=checkout, env=environment, check=True)
    return checkout / "site"
