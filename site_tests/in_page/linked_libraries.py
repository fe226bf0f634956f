"""Print a mark of each library inside Pyodide, whose own folder is mounted at /job."""

import re
import sys
import sysconfig
import zipfile
from collections import Counter
from pathlib import Path

import js
from pyodide.ffi import to_js

MANY = 12  # so many exported names with one prefix are a library, and not a corner of libc

wasm, script = Path("/job/pyodide.asm.wasm").read_bytes(), Path("/job/pyodide.asm.mjs").read_bytes()

exports = js.WebAssembly.Module.exports(js.WebAssembly.Module.new(to_js(wasm)))
prefixes = Counter(
    "C++" if each.name.startswith("_Z") else re.match(r"_*(Py|[^_]*)", each.name)[1]
    for each in exports
)
marks = {prefix for prefix, count in prefixes.items() if count >= MANY}

linked = " ".join(sysconfig.get_config_vars("MODLIBS", "LIBS", "SYSLIBS"))
marks |= set(re.findall(r"(?:(?<!\S)-l|-sUSE_|/lib(?=\w+\.a\b))(\w+)", linked))

library = {re.match(r"\w+", name)[0] for name in zipfile.ZipFile(sys.path[1]).namelist()}
CPYTHONS_OWN = ("__hello__", "__phello__", "_sysconfigdata")
marks |= {
    name.lstrip("_")
    for name in library - sys.stdlib_module_names
    if not name.startswith(CPYTHONS_OWN)
}

# These are compiled in with no flag, and export nothing.
hidden = {"hacl": b"/_hacl/", "mimalloc": b"mimalloc: ", "MiniLZ4": b"MiniLZ4"}
marks |= {mark for mark, trace in hidden.items() if trace in wasm or trace in script}

print(*sorted(marks))
