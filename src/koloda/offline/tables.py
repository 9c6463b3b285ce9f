"""The tables that are open in one tab, and the ports that they run on."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from koloda.bots import LEVELS
from koloda.offline.store import BrowserStore
from koloda.table.core.commands import AskBot
from koloda.table.errors import Refusal
from koloda.table.ports import Ports
from koloda.table.runtime.bots import SearchBudget, choose, searching_level
from koloda.table.runtime.table import Table
from koloda.table.state import Moves, State

ME = "me"  # whatever the token, so that losing it or moving to another device loses no seat

Load = Callable[[str, str], Awaitable[object]]  # fetches the kernels of a game and a level


class Engine:
    """A table's compiler and its bots. The worker has one thread, and the page has another."""

    def __init__(self, load: Load) -> None:
        self.compiled: frozenset[tuple[str, str]] = frozenset()
        self._load = load

    async def prepare(self, game: str, level: str = LEVELS[0]) -> None:
        if (game, level) not in self.compiled:
            await self._load(game, level)
            self.compiled |= {(game, lower) for lower in LEVELS[: LEVELS.index(level) + 1]}

    async def choose(self, state: State, ask: AskBot) -> Moves:
        if state.deal and (level := searching_level(state, ask)):
            await self.prepare(state.deal.game, level)
        return choose(state, ask, SearchBudget())


async def _in_place(work: Callable[[], Any]) -> Any:
    return work()


class Tables:
    def __init__(self, store: BrowserStore, engine: Engine) -> None:
        self._store, self._ports = store, Ports(store, engine, engine, _in_place)
        self._open: dict[str, Table] = {}
        self._visitors: dict[str, int] = {}
        self._loading = asyncio.Lock()

    @asynccontextmanager
    async def visit(self, table_id: str) -> AsyncIterator[Table]:
        async with self._loading:
            table = self._open.get(table_id)
            if table is None or table.closed:
                if (saved := await self._store.load(table_id)) is None:
                    raise Refusal("not_found", "no_table")
                table = Table(saved.state, self._ports)
                await table.refresh(saved)
                self._open[table_id] = table
            self._visitors[table_id] = self._visitors.get(table_id, 0) + 1
        try:
            yield table
        finally:
            self._visitors[table_id] -= 1
            if not self._visitors[table_id]:
                self._open.pop(table_id).close()

    def mark_behind(self, table_id: str | None = None) -> None:
        """That table, or else all, may have changed in the store."""
        for table in self._open.values():
            if table_id in (None, table.state.id):
                table.mark_behind()
