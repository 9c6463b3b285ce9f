"""Tables, deals and moves in the database. Changes that come together share one commit."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic
from typing import TypeVar

import sqlalchemy as sa

from koloda.server.db import engine as database
from koloda.server.db import reading, writing
from koloda.server.db.clock import now_in
from koloda.server.db.schema import PROBED, changes, deals, marks, records, tables
from koloda.server.db.transactions import TransactionPool
from koloda.server.ops import metrics
from koloda.table.core import commands
from koloda.table.errors import StoreError, VersionConflict
from koloda.table.state import State

log = logging.getLogger(__name__)
T = TypeVar("T")

_MOST_CHANGES = 150  # in one commit
# Seconds between commits: so much for each table in the last one, up to a limit.
_GATHER, _LONGEST_GATHER = 0.008, 0.04
_COMPLAINTS_APART = 10.0  # seconds

_RECEIPT = sa.select(changes.c.version).where(
    changes.c.table_id == sa.bindparam("table"),
    changes.c.holder == sa.bindparam("who"),
    changes.c.message_id == sa.bindparam("id"),
)


class Store:
    def __init__(self, engine: sa.Engine, readers: int = 1) -> None:
        self.engine, self.name = engine, database.name_of(engine.url)
        self.counts = Counter(dict.fromkeys(("changes", "moves", "commits", "store_failures"), 0))
        self._writer = TransactionPool(engine, "write")
        self._readers = TransactionPool(engine, "read", readers, writes=False)
        self._unsaved: list[tuple[commands.Store, asyncio.Future[None]]] = []
        self._saving: asyncio.Task[None] | None = None
        self._last_commit: tuple[float, set[str]] = (0.0, set())  # its start, and its tables
        self._unwritable, self._complained_at = False, float("-inf")

    def close(self) -> None:
        self._writer.close()
        self._readers.close()
        self.engine.dispose()

    def save(self, change: commands.Store) -> "asyncio.Future[None]":
        saved = asyncio.get_running_loop().create_future()
        self._unsaved.append((change, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_all())
        return saved

    async def settled(self) -> None:
        """Return once every change that has been handed in has its answer."""
        if self._saving:
            await asyncio.wait([self._saving])

    async def load(self, table: str, known: State | None = None) -> commands.Saved | None:
        return await self.read(partial(self._load, table, known))

    async def has_table(self, table: str) -> bool:
        query = sa.select(tables.c.id).where(tables.c.id == table)
        return await self.read(lambda db: db.scalar(query) is not None)

    async def has_receipt(self, table: str, receipt: commands.Receipt) -> bool:
        key = {"table": table, "who": receipt[0], "id": receipt[1]}
        return await self.read(lambda db: db.scalar(_RECEIPT, key) is not None)

    async def tables_of(self, *keys: str) -> list[tuple[State, int]]:
        return await self.read(lambda db: reading.tables_of(db, keys))

    async def record(self, deal: str) -> tuple[str, str] | None:
        """The game's name and the record, once the deal has ended."""
        places = [sa.select(t.c.game, t.c.record).where(t.c.id == deal) for t in (deals, records)]
        row = await self.read(lambda db: db.execute(sa.union_all(*places)).first())
        return (row.game, row.record) if row and row.record else None

    async def is_marked(self, name: str) -> bool:
        query = sa.select(marks.c.at).where(marks.c.name == name)
        return await self.read(lambda db: db.scalar(query) is not None)

    async def mark(self, name: str, on: bool) -> None:
        def write(db: sa.Connection) -> None:
            db.execute(sa.delete(marks).where(marks.c.name == name))
            if on:
                now = sa.literal_column(now_in(db.dialect), sa.BigInteger)
                db.execute(sa.insert(marks).values(name=name, at=now))

        await self.write(write)

    async def check(self) -> None:
        """Raise `StoreError` unless it answers. After a write has failed, try another."""
        probed = marks.c.name == PROBED
        if self._unwritable:
            now = sa.literal_column(now_in(self.engine.dialect), sa.BigInteger)
            await self.write(lambda db: db.execute(sa.update(marks).where(probed).values(at=now)))
        else:
            await self.read(lambda db: db.scalar(sa.select(marks.c.at).where(probed)))

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        return await self.run(self._readers, work)

    async def write(self, work: Callable[[sa.Connection], T]) -> T:
        try:
            answer = await self.run(self._writer, work)
        except StoreError:
            self._unwritable = True
            raise
        self._unwritable = False
        return answer

    async def run(self, pool: TransactionPool, work: Callable[[sa.Connection], T]) -> T:
        try:
            return await pool.run(work)
        except StoreError as error:
            self.counts["store_failures"] += 1
            if monotonic() - self._complained_at > _COMPLAINTS_APART:
                self._complained_at = monotonic()
                log.error("The database failed: %s", error)
            raise

    async def _save_all(self) -> None:
        while self._unsaved:
            began, last = self._last_commit
            if len(last) > 1 or self._unsaved[0][0].state.id not in last:  # one alone never waits
                await asyncio.sleep(began + min(_GATHER * len(last), _LONGEST_GATHER) - monotonic())
            batch, self._unsaved = self._unsaved[:_MOST_CHANGES], self._unsaved[_MOST_CHANGES:]
            failures = await self._commit([change for change, _ in batch])
            for (_, saved), failure in zip(batch, failures, strict=True):
                if saved.cancelled():
                    continue
                if failure:
                    saved.set_exception(failure)
                else:
                    saved.set_result(None)

    async def _commit(self, batch: list[commands.Store]) -> list[Exception | None]:
        began = monotonic()
        self._last_commit = began, {change.state.id for change in batch}
        try:
            stored = await self.write(partial(self._write, batch))
        except StoreError as error:
            return [type(error)(*error.args) for _ in batch]
        except Exception as error:
            return [error for _ in batch]
        metrics.commit_seconds.observe(monotonic() - began)
        moves = sum([len(change.moves) for change, ok in zip(batch, stored, strict=True) if ok])
        self.counts.update(commits=1, changes=sum(stored), moves=moves)
        return [None if ok else VersionConflict() for ok in stored]

    def _write(self, changes: Sequence[commands.Store], db: sa.Connection) -> list[bool]:
        return writing.save_all(db, changes)

    def _load(self, table: str, known: State | None, db: sa.Connection) -> commands.Saved | None:
        return reading.load(db, table, known)
