"""Write a gzipped copy beside each file that gains by it, for `addnorm serve` to send."""

from pathlib import Path

from servestatic.compress import Compressor

# Packs are compressed already, weights hardly shrink, and no learner fetches a source map.
SKIPPED = (*Compressor.SKIP_COMPRESS_EXTENSIONS, "pack", "bin", "map")
REWRITTEN = ("sitemap.xml", "404.html")  # for the site's real address


def add_compressed_copies(site: Path) -> None:
    """Gzip alone, since on a classroom's plain HTTP a browser accepts nothing better."""
    compressor = Compressor(SKIPPED, use_brotli=False, use_zstd=False, quiet=True)
    for file in sorted(filter(Path.is_file, site.rglob("*"))):
        if compressor.should_compress(file.name) and file.name not in REWRITTEN:
            compressor.compress(file)
