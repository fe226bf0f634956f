"""A copy of the site that a test can update under an open tab."""

import shutil

from addnorm.build.offline import add_service_worker
from addnorm.paths import SITE

NEW_PAGE = {"glossary/index.html": "<p>new page</p>"}


def copy_without_models(folder):
    """An optional model's folder stays, since the page asks it whether the model was added."""
    built = {piece.parent.name for piece in SITE.glob("assets/built/model/*/*.bin")}
    shutil.copytree(SITE, folder, ignore=shutil.ignore_patterns(*built))
    update(folder, {})
    return folder


def update(site, endings):
    """Add each ending to its file, and finish the site as a build does."""
    for file, ending in endings.items():
        with (site / file).open("a") as changed:
            changed.write(f"\n{ending}")
    (site / "sw.js").unlink()
    add_service_worker(site, enabled=True)
