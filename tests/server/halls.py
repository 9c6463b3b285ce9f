"""Halls on a real database, all in the test's own event loop. Each stands for one process."""

import asyncio
from contextlib import AsyncExitStack, closing
from unittest import mock

from table.people import Person

from koloda.server.hall import Hall
from koloda.server.store import open_store


class Process(AsyncExitStack):
    def __init__(self, db, **settings):
        super().__init__()
        self._db, self._settings = db, settings

    async def __aenter__(self):
        self.store = self.enter_context(closing(await asyncio.to_thread(open_store, self._db)))
        self.kernels = kernels = mock.Mock(is_ready=lambda *_: True, prepare=mock.AsyncMock())
        self.hall = Hall(self.store, kernels, **self._settings)
        await self.enter_async_context(self.hall.running())
        return self

    async def open_table(self, **asked):
        return await self.hall.open_table("anna", {"game": "podkidnoy", "pace": "instant"} | asked)

    async def seat(self, table_id, who):
        return await Person.at(await self.enter_async_context(self.hall.visit(table_id)), who)

    def die(self):
        """It does nothing more, and says no goodbye."""
        for table in self.hall._tables(*self.hall._places):
            table._peers = None
        self.hall.close()
        self.hall._peers._round = mock.AsyncMock()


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
