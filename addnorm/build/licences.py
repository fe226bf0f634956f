"""Gather the licence of every work that the site serves."""

import importlib.metadata
import json
import shutil
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from email import message_from_bytes
from pathlib import Path

from addnorm.paths import BUILT, ROOT
from lessons_py.models import FOLDER, all_models

LISTED = tomllib.loads(Path(__file__).with_name("licences.toml").read_text("utf-8"))
TEXTS = Path(__file__).with_name("licence_texts")
BUNDLED = BUILT / ".packages.json"  # the folders that web/build/bundle.mjs took code from
# These write code of their own into their output, which esbuild's record does not show.
COMPILERS = ("assemblyscript", "esbuild")


@dataclass(frozen=True)
class Work:
    name: str
    licence: str  # an SPDX expression, or "public domain"
    source: str
    text: str


def shipped_works(numpy_wheel: Path) -> list[Work]:
    """Call this after bundling."""
    folders = json.loads(BUNDLED.read_text("utf-8")) + [f"node_modules/{n}" for n in COMPILERS]
    packages = [ROOT / folder for folder in folders if Path(folder).name not in LISTED["works"]]
    return [
        Work("Add & Norm", "MIT", "", _read([ROOT / "LICENSE"])),
        *_models(),
        _numpy(numpy_wheel),
        _installed("einops", "einops", "https://github.com/arogozhnikov/einops"),
        _installed(
            "mkdocs-material", "Material for MkDocs", "https://github.com/squidfunk/mkdocs-material"
        ),
        *_listed(),
        *map(npm_package, packages),
    ]


def licence_texts(numpy_wheel: Path) -> str:
    sections = [
        "\n".join(filter(None, [f"===== {work.name}", f"Licence: {work.licence}", work.source]))
        + f"\n\n{work.text}\n"
        for work in shipped_works(numpy_wheel)
    ]
    # Most hosts name no encoding for a .txt file. The byte order mark tells a browser.
    return "\N{BYTE ORDER MARK}" + "\n\n".join(sections)


def remove_unused_languages(site: Path) -> None:
    """The theme brings search code for other languages, under MPL-1.1 and the LGPL.

    A site in English never loads it, and so need not pass it on, with the duties that go with it.
    """
    search = json.loads((site / "search/search_index.json").read_text("utf-8"))
    if search["config"]["lang"] == ["en"]:
        shutil.rmtree(site / "assets/javascripts/lunr")


def npm_package(folder: Path) -> Work:
    package = json.loads((folder / "package.json").read_text("utf-8"))
    files = _licence_files(folder)
    if not (files and isinstance(package.get("license"), str)):
        raise SystemExit(
            f"The site bundles {package['name']}, whose package lacks its licence's name or text. "
            "Add it to addnorm/build/licences.toml."
        )
    return Work(package["name"], package["license"], package.get("homepage", ""), _read(files))


def _models() -> Iterator[Work]:
    for name, model in all_models().items():
        source = f"https://huggingface.co/{model.repository}"
        own, common = FOLDER / name / "LICENSE", TEXTS / f"{model.licence}.txt"
        if own.exists():
            text = _read([own])
        elif common.exists():
            changed = "This site serves a changed copy, converted to a smaller form."
            text = f"By {model.makers}. {changed}\n\n{_read([common])}"
        else:
            raise SystemExit(f"The build has no text of {model.licence}. Put it in {own}.")
        yield Work(model.title, model.licence, source, text)


def _numpy(numpy_wheel: Path) -> Work:
    with zipfile.ZipFile(numpy_wheel) as wheel:
        (about,) = (name for name in wheel.namelist() if name.endswith(".dist-info/METADATA"))
        metadata = message_from_bytes(wheel.read(about))
        folder = about.removesuffix("METADATA") + "licenses/"
        parts = [
            f"--- {name}\n\n{wheel.read(folder + name).decode()}"
            for name in metadata.get_all("License-File", [])
        ]
    return Work("NumPy", metadata["License-Expression"], "https://numpy.org/", "\n\n".join(parts))


def _installed(package: str, name: str, source: str) -> Work:
    """A Python package under the MIT licence."""
    text = importlib.metadata.distribution(package).read_text("licenses/LICENSE")
    assert text
    return Work(name, "MIT", source, text)


def icon_sets() -> Path:
    theme = importlib.metadata.distribution("mkdocs-material")
    return Path(str(theme.locate_file("material/templates/.icons")))


def _listed() -> Iterator[Work]:
    for name, entry in LISTED["works"].items():
        files = _licence_files(icon_sets() / entry["icons"]) if "icons" in entry else []
        files += [TEXTS / text for text in entry.get("texts", ())]
        note = entry.get("note", "").format_map(LISTED["inspected"])
        yield Work(name, entry["licence"], entry["source"], f"{note}\n\n{_read(files)}".strip())


def _licence_files(folder: Path) -> list[Path]:
    names = ("licence", "license", "copying", "notice")
    return sorted(file for file in folder.iterdir() if file.name.lower().startswith(names))


def _read(files: Iterable[Path]) -> str:
    return "\n\n".join(file.read_text("utf-8").strip("\n") for file in files)
