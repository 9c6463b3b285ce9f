"""Runs the queue for quick games. Requests that come together share one transaction.

It pairs only while somebody is asking this process about a seek, so an idle server does nothing.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

import sqlalchemy as sa

from koloda.club import matching
from koloda.club.matching import Seeker
from koloda.server.db import writing
from koloda.server.db.club import seeks
from koloda.server.db.club.seeks import Answer, Found, Naming, Post
from koloda.server.db.store import Store
from koloda.server.db.transactions import TransactionPool
from koloda.table import ids
from koloda.table.errors import StoreError
from koloda.table.runtime.table import fresh

log = logging.getLogger(__name__)
T = TypeVar("T")

_MOST_REQUESTS, _MOST_TABLES = 250, 50  # in one transaction, which moves may wait behind
_BATCHES_APART = 0.01  # seconds
_PAIRINGS_APART, _IDLE_PAIRINGS_APART = 0.02, 0.5  # the latter, when there is no new seek
_LONGEST_HOLD = 1.0
_STALE = 1500  # milliseconds, before which a seek's time is not written again


class _Batcher(Generic[T]):
    def __init__(self, answer: Callable[[list[T]], Awaitable[list[Answer]]]) -> None:
        self._answer = answer
        self._waiting: list[tuple[T, asyncio.Future[Found]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, request: T) -> "asyncio.Future[Found]":
        self._waiting.append((request, answered := asyncio.get_running_loop().create_future()))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())
        return answered

    async def _answer_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_MOST_REQUESTS], self._waiting[_MOST_REQUESTS:]
            answers: list[Found | Exception]
            try:
                answers = [*await self._answer([request for request, _ in batch])]
            except StoreError as error:
                answers = [type(error)(*error.args) for _ in batch]
            except Exception as error:
                answers = [error for _ in batch]
            for (_, answered), answer in zip(batch, answers, strict=True):
                if answered.cancelled():
                    continue
                if isinstance(answer, Exception):
                    answered.set_exception(answer)
                else:
                    answered.set_result(answer)
            await asyncio.sleep(_BATCHES_APART)


class Matchmaker:
    def __init__(self, store: Store) -> None:
        self._store = store
        # So that moves never wait for the queue's lock, which another process may hold.
        shared = store.engine.dialect.name != "sqlite"
        self._pool = TransactionPool(store.engine, "seeks") if shared else None
        self._reads, self._writes = _Batcher(self._look), _Batcher(self._change)
        self._alive: set[str] = set()  # these two are yet to be written
        self._told: set[str] = set()
        self._asked, self._posted = asyncio.Event(), asyncio.Event()
        self._pairing: asyncio.Event | None = None  # set once the latest seek has had its chance

    async def post(self, post: Post) -> Found:
        found = await self._writes.ask(post)
        if not self._posted.is_set():
            self._pairing = asyncio.Event()
        self._asked.set()
        self._posted.set()
        return found

    async def look(self, naming: Naming) -> Found:
        """It keeps the seek alive, and waits for a pairing that is due rather than slow it."""
        found = await self._look_now(naming)
        if found.row.table_id or not self._pairing or self._pairing.is_set():
            return found
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_HOLD):
                await self._pairing.wait()
        return await self._look_now(naming)

    async def _look_now(self, naming: Naming) -> Found:
        row, now = found = await self._reads.ask(naming)
        if row.table_id and row.told:
            return found
        if row.table_id:
            self._told.add(row.id)
        elif now - row.seen_at > _STALE:
            self._alive.add(row.id)
        self._asked.set()
        return found

    async def cancel(self, naming: Naming) -> Found:
        return await self._writes.ask(naming)

    async def keep_pairing(self) -> None:
        try:
            while True:
                await self._asked.wait()
                self._asked.clear()
                began = monotonic()
                try:
                    await self.pair()
                except StoreError:
                    pass
                except Exception:
                    log.exception("Pairing failed")
                spent = min(monotonic() - began, _IDLE_PAIRINGS_APART / 5)
                await asyncio.sleep(max(_PAIRINGS_APART, spent))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE_PAIRINGS_APART):
                        await self._posted.wait()
        finally:
            if self._pool:
                self._pool.close()

    async def pair(self) -> None:
        pairing = self._pairing
        self._posted.clear()
        try:
            if self._alive or self._told:
                await self._change([])
            companies = await self._store.read(lambda db: matching.pair(seeks.seekers(db)))
            for at in range(0, len(companies), _MOST_TABLES):
                await self._write(partial(_make_tables, companies[at : at + _MOST_TABLES]))
        finally:
            if pairing:
                pairing.set()

    async def _look(self, asked: list[Naming]) -> list[Answer]:
        return await self._store.read(partial(seeks.look, asked=asked))

    async def _change(self, asked: list[Post | Naming]) -> list[Answer]:
        alive, told, self._alive, self._told = self._alive, self._told, set(), set()

        def change(db: sa.Connection) -> list[Answer]:
            seeks.keep_alive(db, now := seeks.lock(db), alive, told)
            cancelled = iter(seeks.cancel(db, [one for one in asked if isinstance(one, Naming)]))
            posted = iter(seeks.post(db, now, [one for one in asked if isinstance(one, Post)]))
            return [next(posted if isinstance(one, Post) else cancelled) for one in asked]

        return await self._write(change)

    async def _write(self, work: Callable[[sa.Connection], T]) -> T:
        return await (self._store.run(self._pool, work) if self._pool else self._store.write(work))


def _make_tables(companies: list[list[Seeker]], db: sa.Connection) -> None:
    """In the transaction that marks their seeks, so each is made once or not at all."""
    by_table = {ids.new_id(): company for company in companies}
    made = seeks.claim(db, {at: [one.id for one in company] for at, company in by_table.items()})
    writing.add_tables(db, [matching.table_for(at, by_table[at], fresh()) for at in made])
