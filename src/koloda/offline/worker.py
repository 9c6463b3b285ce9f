"""`App` as web/offline/worker.js calls it. Only numbers and text cross over, so JavaScript holds
no Python object that it would have to free."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

from koloda.offline.app import App
from koloda.offline.socket import Socket
from koloda.offline.store import Database
from koloda.offline.tables import Load

log = logging.getLogger(__name__)


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


class Worker:
    def __init__(
        self,
        database: Database,
        load: Load,
        changed: Callable[[str], object],
        post: Callable[..., object],
    ) -> None:
        """`post` takes the parts of a `Reply`, of web/offline/types.d.ts."""
        self._app, self._post = App(database, load, changed), post
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._sockets: dict[int, Socket] = {}

    def request(self, number: int, method: str, url: str, body: Buffer) -> None:
        task = asyncio.ensure_future(self._answer(number, method, url, body.to_bytes()))
        self._requests[number] = task
        task.add_done_callback(lambda _: self._requests.pop(number))

    def cancel(self, number: int) -> None:
        if task := self._requests.get(number):
            task.cancel()

    def open(self, number: int, table_id: str) -> None:
        send, close = (partial(self._post, kind, number) for kind in ("message", "closed"))
        self._sockets[number] = self._app.connect(table_id, send, close)

    def receive(self, number: int, text: str) -> None:
        if socket := self._sockets.get(number):
            socket.receive(text)

    def close(self, number: int) -> None:
        if socket := self._sockets.pop(number, None):
            socket.close()

    def changed_elsewhere(self, table_id: str) -> None:
        self._app.changed_elsewhere(table_id)

    async def _answer(self, number: int, method: str, url: str, body: bytes) -> None:
        send_line = partial(self._post, "line", number)
        try:
            status, kind, answer = await self._app.request(method, url, body, send_line)
        except Exception:
            log.exception("%s %s failed", method, url)
            self._post("failed", number)
        else:
            self._post("answer", number, status, kind, answer.decode())
