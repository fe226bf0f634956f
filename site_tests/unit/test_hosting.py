"""`addnorm copy`."""

import pytest

from addnorm.hosting import HostingError, copy_site
from addnorm.paths import SITE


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


def test_a_copy_leaves_out_the_compressed_copies_but_not_an_authors_archive(tmp_path):
    (tmp_path / "site").mkdir()
    for name in ("main.js", "main.js.gz", "data.csv.gz"):
        (tmp_path / "site" / name).touch()
    copy_site(tmp_path / "site", tmp_path / "out", None)
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"main.js", "data.csv.gz"}
