"""A plain file host on loopback, with the site under a path of its own. It rewrites nothing."""

import gzip
import re
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from koloda.bundle import TYPES

PATH = "/games/cards/"


class FileHost:
    """`served` has each answer's file, first byte and length.

    A file whose name matches `breaking` stops half-way, and any more of it is `refused`. One that
    matches `spoiling` has a wrong byte. With `compressing`, text goes as gzip, as on most hosts.
    """

    def __init__(self, folder: Path, compressing: bool = False) -> None:
        self.folder, self.compressing, self.port = folder, compressing, 0
        self.breaking = self.spoiling = "$^"
        self.refused = 0
        self.served: list[tuple[str, int, int]] = []
        self._server: ThreadingHTTPServer | None = None

    @property
    def url(self) -> str:
        """With no slash at its end."""
        return f"http://127.0.0.1:{self.port}{PATH[:-1]}"

    def start(self) -> Self:
        handler = type("Handler", (_Handler,), {"host": self})
        listening = type("Server", (ThreadingHTTPServer,), {"request_queue_size": 64})
        self._server = listening(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    host: FileHost

    def do_GET(self) -> None:
        host, address = self.host, urlsplit(self.path).path
        name = address.removeprefix(PATH) or "index.html"
        path = host.folder / name
        if not address.startswith(PATH) or ".." in name or not path.is_file():
            return self.send_error(404)
        body, breaks = path.read_bytes(), re.search(host.breaking, name)
        start = int(self.headers.get("range", "bytes=0-")[len("bytes=") :].partition("-")[0])
        if breaks and start:
            host.refused += 1
            return self.send_error(503)
        if re.search(host.spoiling, name):
            body = body[:-1] + bytes([body[-1] ^ 1])
        self.send_response(206 if start else 200)
        self.send_header("content-type", TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header("cache-control", "max-age=600")  # as on GitHub Pages
        if start:
            self.send_header("content-range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        elif host.compressing and path.suffix in TYPES and path.suffix != ".png":
            body = gzip.compress(body, 6)
            self.send_header("content-encoding", "gzip")
        self.send_header("content-length", str(len(body) - start))
        self.end_headers()
        body = body[start : len(body) // 2 if breaks else None]
        host.served.append((name, start, len(body)))
        with suppress(OSError):
            self.wfile.write(body)
            time.sleep(0.3 if breaks else 0)  # a browser drops what it has yet to read
            self.connection.shutdown(socket.SHUT_WR)
        return None

    def log_message(self, *_: object) -> None:
        pass
