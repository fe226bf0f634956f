"""Download a large file over a poor line: try again, and go on from the bytes that have come.

The hub's own client starts afresh at each run, and would bring the package compiled dependencies.
"""

import shutil
import ssl
from http.client import HTTPException
from pathlib import Path
from time import sleep
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

STALLED_SECONDS = 30
PAUSES = (1, 2, 4, 8, 16)  # seconds before each new try. They start over once more has come.
NETWORK_ERRORS = (URLError, HTTPException, ConnectionError, TimeoutError, ssl.SSLError)


class DownloadError(Exception):
    """The last try's failure."""


def download(url: str, path: Path) -> None:
    """What `path` holds is taken for the file's beginning, so check the hash of the result."""
    path.touch()
    pauses, furthest = iter(PAUSES), path.stat().st_size
    while True:
        try:
            return _fetch_rest(url, path)
        except ValueError as error:  # not an address
            raise DownloadError(error) from None
        except NETWORK_ERRORS as error:
            if path.stat().st_size > furthest:
                pauses, furthest = iter(PAUSES), path.stat().st_size
            pause = next(pauses, None)
            if pause is None or _is_refusal(error):
                raise DownloadError(error) from None
            print(f"  {error}. Trying again in {pause} s.", flush=True)
            sleep(pause)


def _is_refusal(error: Exception) -> bool:
    return isinstance(error, HTTPError) and error.code < 500 and error.code not in (408, 429)


def _fetch_rest(url: str, path: Path) -> None:
    held = path.stat().st_size
    request = Request(url, headers={"Range": f"bytes={held}-"} if held else {})
    try:
        response = urlopen(request, timeout=STALLED_SECONDS)
    except HTTPError as error:
        if held and error.code == 416:  # nothing lies beyond what is here
            return
        raise
    # A server may ignore the range, and send the whole file.
    with response, path.open("ab" if response.status == 206 else "wb") as file:
        start, length = file.tell(), int(response.headers.get("Content-Length", 0))
        size = f" ({(start + length) / 1e6:.1f} MB)" if length else ""
        resumed = f", from {start / 1e6:.1f} MB on" if start else ""
        print(f"Downloading {path.name}{size}{resumed}", flush=True)
        shutil.copyfileobj(response, file)
        if file.tell() < start + length:
            raise ConnectionError(
                f"the connection was cut after {file.tell():,} of {start + length:,} bytes"
            )
