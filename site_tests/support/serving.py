"""The real `addnorm serve` in a process of its own, and clients for it."""

import contextlib
import gzip
import queue
import re
import signal
import subprocess
import sys
import tempfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException

from addnorm.paths import ROOT

GZIP = {"Accept-Encoding": "gzip, deflate"}  # what a browser offers on plain HTTP
CONNECTIONS = 6  # that a browser opens to one host
# It starts with as few open files as macOS gives a process.
COMMAND = """import pathlib, resource, signal, sys
from addnorm import cli, hosting
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
hosting.PACKAGED_SITE = pathlib.Path(sys.argv.pop(1))
sys.exit(cli.main())"""


@contextlib.contextmanager
def served(site):
    """It ends with Ctrl+C, and must then leave with status 0, having complained of nothing."""
    command = [sys.executable, "-c", COMMAND, site, "serve", "--port", "0"]
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=errors) as p,
    ):
        try:
            if ready := re.match(r"Add & Norm is at http://127.0.0.1:(\d+)/", p.stdout.readline()):
                yield Served(site, int(ready[1]), p.pid)
                p.send_signal(signal.SIGINT)
            p.wait(30)
        finally:
            p.kill()
        errors.seek(0)
        assert (p.returncode, errors.read()) == (0, "")


@dataclass
class Tally:
    whole: int = 0
    failed: list = field(default_factory=list)
    wrong: list = field(default_factory=list)


class Served:
    def __init__(self, site, port, pid):
        self.site, self.port, self.pid = site, port, pid
        self.address = f"http://127.0.0.1:{port}/"

    def connect(self):
        return contextlib.closing(HTTPConnection("127.0.0.1", self.port, timeout=120))

    def ask(self, path, headers=None, method="GET"):
        """The response, with its `body` as it was sent. It follows no redirect."""
        with self.connect() as connection:
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            response.body = response.read()
            return response

    def checksum(self, path):
        """Of what a browser is sent, once that is seen to unpack into the file itself."""
        sent = self.ask(path, GZIP)
        content = gzip.decompress(sent.body) if sent.getheader("Content-Encoding") else sent.body
        file = self.site / (path[1:] + "index.html" * path.endswith("/"))
        assert sent.status == 200, path
        assert path == "/sitemap.xml" or content == file.read_bytes(), path
        return zlib.crc32(sent.body)

    def load_at_once(self, paths, learners):
        """Each learner fetches every path, over connections that it keeps open. Nothing is retried."""
        expected = {path: self.checksum(path) for path in paths}

        def work_through(waiting):
            with self.connect() as connection:
                return [(path, _fetch(connection, path)) for path in iter(waiting.get, None)]

        queues = [queue.SimpleQueue() for _ in range(learners)]
        for waiting in queues:
            for path in [*paths, *[None] * CONNECTIONS]:
                waiting.put(path)
        tally = Tally()
        with ThreadPoolExecutor(learners * CONNECTIONS) as pool:
            for results in pool.map(work_through, queues * CONNECTIONS):
                for path, got in results:
                    if isinstance(got, Exception):
                        tally.failed.append((path, got))
                    elif got != expected[path]:
                        tally.wrong.append(path)
                    else:
                        tally.whole += 1
        return tally


def _fetch(connection, path):
    """The body's checksum, or what went wrong."""
    try:
        connection.request("GET", path, headers=GZIP)
        response, checksum = connection.getresponse(), 0
        while chunk := response.read(1 << 18):
            checksum = zlib.crc32(chunk, checksum)
        return checksum if response.status == 200 else HTTPException(response.status)
    except (OSError, HTTPException) as error:
        connection.close()
        return error
