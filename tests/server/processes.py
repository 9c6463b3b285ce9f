"""Registries on a real database, all in the test's own event loop. Each stands for one process."""

import asyncio
from contextlib import AsyncExitStack, closing
from unittest import mock

from table.bench import opened
from table.memory import Bots, Compiler
from table.people import Person

from koloda.server.cluster.store import open_store
from koloda.server.registry import TableRegistry
from koloda.table.core.commands import Store


class Process(AsyncExitStack):
    def __init__(self, db):
        super().__init__()
        self._db = db

    async def __aenter__(self):
        self.store = self.enter_context(closing(await asyncio.to_thread(open_store, self._db)))
        self.compiler = Compiler()
        self.registry = TableRegistry(self.store, self.compiler, Bots())
        await self.enter_async_context(self.registry.running())
        return self

    async def open_table(self, **asked):
        state = opened(**{"game": "podkidnoy", "pace": "instant"} | asked)
        await self.store.save(Store(None, state))
        return state.id

    async def seat(self, table_id, who):
        person = Person(await self.enter_async_context(self.registry.visit(table_id)), who)
        person.visit = await self.enter_async_context(AsyncExitStack())
        await person.visit.enter_async_context(
            self.registry.joined(person.table, person.connection)
        )
        return person

    def die(self):
        """It does nothing more, and says no goodbye."""
        for table in self.registry._tables():
            table.close()
        self.registry._peers._round = mock.AsyncMock()


async def dealt(*processes, **asked):
    """One person at each process, in seat order, Anna hosting."""
    table = await processes[0].open_table(**{"players": len(processes)} | asked)
    names = ("anna", "boris", "clara", "dima")
    people = [
        await process.seat(table, who) for process, who in zip(processes, names, strict=False)
    ]
    for person in people[1:]:
        assert (await person.send("sit"))["type"] == "ack"
    await deal(people)
    return people


async def deal(people):
    assert (await people[0].send("deal"))["type"] == "ack"
    commitment = people[0].state["deal"]["commitment"]
    values = [f"{at + 1:064x}" for at in range(len(people))]
    sent = [
        p.send("entropy", commitment=commitment, value=v)
        for p, v in zip(people, values, strict=True)
    ]
    await asyncio.gather(*sent)
    for person in people:
        await person.until(lambda s: s["deal"]["commitment"] == commitment and s["deal"]["view"])


async def asked(people):
    """Once all have seen the same and the table waits for one of them; None if the deal is over."""
    while True:
        if len({person.state["version"] for person in people}) == 1:
            if people[0].state["deal"]["outcome"]:
                return None
            for person in people:
                if person.state["deal"]["asked"]:
                    return person
        await asyncio.sleep(0.002)


async def play(people, moves=10**6):
    for _ in range(moves):
        if (person := await asked(people)) is None:
            return
        assert (await person.move())["type"] == "ack"
