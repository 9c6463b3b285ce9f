"""Where the server listens, and which link another device could open."""

import asyncio
import errno
import ipaddress
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal

from starlette.requests import HTTPConnection

from koloda.errors import KolodaError
from koloda.locales import say
from koloda.server.middleware.forwarding import prefix_of
from koloda.server.middleware.origin import at_this_machine, host_of, is_local
from koloda.table.protocol.documents import Share

BUSY = (errno.EADDRINUSE, 10013, 10048)  # the last two are how Windows says it


def listener(host: str, port: int) -> socket.socket:
    family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    # Asyncio turns off Nagle's 40 ms delay only on a socket that names its protocol.
    sock = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # to restart at once; on Windows it would let two share a port
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":  # IPv4 too, on every system
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        sock.bind(address)
        sock.listen(128)
    except OSError:
        sock.close()
        raise
    return sock


def cannot_listen(host: str, port: int, error: Exception) -> KolodaError:
    why = getattr(error, "strerror", None) or error
    return KolodaError("table.error.listen", address=f"{host}:{port}", why=why)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def home_address() -> str | None:
    """This machine's address on the home network."""
    if given := os.environ.get("KOLODA_LAN_ADDRESS"):
        return given
    found = []
    # Connecting a datagram socket sends nothing: it only asks the system for a route. The routes
    # to private ranges come first, since a VPN takes over the route to the internet.
    for beyond in ("192.168.0.1", "192.168.1.1", "10.0.0.1", "192.0.2.1"):
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((beyond, 9))
            found.append(ipaddress.ip_address(probe.getsockname()[0]))
    usable = [
        str(address) for address in found if address.is_private and not is_local(str(address))
    ]
    return min(usable, key=lambda address: not address.startswith("192.168."), default=None)


def _scheme_of(request: HTTPConnection) -> str:
    """A browser sends Sec-Fetch-Site only over TLS or to its own machine, so a link made through
    a tunnel is right even if nobody has named the tunnel as a proxy."""
    secure = request.scope["scheme"] in ("https", "wss") or "sec-fetch-site" in request.headers
    return "https" if secure else "http"


Accept = Callable[[socket.socket], Awaitable[Callable[[], None]]]  # it gives a way to stop


class Network:
    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.accept_on: Accept  # once the server is made
        self._stop_listening: Callable[[], None] | None = None
        self.everywhere = host in ("0.0.0.0", "::")
        self._opened: str | None = None
        self._opening = asyncio.Lock()

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return url_of({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), self.port)

    def home_url(self) -> str | None:
        """For other devices; None if it is closed to them, or the machine has changed networks."""
        if not is_local(self.host):
            return url_of(self.host, self.port)
        if not (self.everywhere or self._opened):
            return None
        address = home_address()
        if address and (self.everywhere or address == self._opened):
            return url_of(address, self.port)
        return None

    async def open(self) -> str:
        """Listen on the home network too, until `close`."""
        async with self._opening:
            if url := self.home_url():
                return url
            address = home_address()
            if address is None:
                raise KolodaError("table.error.no_network")
            try:
                self.close()  # the machine may have changed networks
                self._stop_listening = await self.accept_on(listener(address, self.port))
            except (OSError, UnicodeError) as error:
                raise cannot_listen(address, self.port, error) from error
            self._opened = address
            return url_of(address, self.port)

    def close(self) -> None:
        """Whoever is at a table stays until they next connect."""
        if self._stop_listening:
            self._stop_listening()
        self._stop_listening = self._opened = None

    def share(self, request: HTTPConnection, table: str, lang: str) -> Share:
        host, here = host_of(request), at_this_machine(request)
        reach: Literal["machine", "network", "address"]
        if host and not is_local(host):
            root: str | None = f"{_scheme_of(request)}://{host}{prefix_of(request)}/"
            reach = "network" if self._opened and root == self.home_url() else "address"
        else:
            root = self.home_url()
            reach = "network" if root else "machine"
        return {
            "link": root and root + table,
            "qr": root and f"api/tables/{table}/qr.svg",
            "reach": reach,
            "can_open": here and root is None,
            "can_close": here and self._opened is not None,
            "text": say(f"table.share.{reach}", lang, host=host),
            "elsewhere": say("table.share.elsewhere", lang, port=self.port) if here else None,
        }
