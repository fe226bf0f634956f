"""Publish what the worker loads: Pyodide, the packs of Python's files, and the SIMD kernels."""

import importlib.metadata
import io
import json
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from addnorm.assets.cache import cached, digest
from addnorm.assets.hashed import publish
from addnorm.build import packs
from addnorm.build.packs import SITE_PACKAGES, STDLIB, Files
from addnorm.paths import BUILT, LESSONS_PY, ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"

# Every public module must stay, even numpy.f2py, because `from numpy import *` imports it.
NUMPY_UNUSED_FOLDERS = {"tests", "_pyinstaller", "_examples"}
BUILD_ONLY = ("cells", "diagrams", "examples", "figures", "read_alongs")
BUILD_ONLY_FILES = ("starter.py", "packer.py", "rounding.py", "pieces.json", "class_names.txt")


def build_runtime(numpy_wheel: Path) -> dict[str, Any]:
    """Write the runtime's files, and return the manifest that web/assets/manifest.ts types.

    There is no snapshot of Python's memory. Its 2.5 MB more would slow a first visit on any line
    below about 25 Mbit/s, and it fits only engines like the one that made it.
    """
    pack = [ROOT / "web/build/pyodide.mjs", Path(packs.__file__)]
    kernels = sorted((ROOT / "web/kernel").rglob("*.ts"))
    made = {
        **_made_by_node("libraries", pack, _library_files(numpy_wheel) | _einops_files()),
        **_made_by_node("course", pack, course_files()),
        **_made_by_node("kernels", [ROOT / "web/build/kernel.mjs"], {}, *kernels),
    }
    folder = BUILT / "runtime"
    manifest = {Path(name).stem: publish(folder, name, content) for name, content in made.items()}
    manifest["wasm"] = publish(folder, "pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes())
    # Named .js because some hosts serve .mjs as plain text, which a browser will not import.
    manifest["glue"] = publish(folder, "pyodide.js", (PYODIDE / "pyodide.asm.mjs").read_bytes())
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))
    return {"files": manifest, "lock": {"info": lock["info"], "packages": {}}}


def course_files() -> Files:
    return {
        f"{SITE_PACKAGES}/{path.relative_to(ROOT).as_posix()}": path.read_bytes()
        for path in LESSONS_PY.rglob("*")
        if path.suffix in (".py", ".txt", ".json")
        and path.relative_to(LESSONS_PY).parts[0] not in BUILD_ONLY
        and path.name not in BUILD_ONLY_FILES
    }


def _library_files(numpy_wheel: Path) -> Files:
    return _unzip(PYODIDE / "python_stdlib.zip", f"{STDLIB}/") | {
        path: content
        for path, content in _unzip(numpy_wheel, f"{SITE_PACKAGES}/").items()
        if not NUMPY_UNUSED_FOLDERS & set(path.split("/"))
        and (path.endswith((".py", ".so")) or ".dist-info/" in path)
    }


def _einops_files() -> Files:
    """It is plain Python, so the page gets the very copy that requirements.txt pins by its hash."""
    return {
        f"{SITE_PACKAGES}/{path.as_posix()}": path.read_binary()
        for path in importlib.metadata.files("einops") or ()
        if (path.suffix == ".py" and "tests" not in path.parts) or path.name == "METADATA"
    }


def _made_by_node(name: str, scripts: list[Path], given: Files, *also_read: Path) -> Files:
    """What `node SCRIPTS FOLDER` writes into a folder that holds the `given` files under `name`."""

    def make() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            for path, content in given.items():
                file = Path(folder, name + path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            subprocess.run(["node", *scripts, folder], check=True, cwd=ROOT)
            with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
                for file in sorted(filter(Path.is_file, Path(folder).iterdir())):
                    archive.writestr(file.name, file.read_bytes())
        return zipped.getvalue()

    key = digest([ROOT / "package-lock.json", *scripts, *also_read, packs.joined(given)])
    return _unzip(cached(f"{name}-{key}.zip", make), "")


def _unzip(archive: Path, prefix: str) -> Files:
    with zipfile.ZipFile(archive) as zipped:
        return {prefix + name: zipped.read(name) for name in zipped.namelist() if name[-1] != "/"}
