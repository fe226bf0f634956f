"""Whether a built site's pages may be cross-origin isolated, which threads need.

An isolated page cannot show a frame, or a file from another origin, unless its host consents. The
theme keeps one document from page to page, so one such embed rules isolation out for the whole site.
"""

import re
from html.parser import HTMLParser
from pathlib import Path

EMBEDS = "assets/built/embeds.txt"  # only a site that has some has this list
FRAMES = {"iframe", "embed", "object"}
LOADED_LINKS = {"stylesheet", "icon", "preload", "modulepreload"}
ELSEWHERE = r"(?:https?:)?//[^\s\"')]+"
IN_ATTRIBUTE = re.compile(rf"(?:^|,)\s*({ELSEWHERE})", re.IGNORECASE)  # a srcset has several
IN_CSS = re.compile(rf"(?:url\(|@import)\s*[\"']?({ELSEWHERE})", re.IGNORECASE)
# Parsing only these parts of each page saves the build two seconds.
SUSPECT = re.compile(
    rf"<style.*?</style>|<(?:{'|'.join(FRAMES)})\b[^>]*>|<\w[^<>]*//[^>]*>",
    re.IGNORECASE | re.DOTALL,
)


def may_isolate(site: Path) -> bool:
    return not (site / EMBEDS).exists()


def record_embeds(site: Path) -> list[str]:
    """Find what isolation would block, each as "file: address", and note it in the site."""
    found = []
    for file in sorted([*site.rglob("*.html"), *site.rglob("*.css")]):
        text = file.read_text("utf-8", errors="replace")
        addresses = IN_CSS.findall(text) if file.suffix == ".css" else _Page(text).embeds
        found += [f"{file.relative_to(site).as_posix()}: {address}" for address in addresses]
    if found:
        (site / EMBEDS).write_text("\n".join(found), "utf-8")
    return found


class _Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.embeds: list[str] = []
        for part in SUSPECT.findall(html):
            self.reset()
            self.feed(part)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self.embeds += IN_CSS.findall(values.get("style", ""))
        if tag in FRAMES:
            self.embeds.append(values.get("src") or values.get("data") or f"<{tag}>")
        elif "crossorigin" not in values:  # with it, the file loads only if its host consents
            is_link = tag == "link" and LOADED_LINKS & set(values.get("rel", "").split())
            for name in ["href"] if is_link or tag == "image" else ["src", "srcset", "poster"]:
                self.embeds += IN_ATTRIBUTE.findall(values.get(name, ""))

    def handle_data(self, data: str) -> None:
        if self.cdata_elem == "style":
            self.embeds += IN_CSS.findall(data)
