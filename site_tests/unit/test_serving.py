"""`addnorm serve`, as a command, over real connections."""

import contextlib
import gzip
import os
import re
import socket
import sys

import pytest

from addnorm import cli
from addnorm.assets.pieces import describe_pieces, folder_of, write_pieces
from addnorm.hosting import absent_models, copy_site
from addnorm.isolation import record_embeds
from addnorm.paths import SITE
from addnorm.serving.files import HASHED, SiteFiles
from site_tests.support.serving import CONNECTIONS, GZIP, served

LESSON = "/lessons/encoder-block/"
SECURE = {"Sec-Fetch-Dest": "document"}  # which a browser sends only to HTTPS and localhost


def paths(*patterns):
    files = [file for pattern in patterns for file in sorted(SITE.glob(pattern))]
    assert files, patterns
    return [f"/{file.relative_to(SITE).as_posix()}" for file in files if file.suffix != ".gz"]


def piece():
    return paths("assets/built/model/minilm-*/00.bin")[0]


def first_load():
    return [LESSON, *paths("assets/built/*.*s", "assets/built/runtime/*", "assets/*/*.min.*s")]


@pytest.fixture(scope="module")
def server():
    with served(SITE) as running:
        yield running


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The server of a site that a test may change."""
    site = tmp_path_factory.mktemp("small") / "site"
    site.mkdir()
    (site / "index.html").write_text("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ADDNORM_HOME", str(site.with_name("home")))
        with served(site) as running:
            yield running


def test_a_first_load_is_compressed_for_those_who_accept_it(server):
    sizes = []
    for path in first_load():
        plain, packed = server.ask(path), server.ask(path, GZIP)
        assert plain.getheader("Content-Encoding") is None
        if len(plain.body) > 20_000 and not path.endswith((".pack", ".bin")):
            assert packed.getheader("Content-Encoding") == "gzip", path
            assert packed.getheader("Vary") == plain.getheader("Vary") == "Accept-Encoding"
            assert gzip.decompress(packed.body) == plain.body
        sizes.append((len(packed.body), len(plain.body)))
    sent, whole = map(sum, zip(*sizes, strict=True))
    assert sent < 0.7 * whole


def test_the_compressed_copies_are_not_stored_for_offline_use():
    assert (SITE / "index.html.gz").exists()
    assert not re.findall(r"\.gz\b", (SITE / "sw.js").read_text("utf-8"))


@pytest.mark.parametrize(
    ("pattern", "kind"),
    [
        ("index.html", "text/html"),
        ("sw.js", "text/javascript"),
        ("assets/built/site.css", "text/css"),
        ("assets/built/runtime/*.wasm", "application/wasm"),
        ("assets/built/runtime/*.pack", "application/octet-stream"),
        ("assets/built/fonts/*.woff2", "font/woff2"),
        ("assets/logo.svg", "image/svg+xml"),
        ("search/search_index.json", "application/json"),
        ("sitemap.xml", "application/xml"),
    ],
)
def test_each_kind_of_file_has_its_type(server, pattern, kind):
    assert server.ask(paths(pattern)[0], GZIP, "HEAD").headers.get_content_type() == kind


def test_names_that_change_with_their_content_are_kept_for_good(server):
    hashed = ["built/runtime/*", "built/model/*/00.bin", "built/*-*.js", "*/*.min.*s"]
    for path in paths(*(f"assets/{pattern}" for pattern in hashed)):
        assert "immutable" in server.ask(path, method="HEAD").getheader("Cache-Control"), path


def test_no_name_without_a_hash_is_kept_for_good():
    for path in filter(HASHED.fullmatch, paths("**/*.*")):
        assert re.search(r"[-.]([0-9a-f]{8}|[0-9a-f]{12}|[A-Z0-9]{8})[./]", path), path


def test_all_else_is_asked_for_again_and_not_sent_again(server):
    built = ["main.js", "early.js", "site.css", "version.txt", "model/*/hosted.txt"]
    for path in ["/", LESSON, "/sw.js", *paths(*(f"assets/built/{name}" for name in built))]:
        first = server.ask(path, GZIP)
        assert first.getheader("Cache-Control") == "no-cache", path
        for asked, given in [("If-None-Match", "ETag"), ("If-Modified-Since", "Last-Modified")]:
            again = server.ask(path, GZIP | {asked: first.getheader(given)})
            assert (again.status, again.getheader("Cache-Control")) == (304, "no-cache"), path


def isolation_of(response):
    return [response.getheader(f"Cross-Origin-{each}-Policy") for each in ("Opener", "Embedder")]


def test_a_page_is_isolated_where_a_browser_allows_it_and_a_worker_may_always_start(server):
    proxied = SECURE | {"Host": "course.example.org"}
    first = server.ask(LESSON, proxied)
    again = server.ask(LESSON, proxied | {"If-None-Match": first.getheader("ETag")})
    assert again.status == 304
    assert isolation_of(first) == isolation_of(again) == ["same-origin", "require-corp"]
    assert isolation_of(server.ask(LESSON)) == [None, None]  # as on a classroom's plain HTTP
    assert isolation_of(server.ask("/invented/", SECURE)) == [None, None]
    assert isolation_of(server.ask("/shared/", SECURE)) == ["unsafe-none"] * 2
    for script in paths("assets/built/runtime/worker-*.js", "assets/javascripts/workers/*.js"):
        assert isolation_of(server.ask(script, method="HEAD")) == [None, "require-corp"]


def test_a_site_with_an_embed_is_not_isolated(tmp_path):
    (tmp_path / "assets/built").mkdir(parents=True)
    (tmp_path / "index.html").write_text('<iframe src="https://example.org/"></iframe>')
    record_embeds(tmp_path)
    request = {"PATH_INFO": "/", "REQUEST_METHOD": "HEAD", "HTTP_SEC_FETCH_DEST": "document"}
    sent = {}
    SiteFiles(tmp_path)(request, lambda _, headers: sent.update(headers))
    assert sent["Cross-Origin-Embedder-Policy"] == "unsafe-none"


def test_an_update_is_seen_even_if_it_keeps_the_size_and_the_date(small):
    tag = ""
    for text in (b"one", b"two"):
        (small.site / "new.txt").write_bytes(text)
        os.utime(small.site / "new.txt", (1e9, 1e9))
        (small.site / "new.txt").replace(small.site / "version.txt")
        response = small.ask("/version.txt", {"If-None-Match": tag})
        assert (response.status, response.body) == (200, text)
        tag = response.getheader("ETag")


def test_a_file_or_its_compressed_copy_that_changes_in_place_is_sent_whole(small):
    for text in (b"a" * 200, b"b" * 300 + b"c" * 300):
        (small.site / "page.html").write_bytes(text)
        assert small.ask("/page.html").body == text
        (small.site / "page.html.gz").write_bytes(gzip.compress(text))
        assert gzip.decompress(small.ask("/page.html", GZIP).body) == text


def test_no_path_from_a_request_is_looked_for_on_the_disk(tmp_path, monkeypatch):
    (tmp_path / "index.html").write_text("home")
    files, looked_at, stat = SiteFiles(tmp_path), [], os.stat
    monkeypatch.setattr(
        os, "stat", lambda path, **rest: looked_at.append(path) or stat(path, **rest)
    )
    answer = files({"PATH_INFO": "/invented", "REQUEST_METHOD": "GET"}, lambda *_: None)
    assert answer == [b"Not found"]
    assert looked_at and not [path for path in looked_at if "invented" in str(path)]


def test_a_site_that_a_build_swaps_is_served_at_once(small):
    old = small.site.rename(small.site.with_name("old"))
    assert small.ask("/").status == 404
    (small.site / "new").mkdir(parents=True)
    (small.site / "new/index.html").symlink_to(old / "index.html")  # as some installers do
    assert small.ask("/new/").body == b"home"


def test_a_download_can_be_resumed_but_not_into_another_version(server):
    content = (SITE / piece()[1:]).read_bytes()
    tag = server.ask(piece(), method="HEAD").getheader("ETag")
    for asked, part in {
        "5-9": content[5:10],
        "8000000-": content[8000000:],
        "-3": content[-3:],
    }.items():
        response = server.ask(piece(), {"Range": f"bytes={asked}", "If-Range": tag})
        assert (response.status, response.body) == (206, part)
    assert server.ask(piece(), {"Range": f"bytes={len(content)}-"}).status == 416
    assert server.ask("/sw.js", {"Range": "bytes=5-"}).status == 206
    assert server.ask("/sw.js", {"Range": "bytes=5-", "If-Range": '"older"'}).status == 200


def test_a_folder_gets_its_slash_and_a_page_has_both_its_names(server):
    moved = server.ask("/lessons/masks?q=a")
    assert (moved.status, moved.getheader("Location")) == (302, "masks/?q=a")
    page = (SITE / "lessons/masks/index.html").read_bytes()
    assert (
        server.ask("/lessons/masks/").body == server.ask("/lessons/masks/index.html").body == page
    )


@pytest.mark.parametrize(
    "path",
    [
        "/absent/",
        "/assets/",
        "/assets/built/runtime/gone-0123456789ab.pack",
        "/sw.js/more",
        "/../pyproject.toml",
        "/%2e%2e/pyproject.toml",
        "/assets/built/model/../../../../pyproject.toml",
        "/%00",
        "/%ff",
        pytest.param(f"/assets/built/model/{'x' * 300}/00.bin", id="too long"),
    ],
)
def test_what_is_not_in_the_site_gets_the_404_page_which_is_not_kept(server, path):
    response = server.ask(path)
    assert (response.status, response.getheader("Cache-Control")) == (404, "no-cache")
    assert response.body == (SITE / "404.html").read_bytes()


def test_the_sitemap_has_the_address_that_was_asked(server):
    assert f"<loc>{server.address}playground/</loc>" in server.ask("/sitemap.xml").body.decode()
    named = server.ask("/sitemap.xml?a", GZIP | {"Host": "teacher.test:81"})
    assert b"<loc>http://teacher.test:81/playground/</loc>" in named.body
    assert server.ask("/sitemap.xml", {"Host": "<b>"}).body == (SITE / "sitemap.xml").read_bytes()


def test_head_leaves_no_body_on_the_connection(server):
    with server.connect() as connection:
        for path, status in {"/sitemap.xml": 200, "/absent": 404, LESSON: 200, "/": 200}.items():
            connection.request("HEAD", path)
            with connection.getresponse() as response:
                assert response.status == status


def test_added_pieces_are_served_and_copied_and_those_of_another_version_are_not(small, tmp_path):
    site, home = small.site, small.site.with_name("home")
    pieces = describe_pieces("some", b"weights")
    folder = f"/assets/built/{folder_of(pieces)}"
    write_pieces(site / "assets/built", pieces, None)
    write_pieces(home, describe_pieces("some", b"older"), b"older")
    before = small.ask(f"{folder}/hosted.txt")
    assert (absent_models(site), before.body) == (["some"], b"no")
    assert small.ask(f"{folder}/00.bin").status == 404
    write_pieces(home, pieces, b"weights")
    after = small.ask(f"{folder}/hosted.txt", {"If-None-Match": before.getheader("ETag")})
    assert (absent_models(site), after.body) == ([], b"yes")
    assert small.ask(f"{folder}/00.bin").body == b"weights"
    copy_site(site, tmp_path / "out", None)
    assert [file.read_bytes() for file in tmp_path.glob("out/**/*.bin")] == [b"weights"]


def test_a_port_in_use_or_out_of_range_gets_a_clear_message(server, monkeypatch, capsys):
    in_use = f"would hide the work that learners have saved at port {server.port}"
    for port, message in {server.port: in_use, 70000: "cannot listen"}.items():
        monkeypatch.setattr(sys, "argv", ["addnorm", "serve", "--port", str(port)])
        assert cli.main() == 2
        said = capsys.readouterr().err
        assert message in said and f"port {port}" in said


def test_a_class_of_stalled_learners_holds_up_nobody_and_may_leave(server):
    """They stop in the middle of a request, of a download, and of a resumed download."""
    line = f"GET {piece()} HTTP/1.1\r\n"
    requests = [line, *[f"{line}\r\n"] * 18, f"{line}Range: bytes=3000000-\r\n\r\n"]
    with contextlib.ExitStack() as stack:
        for request in requests * (40 * CONNECTIONS // len(requests)):
            slow = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            slow.sendall(request.encode())
            assert request == line or slow.recv(11) == b"HTTP/1.1 20"
        assert server.load_at_once(first_load(), 1).whole == len(first_load())


def test_forty_learners_load_a_lesson_at_once_with_no_failed_request(server):
    assert sum((SITE / path[1:]).stat().st_size for path in first_load()) > 10_000_000
    tally = server.load_at_once(first_load(), 40)
    assert (tally.failed, tally.wrong, tally.whole) == ([], [], 40 * len(first_load()))
