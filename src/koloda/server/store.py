"""Tables, deals and moves in the database. Changes that come together share one commit."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import TypeVar

import sqlalchemy as sa

from koloda.server import database, notices, reading, writing
from koloda.server.lanes import Lane
from koloda.server.schema import PROBED, deals, marks, members, receipts, records, tables
from koloda.table import ids
from koloda.table.journal import Change, Overtaken, Saved, StoreError
from koloda.table.state import Deal, State

log = logging.getLogger(__name__)
T = TypeVar("T")

_MOST_TABLES = 50
_MOST_CHANGES = 150  # in one commit
_GATHER = 0.015  # seconds between the commits of a busy server; one table alone never waits
_COMPLAINTS_APART = 10.0  # seconds

_RECEIPT = sa.select(receipts.c.version).where(
    receipts.c.table_id == sa.bindparam("table"),
    receipts.c.holder == sa.bindparam("who"),
    receipts.c.message_id == sa.bindparam("id"),
)


def open_store(db: str | None) -> "Store":
    """The store that `--db` names."""
    return Store(database.connect(database.locate(db)))


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        shared = engine.dialect.name == "postgresql"
        self.engine, self.name = engine, database.name_of(engine.url)
        self.process = ids.new_id() if shared else None  # its name among those that share it
        self.counts = Counter(dict.fromkeys(("changes", "moves", "commits", "store_failures"), 0))
        self.on_commit: Callable[[float], object] = lambda seconds: None
        self._writer = Lane(engine, "write")
        self._readers = Lane(engine, "read", 3 if shared else 1, writes=False)
        self._unsaved: list[tuple[Change, asyncio.Future[None]]] = []
        self._saving: asyncio.Task[None] | None = None
        self._last_commit: tuple[float, set[str]] = (0.0, set())  # its start, and its tables
        self._unwritable, self._complained_at = False, float("-inf")

    def close(self) -> None:
        self._writer.close()
        self._readers.close()
        self.engine.dispose()

    async def save(self, change: Change) -> None:
        saved = asyncio.get_running_loop().create_future()
        self._unsaved.append((change, saved))
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save_all())
        await saved

    async def settled(self) -> None:
        """Return once every change that has been handed in has its answer."""
        if self._saving:
            await asyncio.wait([self._saving])

    async def load(self, table: str, known: Deal | None = None) -> Saved | None:
        return await self.read(lambda db: reading.load(db, table, known, self.process))

    async def has_table(self, table: str) -> bool:
        query = sa.select(tables.c.version).where(tables.c.id == table)
        return await self.read(lambda db: db.scalar(query) is not None)

    async def has_receipt(self, table: str, who: str, message_id: str) -> bool:
        key = {"table": table, "who": who, "id": message_id}
        return await self.read(lambda db: db.scalar(_RECEIPT, key) is not None)

    async def tables_of(self, who: str) -> list[tuple[State, int]]:
        """The latest first, each with the second at which it last changed."""
        query = (
            sa.select(tables.c.state, tables.c.updated_at)
            .join(members)
            .where(members.c.holder == who)
            .order_by(tables.c.updated_at.desc())
            .limit(_MOST_TABLES)
        )
        rows = await self.read(lambda db: db.execute(query).all())
        return [(State.from_dict(json.loads(state)), at // 1000) for state, at in rows]

    async def record(self, deal: str) -> tuple[str, str] | None:
        """The game's name and the record, once the deal has ended."""
        places = [sa.select(t.c.game, t.c.record).where(t.c.id == deal) for t in (deals, records)]
        row = await self.read(lambda db: db.execute(sa.union_all(*places)).first())
        return (row.game, row.record) if row and row.record else None

    async def check(self) -> None:
        """Raise `StoreError` unless it answers. After a write has failed, try another."""
        probed = marks.c.name == PROBED
        if self._unwritable:
            now = sa.literal_column(database.now_in(self.engine.dialect), sa.BigInteger)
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

    async def run(self, lane: Lane, work: Callable[[sa.Connection], T]) -> T:
        try:
            return await lane.run(work)
        except StoreError as error:
            self.counts["store_failures"] += 1
            if monotonic() - self._complained_at > _COMPLAINTS_APART:
                self._complained_at = monotonic()
                log.error("The database failed: %s", error)
            raise

    async def _save_all(self) -> None:
        while self._unsaved:
            began, last = self._last_commit
            if self._unsaved[0][0].state.id not in last or len(last) > 1:
                await asyncio.sleep(began + _GATHER - monotonic())
            batch, self._unsaved = self._unsaved[:_MOST_CHANGES], self._unsaved[_MOST_CHANGES:]
            failures = await self._commit([change for change, _ in batch])
            for (_, saved), failure in zip(batch, failures, strict=True):
                if saved.cancelled():
                    continue
                if failure:
                    saved.set_exception(failure)
                else:
                    saved.set_result(None)

    async def _commit(self, changes: list[Change]) -> list[Exception | None]:
        began = monotonic()
        self._last_commit = began, {change.state.id for change in changes}
        try:
            stored = await self.write(partial(self._write, changes))
        except StoreError as error:
            return [type(error)(*error.args) for _ in changes]
        except Exception as error:
            return [error for _ in changes]
        self.on_commit(monotonic() - began)
        self.counts["commits"] += 1
        self.counts["changes"] += sum(stored)
        self.counts["moves"] += sum(
            len(c.moves) * ok for c, ok in zip(changes, stored, strict=True)
        )
        return [None if ok else Overtaken() for ok in stored]

    def _write(self, changes: list[Change], db: sa.Connection) -> list[bool]:
        stored = writing.save_all(db, changes)
        if self.process:
            changed = [change.state.id for change, ok in zip(changes, stored, strict=True) if ok]
            notices.send(db, self.process, notices.CHANGED, changed)
        return stored
