"""Send the headers that make a page cross-origin isolated, as web/offline/isolation-headers.ts does."""

from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from addnorm.isolation import may_isolate

OPENER, EMBEDDER = "Cross-Origin-Opener-Policy", "Cross-Origin-Embedder-Policy"
ISOLATED = {OPENER: "same-origin", EMBEDDER: "require-corp"}
NOT_ISOLATED = dict.fromkeys(ISOLATED, "unsafe-none")  # or a 304 would leave a cached page's own
SHARED_LINK = ("/shared/", "/shared/index.html")  # WebKit cannot start its sandbox when isolated


def isolating(site: Path, request: WSGIEnvironment, start: StartResponse) -> StartResponse:
    """`start`, but adding those headers. A 304 gets them too, for a copy that was cached without."""
    added = _headers_for(site, request)

    def start_with_them(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        is_found = status.startswith(("200", "304"))
        return start(status, [*headers, *added.items()] if is_found else headers, *error)

    return start_with_them


def _headers_for(site: Path, request: WSGIEnvironment) -> dict[str, str]:
    path = request["PATH_INFO"]
    if path.endswith(".js"):  # whoever asks, since a cache may later give it to a worker
        return {EMBEDDER: ISOLATED[EMBEDDER]}
    # A browser sends this only to HTTPS and localhost, and a proxy passes it on. At any other
    # address it cannot isolate a page, and Chromium logs an error if it is asked to.
    if path.endswith(("/", ".html")) and "HTTP_SEC_FETCH_DEST" in request:
        return ISOLATED if may_isolate(site) and path not in SHARED_LINK else NOT_ISOLATED
    return {}
