"""Limits on connections themselves, below the application.

Uvicorn accepts any number, waits for ever for a request or for a client to read, and answers
every ping. These are its two protocols with a bound on each of those.
"""

import asyncio
import json
import socket
import sys
from collections import Counter
from contextlib import suppress
from time import monotonic
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from koloda.locales import LANGUAGES
from koloda.server import metrics
from koloda.server.addresses import site_of
from koloda.server.limits import LARGEST_UPLOAD
from koloda.server.settings import Settings
from koloda.table.refusals import Refusal

PATIENCE = 30.0  # seconds to send a whole request, or to read what is waiting
SEND_NOW = "koloda.send_now"  # an ASGI extension
_LINGER = 2.0  # seconds for a client that is still sending to read why it was refused
_MOST_BYTES = LARGEST_UPLOAD + 65536  # of one request, or sent after a WebSocket's close
_STRAYS = 50  # pings, pongs and fragments a second
_SPARE_FILES = 200  # for the database, the compiler and the page's files
# Parsing a read cannot be interrupted, and a read may be all tiny frames, so reads are small.
_BUFFER = memoryview(bytearray(4096))


class Config(uvicorn.Config):
    """It also holds the count of open connections."""

    def __init__(self, app: Any, settings: Settings, **more: Any) -> None:
        super().__init__(app, http=_Http, ws=_WebSocket, **more)
        limits = settings.limits
        self.proxies = settings.proxies
        self.capacity = _room_for(limits.capacity)
        # A browser opens several to load the page, besides its WebSocket.
        self.per_address = 2 * limits.connections * limits.crowd
        self.open: Counter[str] = Counter()


def _room_for(connections: int) -> int:
    """Many systems start a program with 1,024 files or fewer, and let it ask for more."""
    if sys.platform == "win32":
        return connections
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return connections
    wanted = connections + _SPARE_FILES
    for files in (wanted, min(wanted, hard), min(wanted, 10240)):  # the last is macOS's most
        with suppress(ValueError, OSError):
            if files > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
                soft = files
    return min(connections, max(soft - _SPARE_FILES, soft // 2))


class _Wire(asyncio.BufferedProtocol):
    """What the two protocols share. It comes before Uvicorn's class among their bases."""

    config: Any
    transport: asyncio.Transport
    client: tuple[str, int] | None
    _site: str | None = None
    _stalled: asyncio.TimerHandle | None = None
    _deadline: asyncio.TimerHandle | None = None
    _received = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._site = site_of(self.client[0] if self.client else "")
        self.config.open[self._site] += 1
        metrics.connections.inc()
        # Closing waits for the buffer to drain, so even one byte left in it must start the clock.
        self.transport.set_write_buffer_limits(high=0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        super().connection_lost(exc)

    def eof_received(self) -> None:
        super().eof_received()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stalled = asyncio.get_running_loop().call_later(PATIENCE, self._cut, "unread")

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled:
            self._stalled.cancel()

    def _allow(self, seconds: float, then: Any, *arguments: object) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = asyncio.get_running_loop().call_later(seconds, then, *arguments)

    def _overflows(self, count: int) -> bool:
        """Past a point, what arrives is dropped unread, and soon the connection too."""
        if self._received <= _MOST_BYTES < self._received + count:
            self._allow(_LINGER, self._cut, "size")
            if self._has_said_all():
                with suppress(OSError):
                    self.transport.write_eof()
        self._received += count
        return self._received > _MOST_BYTES

    def _has_said_all(self) -> bool:
        return True

    def _cut(self, limit: str) -> None:
        metrics.limited(limit)
        self.transport.abort()

    def _forget(self) -> None:
        for timer in (self._stalled, self._deadline):
            if timer:
                timer.cancel()
        if self._site is not None:
            metrics.connections.dec()
            self.config.open[self._site] -= 1
            if not self.config.open[self._site]:
                del self.config.open[self._site]
            self._site = None


class _Http(_Wire, H11Protocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        config, peer = self.config, self.client[0] if self.client else ""
        if len(self.connections) > config.capacity:
            self._turn_away("503 Service Unavailable", Refusal("unavailable", "limit.capacity"))
            metrics.limited("capacity")
        elif config.open[self._site] > config.per_address and peer not in config.proxies:
            self._turn_away("429 Too Many Requests", Refusal("too_fast", "limit.crowd"))
            metrics.limited("connections")
        else:
            self._allow(PATIENCE, self._time_up)

    def buffer_updated(self, nbytes: int) -> None:
        if not self._overflows(nbytes):
            self.data_received(bytes(_BUFFER[:nbytes]))

    def on_response_complete(self) -> None:
        if self._received <= _MOST_BYTES:
            self._received = 0
            self._allow(PATIENCE, self._time_up)
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._forget()
        super().handle_websocket_upgrade(event)

    def _has_said_all(self) -> bool:
        return self.cycle is not None and self.cycle.response_complete

    def _time_up(self) -> None:
        cycle = self.cycle
        if cycle is None or cycle.more_body or cycle.response_complete:  # else it waits for us
            self._cut("slow")

    def _turn_away(self, status: str, refusal: Refusal) -> None:
        """Before reading anything, and so in every language."""
        text = " / ".join(refusal.to_dict(lang)["text"] for lang in LANGUAGES)
        body = json.dumps({"code": refusal.code, "text": text}, ensure_ascii=False).encode()
        head = (
            f"HTTP/1.1 {status}\r\ncontent-type: application/json; charset=utf-8\r\n"
            f"content-length: {len(body)}\r\nretry-after: 10\r\nconnection: close\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.transport.close()


class _WebSocket(_Wire, WebSocketsSansIOProtocol):
    _strays, _strays_since, _spoke = 0, 0.0, False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        with suppress(OSError):  # or the system holds megabytes for a client that does not read
            sock = transport.get_extra_info("socket")
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)

    def buffer_updated(self, nbytes: int) -> None:
        if not (self.close_sent and self._overflows(nbytes)):
            self.data_received(bytes(_BUFFER[:nbytes]))

    def handle_connect(self, event: Any) -> None:
        super().handle_connect(event)
        if scope := getattr(self, "scope", None):
            scope["extensions"][SEND_NOW] = {"send": self._send_now}

    def _send_now(self, *texts: bytes) -> bool:
        """In one write, with no task in between. False, and nothing sent, if it must wait."""
        if self.conn.state is not OPEN or self.transport.is_closing() or not self.writable.is_set():
            return False
        for text in texts:
            self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True

    def send_keepalive_ping(self) -> None:
        """A client that has spoken since the last one was due needs none."""
        spoke, self._spoke = self._spoke, False
        if spoke:
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def send_receive_event_to_app(self) -> None:
        """Uvicorn stops reading at each message, and starts again. At a second is soon enough."""
        self._spoke = True
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False

    def handle_ping(self) -> None:
        if self._bears_a_stray():
            super().handle_ping()

    def handle_pong(self, event: Any) -> None:
        if self._bears_a_stray():
            super().handle_pong(event)

    def handle_cont(self, event: Any) -> None:
        if self._bears_a_stray():
            super().handle_cont(event)

    def _bears_a_stray(self) -> bool:
        """These frames never reach the application, which counts only messages."""
        if (now := monotonic()) - self._strays_since > 1:
            self._strays, self._strays_since = 0, now
        self._strays += 1
        if self._strays == _STRAYS + 1:
            self._cut("messages")
        return self._strays <= _STRAYS
