"""This process among others on one PostgreSQL: who is at which table, and which of us are alive."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic

import sqlalchemy as sa

from koloda.server import notices
from koloda.server.database import now_in
from koloda.server.lanes import Lane
from koloda.server.store import Store
from koloda.table.journal import StoreError

BEAT = 1.0  # seconds
LEASE = 5.0  # without a beat, after which a process's players count as away
_FAREWELL = 2.0

_BEAT = "UPDATE processes SET seen_at = {now} WHERE id = :me"
_ARRIVE = "INSERT INTO processes (id, seen_at) VALUES (:me, {now})"
_REPORT = """
    INSERT INTO presence (table_id, process_id, holders, since)
    SELECT CAST(:table AS varchar), :me, :holders, COALESCE(min(since), {now})
    FROM presence WHERE table_id = CAST(:table AS varchar)
    ON CONFLICT (table_id, process_id) DO UPDATE SET holders = excluded.holders
"""
_VACATE = "DELETE FROM presence WHERE table_id = :table AND process_id = :me"
# After PostgreSQL's own restart, everyone has time to beat before anyone is counted out.
_DEAD = """
    SELECT id FROM processes
    WHERE seen_at < {now} - :lease AND pg_postmaster_start_time() < now() - :lease * interval '1 ms'
    FOR UPDATE SKIP LOCKED
"""
_ITS_TABLES = "SELECT table_id FROM presence WHERE process_id = :process"
_REMOVE = "DELETE FROM processes WHERE id = :process"


class Peers:
    """`hear` gets the kind and the words of each notice from another process."""

    def __init__(self, store: Store, hear: Callable[..., None]) -> None:
        assert store.process is not None
        self._store, self._me, self._hear = store, store.process, hear
        self._lane = Lane(store.engine, "peers")
        self._present: dict[str, frozenset[str]] = {}
        self._unreported: set[str] = set()
        self._said: list[tuple[str, str, str]] = []
        self._stirred = asyncio.Event()
        self._next_round, self._this_round = asyncio.Event(), asyncio.Event()
        self._this_round.set()

    def report(self, table: str, present: frozenset[str]) -> None:
        if present != self._present.get(table, frozenset()):
            self._present[table] = present
            if not present:
                del self._present[table]
            self._unreported.add(table)
            self._stirred.set()

    async def reported(self) -> None:
        await (self._next_round if self._unreported else self._this_round).wait()

    def relay(self, table: str, player: str, phrase: str) -> None:
        self._said.append((table, player, phrase))
        self._stirred.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        hear = partial(asyncio.get_running_loop().call_soon_threadsafe, self._hear)
        listener = notices.Listener(self._store.engine, self._me, hear)
        beating = asyncio.create_task(self._keep_beating(listener))
        try:
            yield
        finally:
            beating.cancel()
            listener.close()
            with suppress(StoreError, TimeoutError):  # or else the lease runs out
                async with asyncio.timeout(_FAREWELL):
                    await self._lane.run(lambda db: self._remove(db, self._me))
            self._lane.close()

    async def _keep_beating(self, listener: notices.Listener) -> None:
        swept_at = 0.0
        while True:
            self._stirred.clear()
            if sweep := monotonic() - swept_at >= BEAT:
                swept_at = monotonic()
                listener.watch()
            self._this_round, self._next_round = self._next_round, asyncio.Event()
            try:
                await self._round(sweep)
            finally:
                self._this_round.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT):
                    await self._stirred.wait()

    async def _round(self, sweep: bool) -> None:
        tables, self._unreported, said, self._said = self._unreported, set(), self._said, []
        work = partial(self._write, self._present.copy(), tables, said, sweep)
        try:
            deserted = await self._store.run(self._lane, work)
        except StoreError:
            self._unreported |= tables
        else:
            self._hear(notices.CHANGED, *deserted)

    def _write(
        self,
        present: dict[str, frozenset[str]],
        tables: set[str],
        said: list[tuple[str, str, str]],
        sweep: bool,
        db: sa.Connection,
    ) -> list[str]:
        """Give the tables at which dead processes had players."""
        me = {"me": self._me}
        if not db.execute(_sql(db, _BEAT), me).rowcount:  # new, or taken for dead
            db.execute(_sql(db, _ARRIVE), me)
            tables = tables | present.keys()
        rows = [me | {"table": t, "holders": " ".join(present.get(t, ()))} for t in tables]
        if occupied := [row for row in rows if row["holders"]]:
            db.execute(_sql(db, _REPORT), occupied)
        if empty := [row for row in rows if not row["holders"]]:
            db.execute(_sql(db, _VACATE), empty)
        notices.send(db, self._me, notices.CHANGED, list(tables))
        for words in said:
            notices.send(db, self._me, notices.SAID, words)
        if not sweep:
            return []
        notices.send(db, self._me, notices.ALIVE, [self._me])
        dead = db.scalars(_sql(db, _DEAD), {"lease": int(1000 * LEASE)}).all()
        return [table for process in dead for table in self._remove(db, process)]

    def _remove(self, db: sa.Connection, process: str) -> list[str]:
        tables = list(db.scalars(_sql(db, _ITS_TABLES), {"process": process}))
        db.execute(_sql(db, _REMOVE), {"process": process})
        notices.send(db, self._me, notices.CHANGED, tables)
        return tables


def _sql(db: sa.Connection, statement: str) -> sa.TextClause:
    return sa.text(statement.format(now=now_in(db.dialect)))
