"""A plain static host for the tests: a sub-path, no special headers, and faults to order."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from addnorm.hosting import sitemap_at
from addnorm.paths import SITE
from addnorm.serving.isolating import ISOLATED


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        host.requests.append(self.path)
        prefix = next((p for p in host.prefixes if self.path.startswith(p)), None)
        if prefix is None:
            return self.send_error(404)
        self.path = self.path[len(prefix) - 1 :]
        for part, fault in list(host.faults.items()):
            if part in self.path:
                return fault(self)
        if self.path == "/sitemap.xml":  # as the copy-out command writes it
            return self.send_bytes(sitemap_at(host.site, host.origin + prefix), "application/xml")
        return self.send_file()

    def send_file(self):
        super().do_GET()

    def send_bytes(self, body, content_type):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self):
        for name, value in ISOLATED.items() if self.server.host.isolated else ():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *args):
        pass


class QuietServer(ThreadingHTTPServer):
    request_queue_size = 1024  # several browsers may connect in the same moment

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request, client_address):
        """A page that closes in the middle of a download is no fault."""


class Host:
    def __init__(self, site=SITE, prefixes=("/a/b/",), handler=Handler, isolated=False):
        assert (site / "index.html").exists(), "Build the site first: npm run build"
        self.site, self.prefixes = site, prefixes
        self.isolated = isolated  # whether it does send the headers that isolate a page
        self.requests = []
        self.faults = {}  # part of a path -> what to do with the handler instead
        self._server = QuietServer(("127.0.0.1", 0), partial(handler, directory=str(site)))
        self._server.host = self
        self.origin = self._server.address.rstrip("/")
        self.url = self.origin + prefixes[0]
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
