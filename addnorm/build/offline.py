"""Write the service worker, which lists every file of the finished site with its hash."""

import json
from pathlib import Path

from addnorm.assets.cache import digest
from addnorm.assets.hashed import integrity
from addnorm.assets.pieces import SMALL_BYTES
from addnorm.isolation import may_isolate
from addnorm.paths import BUILT
from lessons_py.models import all_models

SCRIPTS_VERSION_LENGTH = 16  # as web/build/bundle.mjs writes it
RUNTIME = "assets/built/runtime/"
NOT_PAGES = (
    "assets/built/model/",  # the page stores these itself
    "assets/built/samples/",  # a player asks for ranges of bytes, which the precache does not give
    "assets/built/version.txt",  # must always come from the host
    "assets/javascripts/lunr/",  # for other languages
    "assets/preview.",  # for crawlers
    "404.html",
)


def add_service_worker(site: Path, enabled: bool) -> None:
    """If not enabled, the worker only removes any earlier one, so that a reload shows each edit."""
    pages, small = [], _pieces_of_small_models(site)
    for path in sorted(site.rglob("*")) if enabled else ():
        url = path.relative_to(site).as_posix()
        is_page = (
            path.is_file() and not url.startswith(NOT_PAGES) and path.suffix not in (".map", ".gz")
        )
        if not (is_page or path in small):
            continue
        checksum = integrity(path.read_bytes())
        # With no revision, as its name has a hash, a file may come from the browser's own cache.
        entry = {"url": url, "revision": None if url.startswith(RUNTIME) else checksum[7:23]}
        # The checksum refuses a half-uploaded update. The sitemap differs from host to host.
        pages.append(entry if url == "sitemap.xml" else entry | {"integrity": checksum})
    models = [_what_to_keep(site, name) for name in all_models()]
    files = json.dumps({"pages": pages, "models": models, "mayIsolate": may_isolate(site)})
    script = (BUILT / ".sw.js").read_text("utf-8")
    (site / "sw.js").write_text(f"const FILES = {files};\n{script}", "utf-8")
    # So that a tab with no service worker also sees an update that changed only a page.
    version = site / "assets/built/version.txt"
    version.write_text(version.read_text()[:SCRIPTS_VERSION_LENGTH] + digest([files.encode()]))


def _pieces_of_small_models(site: Path) -> list[Path]:
    models = [list(folder.glob("*.bin")) for folder in site.glob("assets/built/model/*")]
    small = [each for each in models if sum(p.stat().st_size for p in each) < SMALL_BYTES]
    return [piece for pieces in small for piece in pieces]


def _what_to_keep(site: Path, name: str) -> str:
    """What the paths of a model's stored pieces begin with. If this build lacks it, any may be right."""
    folder = next(site.glob(f"assets/built/model/{name}-*"), None)
    return f"model/{folder.name}" if folder else f"model/{name}-"
