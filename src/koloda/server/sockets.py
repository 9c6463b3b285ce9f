"""One WebSocket: the hello, then messages both ways until either side is done."""

import asyncio
import json
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from koloda.server.guard import from_own_page
from koloda.server.hall import Hall
from koloda.table import ids, messages
from koloda.table.guest import Guest
from koloda.table.journal import StoreError
from koloda.table.messages import Message
from koloda.table.refusals import Refusal

_HELLO_SECONDS = 10
_MOST_UNSENT = 500  # messages; a client that is further behind has stopped reading
_BAD_HELLO, _NO_TABLE, _COME_BACK = 4400, 4404, 1012
_GONE = (WebSocketDisconnect, RuntimeError, OSError)  # each a way to learn that it has closed


async def serve_socket(socket: WebSocket, hall: Hall, table_id: str) -> None:
    if not from_own_page(socket):
        await socket.close()  # before the handshake, so the answer is 403
        return
    await socket.accept()
    lang = "en"
    try:
        sent = messages.parse(await _first_frame(socket))
        hello = messages.read_hello(sent)
        lang = hello.get("lang", lang)
        who, outbox = ids.holder_of(sent.get("token")), _Outbox(socket)
        guest = Guest(who, outbox.put, outbox.close, lang, hello.get("packed", False))
        async with hall.visit(table_id) as table:
            writer = asyncio.create_task(outbox.write())
            try:
                await table.join(guest)
                while (frame := await _frame(socket)) is not None:
                    await table.hear(guest, frame)
            finally:
                writer.cancel()
                table.part(guest)
    except StoreError:
        await _turn_away(socket, Refusal("unavailable", "store"), lang, _COME_BACK)
    except Refusal as refusal:
        code = _NO_TABLE if refusal.code == "not_found" else _BAD_HELLO
        await _turn_away(socket, refusal, lang, code)


async def _frame(socket: WebSocket) -> str | bytes | None:
    """None once the connection has closed."""
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        return None
    return event.get("text") or event.get("bytes") or ""


async def _first_frame(socket: WebSocket) -> str | bytes:
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            return await _frame(socket) or ""
    except TimeoutError:
        raise Refusal("malformed", "hello") from None


async def _turn_away(socket: WebSocket, refusal: Refusal, lang: str, code: int) -> None:
    with suppress(*_GONE):
        await socket.send_json({"type": "error", "id": None} | refusal.to_dict(lang))
        await socket.close(code)


class _Outbox:
    """A table hands its messages over without waiting, so a slow phone holds up nobody else."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queue: asyncio.Queue[str | None] = asyncio.Queue()
        self._open = True

    def put(self, message: Message) -> None:
        if self._queue.qsize() >= _MOST_UNSENT:
            while not self._queue.empty():
                self._queue.get_nowait()
            self.close()
        if self._open:
            self._queue.put_nowait(json.dumps(message, ensure_ascii=False, separators=(",", ":")))

    def close(self) -> None:
        self._open = False
        self._queue.put_nowait(None)

    async def write(self) -> None:
        with suppress(*_GONE):
            while (text := await self._queue.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(_COME_BACK)
