"""Run the server until it is stopped, and tell whoever started it where it is."""

import asyncio
import http.client
import io
import json
import logging
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from functools import partial

import segno
import uvicorn

from koloda.errors import KolodaError
from koloda.locales import say
from koloda.server import logs, wires
from koloda.server.app import create_app
from koloda.server.network import BUSY, Network, cannot_listen, listener, url_of
from koloda.server.settings import Settings
from koloda.server.store import Store, open_store
from koloda.table.messages import LARGEST

DEFAULT_PORT = 8036
_PORTS_TRIED = 20
_SWITCH_SECONDS = 0.001  # by default a thinking bot keeps the GIL from a move for 5 ms at a time


def serve(
    host: str,
    port: int | None,
    db: str | None,
    lan: bool,
    browse: bool,
    lang: str,
    settings: Settings,
) -> None:
    def tell(key: str, **params: object) -> None:
        print(say(f"table.serve.{key}", lang, **params), flush=True)

    sock = _listen(host, DEFAULT_PORT if port is None else port)
    if sock is None and port is not None:
        raise KolodaError("table.serve.busy", port=port)
    if sock is None and not (db or lan) and _is_koloda(host, DEFAULT_PORT):
        tell("already", url=url_of(host, DEFAULT_PORT))
        if browse:
            webbrowser.open(url_of(host, DEFAULT_PORT))
        return
    if sock is None:
        sock = _listen_further(host)
        tell("moved", busy=DEFAULT_PORT, port=sock.getsockname()[1])

    async def greet(network: Network, name: str) -> None:
        home = await network.open() if lan else network.home_url()
        tell("running", url=network.own_url)
        if home:
            tell("network", url=home)
            _print_qr(home)
        elif not (network.everywhere or settings.proxies.ranges):
            tell("machine")
        tell("stop", db=name)
        if settings.keep_days:
            print(say("store.expiry", lang, count=settings.keep_days), flush=True)
        if browse:  # a text browser would not return
            threading.Thread(target=webbrowser.open, args=[network.own_url], daemon=True).start()

    logs.start(settings.log)
    sys.setswitchinterval(_SWITCH_SECONDS)
    with sock, closing(open_store(db)) as store, suppress(KeyboardInterrupt):
        server = _Server(store, host, sock, settings)
        # Uvicorn passes the signal on once it has stopped, which would skip closing the store.
        signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))

        async def run() -> None:
            # The socket already listens, so nobody is turned away.
            await greet(server.network, store.name)
            await server.serve([sock, *server.early])

        asyncio.run(run())


class _Server(uvicorn.Server):
    def __init__(self, store: Store, host: str, sock: socket.socket, settings: Settings) -> None:
        self.network = Network(host, sock.getsockname()[1], self._accept_on)
        self.early: list[socket.socket] = []  # opened before it started
        config = wires.Config(
            create_app(store, self.network, settings),
            settings,
            ws_max_size=LARGEST,
            ws_per_message_deflate=False,  # a state is 4 KB: not worth the CPU, or 100 KB a client
            ws_ping_interval=10,  # so that a phone that has dropped off is soon seen to be away
            ws_ping_timeout=15,
            lifespan="on",
            log_config=None,
            log_level=logging.WARNING,
            access_log=False,  # a table's link is its key
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    async def _accept_on(self, sock: socket.socket) -> None:
        """Uvicorn has no call to add a socket while it runs, so do as its start-up does."""
        if not self.started:
            self.early.append(sock)
            return
        protocol = partial(
            self.config.http_protocol_class,
            config=self.config,  # type: ignore[call-arg]
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        self.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=sock))


def _listen(host: str, port: int) -> socket.socket | None:
    """None if the port is busy."""
    try:
        return listener(host, port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) in BUSY or getattr(error, "winerror", None) in BUSY:
            return None
        raise cannot_listen(host, port, error) from error


def _listen_further(host: str) -> socket.socket:
    for port in (*range(DEFAULT_PORT + 1, DEFAULT_PORT + _PORTS_TRIED), 0):
        if sock := _listen(host, port):
            return sock
    raise KolodaError("table.serve.busy", port=DEFAULT_PORT)


def _is_koloda(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", "/api/catalogue")
            return {"protocol", "games"} <= set(json.loads(connection.getresponse().read(2**20)))
    except (OSError, http.client.HTTPException, ValueError, TypeError):
        return False


def _print_qr(url: str) -> None:
    picture = io.StringIO()
    segno.make_qr(url).terminal(picture, border=2, compact=True)
    with suppress(UnicodeError):  # a terminal with no block characters gets only the address
        picture.getvalue().encode(sys.stdout.encoding or "ascii")
        print(picture.getvalue(), flush=True)
