"""Render formulas, diagrams, cells and controls with the page's own code, in one Node process.

So they show without JavaScript, and are the same as those that the page draws later.
"""

import functools
import json
import subprocess
from typing import Any

from addnorm.lessons.syntax import AuthoringError
from addnorm.paths import RENDERER


@functools.cache
def _process() -> subprocess.Popen[str]:
    if not RENDERER.exists():
        raise AuthoringError("the page's scripts are not built yet: run `npm run build`")
    pipe = subprocess.PIPE
    return subprocess.Popen(["node", RENDERER], stdin=pipe, stdout=pipe, encoding="utf-8")


def render(**request: Any) -> str:
    """web/build/render.ts defines the requests."""
    process = _process()
    assert process.stdin and process.stdout
    print(json.dumps(request), file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline())
    if "error" in reply:
        raise AuthoringError(reply["error"])
    return str(reply["html"])
