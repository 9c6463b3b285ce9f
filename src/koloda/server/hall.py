"""The tables that are in memory: those that someone is at."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from koloda.server.store import Store
from koloda.table import commands, ids
from koloda.table.journal import Change, Kernels
from koloda.table.live import Table
from koloda.table.messages import Message
from koloda.table.refusals import Refusal

_LINGER = 30.0  # seconds that an empty table stays, so that a reload need not replay its deal


@dataclass
class _Place:
    table: Table | None = None
    visitors: int = 0
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)
    clearing: asyncio.TimerHandle | None = None


class Hall:
    def __init__(self, store: Store, kernels: Kernels) -> None:
        self._store, self._kernels = store, kernels
        self._places: dict[str, _Place] = {}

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
                    place.table = Table(saved, self._store, self._kernels)
            yield place.table
        finally:
            place.visitors -= 1
            if not place.visitors:
                wait = _LINGER if place.table else 0
                place.clearing = asyncio.get_running_loop().call_later(wait, self._clear, table_id)

    def close(self) -> None:
        for place in self._places.values():
            if place.table:
                place.table.close()

    def _clear(self, table_id: str) -> None:
        if table := self._places.pop(table_id).table:
            table.close()
