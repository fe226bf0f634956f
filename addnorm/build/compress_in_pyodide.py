"""Runs inside Pyodide, under Node, because that Python has zstd and the build's may not.

/job/levels.json names the files to compress in place, each with its level.
"""

import json
from pathlib import Path

from compression import zstd  # type: ignore[import-not-found]

for name, level in json.loads(Path("/job/levels.json").read_text()).items():
    path = Path("/job", name)
    options = {
        zstd.CompressionParameter.compression_level: level,
        zstd.CompressionParameter.checksum_flag: 1,
    }
    path.write_bytes(zstd.compress(path.read_bytes(), options=options))
