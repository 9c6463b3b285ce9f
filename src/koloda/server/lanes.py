"""Transactions off the event loop, none of which waits for ever."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from koloda.server.database import reason_of
from koloda.table.journal import StoreError, Uncertain

T = TypeVar("T")

DEADLINE = 6.0  # seconds


class Lane:
    """Threads of its own, so that reads never wait behind a write that is held up."""

    def __init__(self, engine: sa.Engine, name: str, threads: int = 1, writes: bool = True) -> None:
        self._engine = engine.execution_options(writes=writes)
        self._threads = ThreadPoolExecutor(threads, name)
        self._unfinished: set[_Transaction[Any]] = set()

    async def run(self, work: Callable[[sa.Connection], T]) -> T:
        loop, transaction = asyncio.get_running_loop(), _Transaction(self._engine, work)
        deadline = loop.call_later(DEADLINE, transaction.give_up)
        self._unfinished.add(transaction)

        def finished(done: asyncio.Future[T]) -> None:
            deadline.cancel()
            self._unfinished.discard(transaction)
            done.exception()  # nobody else may be left to look at it

        running = loop.run_in_executor(self._threads, transaction.run)
        running.add_done_callback(finished)
        return await asyncio.shield(running)  # its thread would go on, so its deadline must too

    def close(self) -> None:
        for transaction in self._unfinished:
            transaction.give_up()
        self._threads.shutdown()


class _Transaction(Generic[T]):
    def __init__(self, engine: sa.Engine, work: Callable[[sa.Connection], T]) -> None:
        self._engine, self._work = engine, work
        self._connection: Any = None  # the driver's
        self._late = self._committing = False

    def run(self, again: bool = True) -> T:
        if self._late:
            raise StoreError("it did not answer in time")
        try:
            with self._engine.connect() as db:
                self._connection = db.connection.driver_connection
                try:
                    answer = self._work(db)
                    self._committing = True
                    db.commit()
                    return answer
                finally:
                    self._connection = None
        except SQLAlchemyError as error:
            if self._committing and _may_have_committed(error):
                raise Uncertain(reason_of(error)) from error
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return self.run(again=False)  # it had been idle since before a restart
            raise StoreError(reason_of(error)) from error

    def give_up(self) -> None:
        self._late = True
        hang_up(self._connection)


def hang_up(connection: Any) -> None:
    """Wake the thread that waits on a stalled PostgreSQL connection. SQLite has no socket."""
    with (
        suppress(Exception),
        socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as twin,
    ):
        twin.shutdown(socket.SHUT_RDWR)


def _may_have_committed(error: SQLAlchemyError) -> bool:
    """SQLite says when nothing was written. A PostgreSQL that fails here has gone silent."""
    name = getattr(getattr(error, "orig", None), "sqlite_errorname", None)
    return name not in ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR_WRITE")
