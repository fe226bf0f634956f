"""The steps of a build, in order."""

import json
import os
import shutil
import subprocess
import sys
from typing import Any

from addnorm import catalog
from addnorm.assets.compressed import add_compressed_copies
from addnorm.assets.hashed import publish
from addnorm.assets.pieces import SMALL_BYTES, describe_pieces, pinned_pieces, write_pieces
from addnorm.build.arrivals import ARRIVALS
from addnorm.build.licences import licence_texts, remove_unused_languages
from addnorm.build.models import is_at_hand, is_built_in, model_for_site
from addnorm.build.names import completions
from addnorm.build.numpy_wheel import numpy_wheel
from addnorm.build.offline import add_service_worker
from addnorm.build.runtime import build_runtime
from addnorm.isolation import record_embeds
from addnorm.lessons.course import check_ids, exercise_addresses
from addnorm.lessons.explorer import publish_examples
from addnorm.lessons.routes import routes
from addnorm.paths import BUILT, BUILT_SANDBOX, DOCS, ROOT, SANDBOX, SITE
from lessons_py.models import FOLDER, all_models

ONE_THREAD = (
    "Python will use one thread on every page, since a browser allows more only where it may block "
    "these. To have threads, copy each file into docs/, or link to it:"
)


def build_assets(offline: bool, for_package: bool = False, models_later: bool = False) -> None:
    # These come first, so that a wrong path is reported at once.
    wheel = numpy_wheel()
    wanted = [name for name, model in all_models().items() if is_built_in(model, for_package)]
    later = [name for name in wanted if models_later and not is_at_hand(name)]
    packed = {name: model_for_site(name, draft=not offline) for name in wanted if name not in later}
    shutil.rmtree(BUILT, ignore_errors=True)
    manifest: dict[str, Any] = build_runtime(wheel) | {"offline": offline}
    names = json.dumps(completions()).encode()
    manifest["files"]["names"] = publish(BUILT / "runtime", "names.json", names)
    manifest["exercises"] = exercise_addresses()
    manifest["models"] = {
        name: _publish_model(name, packed.get(name)) | {"arriving": name in later}
        for name in all_models()
    }
    if models_later:
        (BUILT / ARRIVALS).write_text(json.dumps(manifest["models"]), "utf-8")
    publish_examples()
    _publish_recordings()
    bundle = ["node", str(ROOT / "web/build/bundle.mjs"), str(BUILT)]
    subprocess.run(bundle, input=json.dumps(manifest), text=True, check=True, cwd=ROOT)
    (BUILT / "licences.txt").write_text(licence_texts(wheel), "utf-8")


def _publish_recordings() -> None:
    """A model's sample recordings are packed with it. These copies are for a page to play."""
    for file in FOLDER.glob("*/samples/*.wav"):
        folder = BUILT / "samples" / file.parents[1].name
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder)


def _publish_model(name: str, content: bytes | None) -> dict[str, Any]:
    """A Model of web/assets/manifest.ts."""
    model = all_models()[name]
    pieces = describe_pieces(name, content) if content else pinned_pieces(name)
    if pieces:
        write_pieces(BUILT, pieces, content)
    return {
        "title": model.title,
        "variable": model.variable,
        "fileVariable": model.file_variable,
        "pieces": pieces,
        "built": content is not None,
        "addable": not model.in_package,
        "optional": model.optional,
        "small": content is not None and len(content) < SMALL_BYTES,
    }


def build_site(draft: bool = False, for_package: bool = False, models_later: bool = False) -> None:
    """Build beside site/ and then swap, so that a failed build leaves the last good one."""
    check_ids(DOCS)
    routes()  # so that a misspelt lesson is reported at once
    build_assets(offline=not draft, for_package=for_package, models_later=models_later)
    fresh = ROOT / ".site-draft"
    mkdocs = [sys.executable, "-m", "mkdocs", "build", "--site-dir", str(fresh)]
    quiet = os.environ | {"NO_MKDOCS_2_WARNING": "1"}  # the theme's notice of its end of life
    subprocess.run(mkdocs if draft else [*mkdocs, "--strict"], check=True, cwd=ROOT, env=quiet)
    (fresh / "sitemap.xml.gz").unlink()  # it would keep the address that the build assumed
    remove_unused_languages(fresh)
    if embeds := record_embeds(fresh):
        print(ONE_THREAD, *embeds, sep="\n  ", flush=True)
    add_service_worker(fresh, enabled=not draft)
    # After the service worker, since no page needs these.
    shutil.copytree(BUILT_SANDBOX, fresh / SANDBOX)
    (fresh / catalog.FILE_NAME).write_text(json.dumps(catalog.from_the_lessons()), "utf-8")
    if not draft:
        add_compressed_copies(fresh)
    shutil.rmtree(SITE, ignore_errors=True)
    fresh.rename(SITE)
