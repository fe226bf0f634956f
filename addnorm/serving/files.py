"""What a request gets: a file of the site, a piece of an added model, the sitemap or the 404 page."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from wsgiref.headers import Headers
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from servestatic import ServeStatic
from servestatic.responders import MissingFileError

from addnorm.assets.cache import digest
from addnorm.hosting import MODELS, added_folder, sitemap_at
from addnorm.paths import added_assets
from addnorm.serving.isolating import isolating
from addnorm.serving.listing import ListedFolder

# The names that change with their content.
HASHED = re.compile(
    r"""/assets/(
        built/runtime/.+
      | built/model/.+\.bin
      | built/[\w-]+-[A-Z0-9]{8}\.js                              # esbuild's chunks
      | (javascripts|stylesheets)/.+\.[0-9a-f]{8}\.min\.(js|css)  # the theme's
    )""",
    re.VERBOSE,
)
REVALIDATE = "no-cache"  # keep it, but ask whether it has changed


class SiteFiles:
    """A WSGI application."""

    def __init__(self, site: Path) -> None:
        self.site = site
        self.built, self.added = (
            ListedFolder(folder, prefix, partial(_files_of, folder, prefix, self.not_found))
            for folder, prefix in [(site, ""), (added_assets() / "model", f"/{MODELS}")]
        )

    def __call__(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        path, host = request["PATH_INFO"], request.get("HTTP_HOST", "")
        start = isolating(self.site, request, start)
        if path == "/sitemap.xml" and re.fullmatch(r"[\w.:\[\]-]+", host):
            sitemap = sitemap_at(self.site, f"http://{host}/")
            return _send(request, start, "200 OK", "application/xml", sitemap)
        if path.endswith("/index.html"):  # the service worker's name for a page: no redirect
            request["PATH_INFO"] = path.removesuffix("index.html")
        if "HTTP_IF_RANGE" in request and not HASHED.fullmatch(path):
            request.pop("HTTP_RANGE", None)  # ServeStatic would not check that the file is the same
        model = re.match(rf"/{MODELS}/([\w-]{{1,100}})/", path)
        is_added = model and added_folder(self.site / MODELS / model[1])
        try:
            return (self.added if is_added else self.built)(request, start)
        except (FileNotFoundError, MissingFileError):  # an update has just removed a listed file
            return self.not_found(request, start)

    def not_found(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        try:
            page = (self.site / "404.html").read_bytes()
        except FileNotFoundError:  # a build is swapping the site
            page = b"Not found"
        return _send(request, start, "404 Not Found", "text/html; charset=utf-8", page)


def _files_of(folder: Path, prefix: str, otherwise: WSGIApplication) -> WSGIApplication:
    return ServeStatic(
        otherwise,
        folder if folder.is_dir() else None,
        prefix,
        index_file=True,
        max_age=None,
        immutable_file_test=lambda _, url: bool(HASHED.fullmatch(url)),
        add_headers_function=_revalidate_unless_hashed,
        allow_all_origins=False,
        allow_unsafe_symlinks=True,  # some installers make each file a link into their own store
    )


def _revalidate_unless_hashed(headers: Headers, file: str, url: str) -> None:
    if not HASHED.fullmatch(url):
        headers["Cache-Control"] = REVALIDATE
        # Not the usual date and size: an update often keeps the size, and some installers the date.
        headers["ETag"] = f'W/"{digest([Path(file)])}"'


def _send(
    request: WSGIEnvironment, start: StartResponse, status: str, kind: str, body: bytes
) -> list[bytes]:
    length = str(len(body))
    start(
        status, [("Content-Type", kind), ("Content-Length", length), ("Cache-Control", REVALIDATE)]
    )
    return [] if request["REQUEST_METHOD"] == "HEAD" else [body]
