"""Write a gzipped copy beside each file that gains by it, for `addnorm serve` to send."""

import gzip
from functools import partial
from pathlib import Path

from addnorm.assets.cache import cached, digest

# Packs are compressed already, weights hardly shrink, and no learner fetches a source map.
SKIPPED = (".pack", ".bin", ".map", ".gz")
REWRITTEN = ("sitemap.xml", "404.html")  # for the site's real address


def gzipped(file: Path) -> bytes:
    """Python's wasm takes as long as all other files together, and seldom changes, so it is kept."""
    make = partial(gzip.compress, file.read_bytes(), mtime=0)
    return cached(f"{digest([file])}.gz", make).read_bytes() if file.suffix == ".wasm" else make()


def add_compressed_copies(site: Path) -> None:
    """Gzip alone, since on a classroom's plain HTTP a browser accepts nothing better."""
    for file in sorted(filter(Path.is_file, site.rglob("*"))):
        is_wanted = file.suffix not in SKIPPED and file.name not in REWRITTEN
        if is_wanted and len(copy := gzipped(file)) <= 0.95 * file.stat().st_size:
            file.with_name(f"{file.name}.gz").write_bytes(copy)
