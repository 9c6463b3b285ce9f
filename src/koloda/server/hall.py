"""The tables that are in memory: those that someone is at."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field

from koloda.server import expiry, notices
from koloda.server.peers import Peers
from koloda.server.store import Store
from koloda.table import commands, ids
from koloda.table.journal import Change, Kernels, StoreError
from koloda.table.live import Table
from koloda.table.messages import Message
from koloda.table.phrases import PHRASES, REACTIONS
from koloda.table.refusals import Refusal
from koloda.table.thinking import THINKERS

log = logging.getLogger(__name__)

_LINGER = 30.0  # seconds that an empty table stays, so that a reload need not replay its deal
_EXPIRY_APART = 3600.0
_BREATH = 0.05  # between the transactions of expiry
_LAST_WRITES = 3.0


@dataclass
class _Place:
    table: Table | None = None
    visitors: int = 0
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    clearing: asyncio.TimerHandle | None = None


class Hall:
    """A number of days that is 0 means for ever."""

    def __init__(
        self,
        store: Store,
        kernels: Kernels,
        keep_days: int = expiry.KEEP_DAYS,
        keep_records_days: int = 0,
    ) -> None:
        self._store, self._kernels = store, kernels
        self._keep_days, self._keep_records_days = keep_days, keep_records_days
        self._places: dict[str, _Place] = {}
        self._peers: Peers | None = None
        self._expired = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """While inside, it follows the other processes and deletes old tables."""
        async with AsyncExitStack() as stack:
            if self._store.process:
                self._peers = Peers(self._store, self._hear)
                await stack.enter_async_context(self._peers.running())
            expiring = asyncio.create_task(self._keep_expiring())
            try:
                yield
            finally:
                expiring.cancel()
                self.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._store.settled(), _LAST_WRITES)

    def figures(self) -> dict[str, int]:
        """For metrics. Those that only grow end in `_total`."""
        tables = [place.table for place in self._places.values() if place.table]
        totals = {"bots_hurried": THINKERS.hurried, "tables_expired": self._expired}
        return {
            "tables": len(tables),
            "guests": sum(len(table.guests) for table in tables),
            "bots_waiting": THINKERS.waiting,
        } | {f"{name}_total": count for name, count in {**self._store.counts, **totals}.items()}

    async def open_table(self, who: str, asked: Message) -> str:
        state = commands.open_table(who, asked)
        await self._store.save(Change(1, None, state, []))
        return state.id

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Table]:
        place = self._places.setdefault(table_id, _Place())
        place.visitors += 1
        if place.clearing:
            place.clearing.cancel()
        try:
            async with place.loading:
                if place.table is None or place.table.closed:
                    saved = await self._store.load(table_id) if ids.ID.fullmatch(table_id) else None
                    if saved is None:
                        raise Refusal("not_found", "no_table")
                    place.table = Table(saved, self._store, self._kernels, self._peers)
            yield place.table
        finally:
            place.visitors -= 1
            if not place.visitors:
                wait = _LINGER if place.table else 0
                place.clearing = asyncio.get_running_loop().call_later(wait, self._clear, table_id)

    def close(self) -> None:
        for table in self._tables(*self._places):
            table.close()

    async def expire(self) -> None:
        store, days, records_days = self._store, self._keep_days, self._keep_records_days
        before = self._expired
        while days and (
            count := await store.write(lambda db: expiry.expire_tables(db, days, self._places))
        ):
            self._expired += count
            await asyncio.sleep(_BREATH)
        if count := self._expired - before:
            log.warning("Deleted %d tables that had been idle for %d days", count, days)
        while records_days and await store.write(
            lambda db: expiry.expire_records(db, records_days)
        ):
            await asyncio.sleep(_BREATH)

    async def _keep_expiring(self) -> None:
        while True:
            with suppress(StoreError):
                await self.expire()
            await asyncio.sleep(_EXPIRY_APART)

    def _hear(self, kind: str, *words: str) -> None:
        """A notice from another process, which may be of a later release."""
        match kind, words:
            case notices.MISSED, _:
                for table in self._tables(*self._places):
                    table.follow(after_outage=True)
            case notices.CHANGED, _:
                for table in self._tables(*words):
                    table.follow()
            case notices.SAID, (table_id, player, phrase) if phrase in (*PHRASES, *REACTIONS):
                for table in self._tables(table_id):
                    table.overhear(player, phrase)

    def _tables(self, *table_ids: str) -> list[Table]:
        places = map(self._places.get, table_ids)
        return [place.table for place in places if place and place.table]

    def _clear(self, table_id: str) -> None:
        if table := self._places.pop(table_id).table:
            table.close()
