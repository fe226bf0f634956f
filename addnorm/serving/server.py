"""Listen on a port, with room for a class."""

import errno
import logging
import socket
import sys
from pathlib import Path

from waitress.server import create_server

from addnorm.hosting import HostingError
from addnorm.serving.addresses import announcement
from addnorm.serving.files import SiteFiles

OPEN_FILES = 10_000  # macOS allows a process 10,240
SEND_BUFFER = 256 * 1024  # waitress reads a buffer's worth at a time, and the default can be 4 MB


class Server:
    """It listens from the start, and answers once `run` is called."""

    def __init__(self, site: Path, host: str, port: int) -> None:
        listener = _listen(host, port)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        self.announcement = announcement(*listener.getsockname())
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
        self._waitress = create_server(
            SiteFiles(site),
            sockets=[listener],
            connection_limit=_make_room_for_connections(),
            asyncore_use_poll=True,  # select() stops at 1,024 open files
            max_request_body_size=4096,  # nothing is ever uploaded
        )

    def run(self) -> None:
        """Until Ctrl+C."""
        self._waitress.run()


def _listen(host: str, port: int) -> socket.socket:
    """Our own socket, because on Windows that of waitress would share a port that is in use."""
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise HostingError(
                f"port {port} is already in use, perhaps by the course in another terminal. "
                "Stop the program that has it, and run this again.\n"
                f"Another --port would hide the work that learners have saved at port {port}, since "
                "a browser keeps it under the address. Choose one only if nobody has begun."
            ) from None
        raise HostingError(f"cannot listen on {host}, port {port}: {error}") from None


def _make_room_for_connections() -> int:
    """How many may be open at once. Any more wait their turn."""
    if sys.platform == "win32":
        return 500  # it has only select(), which takes 512 there
    import resource

    # macOS starts a process with 256 open files, and 40 browsers open 240 connections.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(hard, OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return files // 3  # a socket, the file that it sends, and waitress's buffer for a range
