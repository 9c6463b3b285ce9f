"""The table's core and runtime under faults, on a virtual clock, so that a seed repeats a run.

The players and the checks are those of the run with real processes. Two runtimes share one store.
"""

import asyncio
import json
import random
import selectors
from collections import Counter
from contextlib import asynccontextmanager, suppress
from unittest import mock

from msgspec.structs import replace
from table.memory import MemoryStore, ports

from faults import checks
from faults.run import TABLES, Table, play_out, those_that_hang
from koloda.table import fair, ids
from koloda.table.core.commands import Remote, Store
from koloda.table.core.requests import new_table
from koloda.table.errors import StoreError, UncertainWrite
from koloda.table.protocol import codec, requests
from koloda.table.runtime import table as runtime
from koloda.table.runtime.connection import Connection
from koloda.table.views.reader import Reader

KINDS = (
    "crash",  # before the next effect of some process, whichever that is
    "crash_after_write",
    "failed_write",
    "doubtful_write_stored",
    "doubtful_write_lost",
    "slow_write",
    "failed_read",
    "lost_notice",
    "clock_jump",
    "dropped_connection",
    "second_tab",
)
_BETWEEN_CALMS = 50


class VirtualTime(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout
        return []

    def loop(self):
        loop = asyncio.SelectorEventLoop(self)
        loop.time = lambda: self.now
        return loop


class World:
    def __init__(self, chance, clock):
        self.chance, self.clock, self.store = chance, clock, MemoryStore()
        self.armed, self.struck, self.complaints = Counter(), Counter(), []
        self.doors = [Door(self, lag) for lag in (0, 2)]

    def strikes(self, kind, odds=1.0):
        """Whether a fault that is due happens at this point."""
        if not self.armed[kind] or self.chance.random() > odds:
            return False
        self.armed[kind] -= 1
        self.struck[kind] += 1
        return True

    async def moment(self):
        await asyncio.sleep(self.chance.random() / 50)

    def notify(self, table, by):
        for process in (door.process for door in self.doors if door.process is not by):
            if other := process.tables.get(table):
                missed = self.strikes("lost_notice")  # until the listener notices its silence
                wait = 5 if missed else self.chance.random() / 50
                asyncio.get_running_loop().call_later(wait, other.mark_behind, missed)


class Door:
    def __init__(self, world, lag):
        self.world, self.lag = world, lag
        self.process = Process(self)

    @asynccontextmanager
    async def dial(self, table):
        socket = Socket(self.process, table)
        try:
            yield socket
        finally:
            socket.drop()


class Process:
    """A runtime's store too, so that a crash can fall on either side of a write."""

    def __init__(self, door):
        self.door, self.world, self.tables, self.sockets = door, door.world, {}, []
        self.ports = ports(self)

    def is_alive(self, kind="crash", odds=0.3):
        if self.door.process is self and self.world.strikes(kind, odds):
            self.door.process = Process(self.door)
            for socket in [*self.sockets]:
                socket.drop()
            for name, table in self.tables.items():
                table.close()
                self.world.notify(name, self)
        return self.door.process is self

    async def save(self, change):
        world = self.world
        await asyncio.sleep(3) if world.strikes("slow_write") else await world.moment()
        if not self.is_alive() or world.strikes("failed_write"):
            raise StoreError
        if world.strikes("doubtful_write_lost"):
            raise UncertainWrite
        world.store.write(change)
        world.notify(change.state.id, self)
        await world.moment()
        if not self.is_alive("crash_after_write", 1) or world.strikes("doubtful_write_stored"):
            raise UncertainWrite

    async def load(self, table, known=None):
        await self._read()
        others = [door.process for door in self.world.doors if door is not self.door]
        people = frozenset().union(*(p.tables[table].here for p in others if table in p.tables))
        remote = Remote(people, self.door.lag if people else 0)
        return replace(self.world.store.read(table, known), remote=remote)

    async def has_receipt(self, table, receipt):
        await self._read()
        return await self.world.store.has_receipt(table, receipt)

    async def _read(self):
        await self.world.moment()
        if self.world.strikes("failed_read"):
            raise StoreError

    async def serve(self, socket, name):
        hello = codec.read_hello(codec.parse(await socket.up.get()))
        reader = Reader(ids.holder_of(hello.token), diffs=hello.diffs)
        connection = Connection(reader, socket.deliver, socket.drop)
        if name not in self.tables:
            self.tables[name] = runtime.Table(self.world.store.read(name).state, self.ports)
        table = self.tables[name]
        try:
            table.mark_behind()
            await table.join(connection)
            self.world.notify(name, self)
            while (text := await socket.up.get()) is not None:
                await table.hear(connection, text)
        except StoreError:
            socket.drop()
        finally:
            table.part(connection)
            self.world.notify(name, self)


class Socket:
    def __init__(self, process, table):
        self.up, self._down, self._process, self._table = (
            asyncio.Queue(),
            asyncio.Queue(),
            process,
            table,
        )
        process.sockets.append(self)
        self._serving = asyncio.create_task(process.serve(self, table))

    def deliver(self, answer):
        world = self._process.world
        if self._process.is_alive() and self in self._process.sockets:
            if getattr(answer, "version", 0) > world.store.read(self._table).state.public_version:
                world.complaints.append("a change was shown before it was stored")
            self._down.put_nowait(codec.encode(answer))

    def drop(self):
        if self in self._process.sockets:
            self._process.sockets.remove(self)
            self.up.put_nowait(None)
            self._down.put_nowait(None)

    async def send(self, text):
        self.up.put_nowait(text)

    async def recv(self):
        if (text := await self._down.get()) is None:
            raise ConnectionResetError
        return text


def simulate(faults, seed, tables=6):
    chance, clock = random.Random(seed), VirtualTime()
    with (
        mock.patch.object(ids, "new_id", lambda: chance.randbytes(8).hex()),
        mock.patch.object(fair, "new_secret", lambda: chance.randbytes(32).hex()),
        mock.patch.object(runtime, "log") as log,
        asyncio.Runner(loop_factory=clock.loop) as runner,
    ):
        world = World(chance, clock)
        seated = [Table(*table, chance, world.doors) for table in TABLES[:tables]]
        for table in seated:
            asked = codec.read(table.asked | {"pace": "fast"}, requests.NewTable)
            host, table.id = ids.holder_of(table.players[0].token), ids.new_id()
            world.store.write(Store(None, new_table(table.id, host, asked, runtime.fresh())))
        hung = runner.run(_play(world, seated, faults))
    complaints = world.complaints + [f"a table stopped: {call}" for call in log.error.mock_calls]
    complaints += [f"a table hung: {table.asked}" for table in hung]
    for table in seated:
        deals = [deal for deal in world.store.deals.values() if deal.table_id == table.id]
        complaints += checks.check(deals, world.store.changes[table.id], table)
    sent = [sent for table in seated for player in table.players for sent in player.sent.values()]
    return {
        "faults": world.struck.total(),
        "kinds": dict(sorted(world.struck.items())),
        "deals": len(world.store.deals),
        "acknowledged": sum(message.acknowledged for message in sent),
        "sent_again": sum(message.copies > 1 for message in sent),
        "history": hash(
            json.dumps([[row.moves for row in world.store.changes[t.id]] for t in seated])
        ),
        "complaints": complaints,
    }


async def _play(world, tables, faults):
    """Give the tables that hung."""
    chance, players = world.chance, [player for table in tables for player in table.players]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(do()) for p in players for do in (p.stay, p.play)]
        for at in range(faults):
            if at % _BETWEEN_CALMS == 0 and (hung := await those_that_hang(tables)):
                break
            await asyncio.sleep(chance.uniform(0, 0.6))
            world.armed[chance.choice(KINDS)] += 1
            if world.strikes("clock_jump"):
                world.clock.now += chance.choice([0.5, 5, 90, 3600])
            sockets = [socket for door in world.doors for socket in door.process.sockets]
            if sockets and world.strikes("dropped_connection"):
                chance.choice(sockets).drop()
            if (player := chance.choice(players)).sent and world.strikes("second_tab"):
                group.create_task(_send_again(player, chance))
        else:
            for _ in range(1000):  # those that still wait for their chance
                await asyncio.sleep(0.1 * bool(world.armed.total()))
            hung = await play_out(tables)
        for task in playing:
            task.cancel()
    return hung


async def _send_again(player, chance):
    """One message that has been counted, and one that may be under way."""

    async def choose():
        counted = [sent for sent in player.sent.values() if sent.acknowledged]
        under_way = [player.sent[message_id] for message_id in sorted(player.unanswered)]
        return [*chance.sample(counted, min(1, len(counted))), *under_way]

    with suppress(OSError):
        await player.from_another_tab(choose)
