"""One page's connection to a table: what a WebSocket is to the server."""

import asyncio
from collections.abc import Callable
from functools import partial

from koloda.offline.tables import ME, Tables
from koloda.table.errors import Refusal, StoreError, refusal_of
from koloda.table.protocol import AGAIN, close_code, codec
from koloda.table.runtime.connection import Connection
from koloda.table.views.reader import Reader


class Socket:
    def __init__(
        self,
        tables: Tables,
        table_id: str,
        send: Callable[[str], object],
        close: Callable[[int], object],
    ) -> None:
        self._send, self._tell_closed, self._open = send, close, True
        self._inbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = asyncio.ensure_future(self._serve(tables, table_id))

    def receive(self, text: str) -> None:
        self._inbox.put_nowait(text)

    def close(self) -> None:
        """The page has gone. What it has sent is still obeyed."""
        self._open = False
        self._inbox.put_nowait(None)

    def _end(self, code: int) -> None:
        if self._open:
            self._tell_closed(code)
        self.close()

    def _answer(self, answer: object) -> None:
        if self._open:
            self._send(codec.encode(answer).decode())

    async def _serve(self, tables: Tables, table_id: str) -> None:
        connect = partial(Connection, send=self._answer, close=partial(self._end, AGAIN))
        connection = connect(Reader(ME))
        try:
            hello = codec.read_hello(codec.parse(await self._inbox.get() or ""))
            connection = connect(Reader(ME, str(hello.lang), hello.packed, hello.diffs))
            async with tables.visit(table_id) as table:
                try:
                    await table.join(connection)
                    while (text := await self._inbox.get()) is not None:
                        await table.hear(connection, text)
                finally:
                    table.part(connection)
        except (Refusal, StoreError) as error:
            connection.refuse(refusal_of(error))
            self._end(close_code(refusal_of(error).code))
        finally:
            self._end(AGAIN)
