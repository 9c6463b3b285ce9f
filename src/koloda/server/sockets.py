"""One WebSocket: the hello, then messages both ways until either side is done."""

import asyncio
import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

import orjson
from fastapi import WebSocket, WebSocketDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from koloda.server import metrics
from koloda.server.addresses import site_of
from koloda.server.asking import parts_of
from koloda.server.forwarding import client_of
from koloda.server.guard import from_own_page
from koloda.server.wires import SEND_NOW
from koloda.table import ids, messages
from koloda.table.guest import Guest
from koloda.table.journal import StoreError
from koloda.table.live import Table
from koloda.table.messages import Message
from koloda.table.refusals import Refusal

_PATH = re.compile("/api/tables/([^/]+)/socket")
_HELLO_SECONDS = 10
_MOST_HELD = 50  # messages; a client that is further ahead is not waiting for its answers
_MOST_UNSENT = 500  # messages; a client that is further behind has stopped reading
_MOST_UNSENT_TEXT = 2**20
_FEW = 16  # messages that may wait whatever their size, since a packed view can be large
_COME_BACK = 1012
_CLOSE_CODES = {"not_found": 4404, "too_fast": 4429, "unavailable": _COME_BACK}
_BAD_HELLO = 4400
_GONE = (WebSocketDisconnect, RuntimeError, OSError)  # each a way to learn that it has closed

Frame = str | bytes


class Sockets:
    """A table's socket goes round the router, whose layers it would hold while it lasts."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (found := _PATH.fullmatch(scope["path"])):
            await serve_socket(WebSocket(scope, receive, send), found[1])
        else:
            await self._app(scope, receive, send)


async def serve_socket(socket: WebSocket, table_id: str) -> None:
    if not from_own_page(socket):
        await socket.close()  # before the handshake, so the answer is 403
        return
    await socket.accept()
    parts, site = parts_of(socket), site_of(client_of(socket))
    outbox = _Outbox(socket, socket.scope.get("extensions", {}).get(SEND_NOW, {}).get("send"))
    guest = Guest("", outbox.put, outbox.close)
    try:
        sent = messages.parse(await _first_frame(socket))
        hello = messages.read_hello(sent)
        guest.lang, guest.packed = hello.get("lang", guest.lang), hello.get("packed", False)
        guest.who = ids.holder_of(sent.get("token"))
        with parts.limiter.connection(site, guest.who):
            async with parts.hall.visit(table_id) as table:
                with parts.limiter.place(table_id, guest.who, table.state.members):
                    await _attend(table, guest, _Inbox(socket, site, guest.who), outbox)
    except StoreError:
        await _turn_away(socket, Refusal("unavailable", "store"), guest.lang)
    except Refusal as refusal:
        await _turn_away(socket, refusal, guest.lang)


async def _attend(table: Table, guest: Guest, inbox: "_Inbox", outbox: "_Outbox") -> None:
    writer = asyncio.create_task(outbox.write())
    try:
        if not await inbox.wait_turn(2 * _weight(table)):  # its coming and its going
            return
        await table.join(guest)
        while (frame := await inbox.get()) is not None and await inbox.wait_turn(_weight(table)):
            began, outbox.gathering = perf_counter(), True
            await table.hear(guest, frame)
            outbox.gathering = False
            metrics.message_seconds.observe(perf_counter() - began)
            await asyncio.sleep(0)  # or frames that came together would hold up every table
    finally:
        writer.cancel()
        table.part(guest)


def _weight(table: Table) -> int:
    """A change is shown to everyone there, so a message costs more before a crowd."""
    return 1 + len(table.guests) // 5


async def _frame(socket: WebSocket) -> Frame | None:
    """None once the connection has closed."""
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        return None
    return event.get("text") or event.get("bytes") or ""


async def _first_frame(socket: WebSocket) -> Frame:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return await _frame(socket) or ""
    except TimeoutError:
        raise Refusal("malformed", "hello") from None


async def _turn_away(socket: WebSocket, refusal: Refusal, lang: str) -> None:
    metrics.errors.labels(refusal.code).inc()
    with suppress(*_GONE):
        await socket.send_json({"type": "error", "id": None} | refusal.to_dict(lang))
        await socket.close(_CLOSE_CODES.get(refusal.code, _BAD_HELLO))


class _Inbox:
    """A program that plays as fast as it is answered is only slowed. One that floods is refused."""

    def __init__(self, socket: WebSocket, site: str, who: str) -> None:
        self._socket, self._site, self._who = socket, site, who
        self._limiter = parts_of(socket).limiter
        self._held: deque[Frame] = deque()

    async def get(self) -> Frame | None:
        return self._held.popleft() if self._held else await _frame(self._socket)

    async def wait_turn(self, weight: int) -> bool:
        """False if the client left meanwhile."""
        wait = self._limiter.pace(self._site, self._who, weight)
        if wait <= 0:
            return True
        metrics.limited("messages")
        try:
            async with asyncio.timeout(wait):
                while (frame := await _frame(self._socket)) is not None:
                    if len(self._held) >= _MOST_HELD:
                        raise Refusal("too_fast", "limit.messages")
                    self._held.append(frame)
        except TimeoutError:
            return True
        return False


class _Outbox:
    """A table hands its messages over without waiting, so a slow phone holds up nobody else."""

    def __init__(self, socket: WebSocket, send_now: Callable[..., bool] | None = None) -> None:
        self.gathering = False  # so that a state and its `ack` leave in one write
        self._socket, self._send_now = socket, send_now or (lambda *_: False)
        self._queue: deque[bytes] = deque()
        self._unsent = 0  # bytes
        self._open = True
        self._stirred: asyncio.Future[None] | None = None

    def put(self, message: Message) -> None:
        if not self._open:
            return
        waiting = len(self._queue)
        if waiting >= _MOST_UNSENT or (waiting >= _FEW and self._unsent > _MOST_UNSENT_TEXT):
            metrics.limited("unread")
            self._queue.clear()
            self.close()
            return
        if message.get("type") == "error":
            metrics.errors.labels(message["code"]).inc()
        text = orjson.dumps(message)
        idle = self._stirred is not None and not self._stirred.done()  # so nothing is ahead of it
        if self.gathering or not idle or not self._send_now(text):
            self._unsent += len(text)
            self._queue.append(text)
            self._stir()

    def close(self) -> None:
        self._open = False
        self._stir()

    async def write(self) -> None:
        with suppress(*_GONE):
            while self._queue or self._open:
                if not self._queue:
                    self._stirred = asyncio.get_running_loop().create_future()
                    await self._stirred
                elif len(self._queue) <= 2 and self._send_now(*self._queue):
                    self._queue.clear()
                    self._unsent = 0
                else:
                    self._unsent -= len(self._queue[0])
                    await self._socket.send_text(self._queue.popleft().decode())
            await self._socket.close(_COME_BACK)

    def _stir(self) -> None:
        if self._stirred and not self._stirred.done():
            self._stirred.set_result(None)
