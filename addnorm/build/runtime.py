"""Pack Pyodide, NumPy and the course's Python for the page.

What start-up imports is shipped as bytecode. The rest of the standard library and of NumPy is
shipped as source, in packs that the worker fetches at the first import that needs them.
"""

import io
import json
import subprocess
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from addnorm.build.cache import cached, digest
from addnorm.build.packs import COMPRESS, QUICK, SMALLEST, pack, publish
from addnorm.paths import BUILT, LESSONS_PY, ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"
IN_PYODIDE = Path(__file__).with_name("in_pyodide.py")
STDLIB = "/lib/python3.14"
SITE_PACKAGES = f"{STDLIB}/site-packages"

# Every public module must stay, even numpy.f2py, because `from numpy import *` imports it.
NUMPY_UNUSED_FOLDERS = {"tests", "_pyinstaller", "_examples"}

# What the course's own code and cells import. A browser test fails if a lesson needs more.
EAGER_IMPORTS = [
    *("numpy", "numpy.random", "ast", "copy", "ctypes", "dataclasses", "datetime", "hashlib"),
    *(
        "inspect",
        "json",
        "linecache",
        "pathlib",
        "random",
        "string",
        "time",
        "traceback",
        "symtable",
    ),
    *("unicodedata", "encodings.utf_8_sig", "importlib.machinery", "numpy.ma"),
    "_ast_unparse",  # ast.unparse imports it at its first call
]
BUILD_ONLY = ("cells", "diagrams", "read_alongs")
BUILD_ONLY_FILES = ("starter.py", "packer.py", "rounding.py", "pieces.json")
# Few runs import these folders, so their bytecode would cost more to download than it saves.
SOURCE_ONLY = ("/exercises/", "/fine_tuning/", "/training/", "/datasets/")

Files = dict[str, bytes]


def build_runtime(numpy_wheel: Path) -> dict[str, Any]:
    """Write the runtime's files, and return the manifest that web/assets/manifest.ts types."""
    recipe = [
        Path(__file__),
        IN_PYODIDE,
        COMPRESS,
        Path(__file__).with_name("packs.py"),
        PYODIDE / "package.json",
        numpy_wheel,
    ]
    version = digest(recipe)
    course = course_files()
    packs = _cached_packs(f"libraries-{version}", lambda: _pack_libraries(numpy_wheel))
    named = [part for path in sorted(course) for part in (path.encode(), course[path])]
    packs |= _cached_packs(
        f"course-{digest([version.encode(), *named])}", lambda: _pack_course(course)
    )

    folder = BUILT / "runtime"
    manifest = {name: publish(folder, f"{name}.pack", content) for name, content in packs.items()}
    manifest["wasm"] = publish(folder, "pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes())
    for name, module in _kernels().items():
        manifest[name] = publish(folder, f"{name}.bin", module)
    # Named .js because some hosts serve .mjs as plain text, which a browser will not import.
    manifest["glue"] = publish(folder, "pyodide.js", (PYODIDE / "pyodide.asm.mjs").read_bytes())
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8"))
    return {"files": manifest, "lock": {"info": lock["info"], "packages": {}}}


def _kernels() -> Files:
    script = ROOT / "web/build/kernel.mjs"
    sources = [script, ROOT / "package-lock.json", *sorted((ROOT / "web/kernel").glob("*.ts"))]

    def compile_kernels() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["node", script, folder], check=True, cwd=ROOT)
            return {path.stem: path.read_bytes() for path in sorted(Path(folder).iterdir())}

    return _cached_packs(f"kernels-{digest(sources)}", compile_kernels)


def _cached_packs(key: str, make: Callable[[], Files]) -> Files:
    def zipped() -> bytes:
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for name, packed in make().items():
                archive.writestr(name, packed)
        return content.getvalue()

    return _unzip(cached(f"{key}.zip", zipped), "")


def _unzip(archive: Path, prefix: str) -> Files:
    with zipfile.ZipFile(archive) as zipped:
        return {prefix + name: zipped.read(name) for name in zipped.namelist() if name[-1] != "/"}


def _pack_libraries(numpy_wheel: Path) -> Files:
    stdlib = _unzip(PYODIDE / "python_stdlib.zip", f"{STDLIB}/")
    numpy = {
        path: content
        for path, content in _unzip(numpy_wheel, f"{SITE_PACKAGES}/").items()
        if not NUMPY_UNUSED_FOLDERS & set(path.split("/"))
        and (path.endswith((".py", ".so")) or ".dist-info/" in path)
    }
    needed, compiled = _compile(stdlib | numpy, imports=EAGER_IMPORTS)

    def eager(files: Files) -> Files:
        return {
            path + "c" * (path in compiled): compiled.get(path, content)
            for path, content in files.items()
            if path in needed
        }

    rest = {path: content for path, content in (stdlib | numpy).items() if path not in needed}
    missing = _importable(rest) - _importable(needed)
    # Importing a submodule imports its package first, so listing the package is enough.
    outermost = sorted(name for name in missing if name.rpartition(".")[0] not in missing)
    catalogue = {f"{STDLIB}/on_demand.txt": "\n".join(outermost).encode()}
    contents = {"python": eager(stdlib) | catalogue, "numpy": eager(numpy), "rest": rest}
    return pack(contents, {"python": SMALLEST, "numpy": SMALLEST, "rest": QUICK})


def _importable(paths: Iterable[str]) -> set[str]:
    """The files' modules and the packages above them, some of which have no __init__.py."""
    modules = [_module_name(path).split(".") for path in paths if path.endswith((".py", ".so"))]
    return {".".join(parts[: last + 1]) for parts in modules for last in range(len(parts))}


def _module_name(path: str) -> str:
    inside = path.removeprefix(f"{SITE_PACKAGES}/").removeprefix(f"{STDLIB}/")
    return inside.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def course_files() -> Files:
    return {
        f"{SITE_PACKAGES}/{path.relative_to(ROOT).as_posix()}": path.read_bytes()
        for path in LESSONS_PY.rglob("*")
        if path.suffix in (".py", ".txt", ".json")
        and path.relative_to(LESSONS_PY).parts[0] not in BUILD_ONLY
        and path.name not in BUILD_ONLY_FILES
    }


def _pack_course(files: Files) -> Files:
    """The source stays beside the bytecode, so that a learner can read it with `inspect`."""
    modules = [path for path in files if path.endswith(".py")]
    shared = [path for path in modules if not any(folder in path for folder in SOURCE_ONLY)]
    _, compiled = _compile(files, paths=shared)
    bytecode = {}
    for path, content in compiled.items():
        folder, _, name = path.removesuffix(".py").rpartition("/")
        bytecode[f"{folder}/__pycache__/{name}.cpython-314.pyc"] = content
    return pack({"course": files | bytecode}, {"course": SMALLEST})


def _compile(
    files: Mapping[str, bytes], imports: Sequence[str] = (), paths: Sequence[str] = ()
) -> tuple[set[str], Files]:
    """The files that `imports` need, and the bytecode of those and of `paths`."""
    with tempfile.TemporaryDirectory() as temporary:
        job = Path(temporary)
        for path, content in files.items():
            (job / f"in{path}").parent.mkdir(parents=True, exist_ok=True)
            (job / f"in{path}").write_bytes(content)
        task = {
            "stdlib": STDLIB,
            "site_packages": SITE_PACKAGES,
            "imports": imports,
            "compile": paths,
        }
        (job / "job.json").write_text(json.dumps(task))
        subprocess.run(["node", ROOT / "web/build/pyodide.mjs", IN_PYODIDE, job], check=True)
        compiled = {
            "/" + path.relative_to(job / "out").as_posix()[:-1]: path.read_bytes()
            for path in (job / "out").rglob("*.pyc")
        }
        return set(json.loads((job / "needed.json").read_text())), compiled
