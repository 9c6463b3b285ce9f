"""Scripted people at a `Table`, with no sockets in between."""

import asyncio
import functools
import json
from itertools import count

from table.bench import as_json

import koloda
from koloda.table.runtime.connection import Connection
from koloda.table.views.reader import Reader

_ids = count()


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        koloda.prepare("podkidnoy")
        koloda.new("podkidnoy", seed=0).view(0).sample(0)
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


class Person:
    def __init__(self, table, who):
        self.table, self.heard, self.dismissed = table, [], False
        self.connection = Connection(
            Reader(who),
            lambda answer: self.heard.append(as_json(answer)),
            lambda: setattr(self, "dismissed", True),
        )

    @classmethod
    async def at(cls, table, who):
        person = cls(table, who)
        await table.join(person.connection)
        return person

    @property
    def state(self):
        return next(message for message in reversed(self.heard) if message["type"] == "state")

    async def send(self, kind, **fields):
        message = {"type": kind, "id": str(next(_ids)), **fields}
        await self.table.hear(self.connection, json.dumps(message))
        return self.heard[-1]

    async def move(self, **fields):
        view = self.state["deal"]["view"]
        at = {"deal": self.state["deal"]["number"], "round": view["round"]}
        return await self.send("move", **at | {"moves": view["legal_moves"][:1]} | fields)

    async def until(self, holds):
        while not holds(self.state):
            await asyncio.sleep(0.002)
