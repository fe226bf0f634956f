"""`addnorm copy`."""

import re

import pytest

from addnorm.hosting import HostingError, copy_site
from addnorm.paths import DOCS, SITE


def test_a_copy_knows_its_address_and_overwrites_nothing(tmp_path):
    copy_site(SITE, tmp_path / "out", "https://example.org/a/b")
    assert (
        "<loc>https://example.org/a/b/playground/</loc>"
        in (tmp_path / "out/sitemap.xml").read_text()
    )
    assert 'href="/a/b/assets/built/site.css"' in (tmp_path / "out/404.html").read_text("utf-8")
    with pytest.raises(HostingError, match="is not empty"):
        copy_site(SITE, tmp_path / "out", None)
    with pytest.raises(HostingError, match="is not an address"):
        copy_site(SITE, tmp_path / "other", "example.org")


def test_a_copy_keeps_within_the_limits_that_the_manual_states(tmp_path):
    stated = re.search(
        r"under (\d+) MB, in fewer than (\d+) files, and no file is over (\d+) MB",
        (DOCS / "manual/host.md").read_text("utf-8"),
    )
    total, count, largest = map(int, stated.groups())
    copy_site(SITE, tmp_path, None)
    sizes = [file.stat().st_size for file in tmp_path.rglob("*") if file.is_file()]
    assert sum(sizes) < total * 1e6
    assert len(sizes) < count
    assert max(sizes) <= largest * 1e6
    assert [*tmp_path.rglob("[._]*"), *tmp_path.rglob("*.mjs")] == []


def test_a_copy_leaves_out_the_compressed_copies_but_not_an_authors_archive(tmp_path):
    (tmp_path / "site").mkdir()
    for name in ("main.js", "main.js.gz", "data.csv.gz"):
        (tmp_path / "site" / name).touch()
    copy_site(tmp_path / "site", tmp_path / "out", None)
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"main.js", "data.csv.gz"}
