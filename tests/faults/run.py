"""Start the servers, seat the players, strike, and check."""

import asyncio
import json
import random
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from types import SimpleNamespace

import sqlalchemy as sa
from relay import Relay
from serving import Server
from websockets.asyncio.client import connect

from faults import checks
from faults.mischief import Mischief
from faults.players import Player
from koloda.server.db import engine as database
from koloda.server.db import schema

PATIENCE = 180  # seconds without a move, after which a table has hung
_BETWEEN_CALMS = 10  # faults; then every table must move unaided, as a fault could unstick one

# People, and what the table is asked for. The other seats are bots'.
TABLES = (
    (3, {"game": "podkidnoy", "players": 4, "options": {"transfer": True}}),
    (2, {"game": "podkidnoy", "players": 3, "clock": 1}),
    (2, {"game": "podkidnoy", "players": 2, "strict": True}),
    (2, {"game": "prostoy", "players": 3}),
    (3, {"game": "nine", "players": 4, "clock": 1}),
    (2, {"game": "akulina", "players": 3}),
)


class Table:
    def __init__(self, people, asked, chance, doors):
        self.id, self.asked = None, asked
        self.players = [
            Player(self, chance.randbytes(32).hex(), chance.random(), doors, "clock" in asked)
            for _ in range(people)
        ]

    @property
    def place(self):
        """How far the player who is furthest behind has come."""
        deals = [player.state and player.state["deal"] for player in self.players]
        return min(
            (d["number"], d["view"]["move"] if d["view"] else -1) if d else (0, 0) for d in deals
        )

    @property
    def finished(self):
        states = [player.state for player in self.players]
        answered = all(player.socket and not player.unanswered for player in self.players)
        over = all(state["deal"] and state["deal"]["outcome"] for state in states)
        return answered and over and len({state["version"] for state in states}) == 1


class Door(Relay):
    def dial(self, table):
        address = f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket"
        return connect(address, proxy=None, ping_interval=None, open_timeout=30, close_timeout=1)


class Node:
    """A server, with a relay before it and, on PostgreSQL, one behind."""

    def __init__(self, folder, db, line):
        env = {"KOLODA_LIMITS": "off"}
        self.server, self.line = Server(folder, pace="instant", env=env, db=db, lazy=True), line
        self.door = Door(0)

    def start(self):
        """Always on a new port: another program could take the old one while it is free."""

        async def start():
            await asyncio.to_thread(self.server.start)
            self.door.target = self.server.port

        self.door.target, self.server.port = 0, 0
        self.started = asyncio.create_task(start())


async def run(folder, postgres, faults, seed, processes=3, tables=6, longest=8.0):
    """With no `postgres`, one process on SQLite. No stall lasts over `longest` seconds."""
    chance, began, nodes = random.Random(seed), time.monotonic(), []
    db = postgres.new_database() if postgres else str(folder / "koloda.db")
    async with AsyncExitStack() as stack:
        for number in range(processes if postgres else 1):
            line = postgres and await stack.enter_async_context(Relay(postgres.port))
            through = db.replace(f":{postgres.port}/", f":{line.port}/") if postgres else db
            nodes.append(node := Node(folder / f"server{number}", through, line))
            await stack.enter_async_context(node.door)
            node.start()
            stack.push_async_callback(_end, node)
        await asyncio.gather(*(node.started for node in nodes))
        doors = [node.door for node in nodes]
        seated = [Table(*TABLES[at % len(TABLES)], chance, doors) for at in range(tables)]
        players = [player for table in seated for player in table.players]
        for table in seated:
            host = nodes[0].server.client(table.players[0].token)
            table.id = await asyncio.to_thread(host.open_table, **table.asked)
        mischief, struck = Mischief(chance, nodes, players, postgres, longest), Counter()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(do()) for p in players for do in (p.stay, p.play)]
            hung = await _strike(mischief, faults, seated, struck, chance)
            for task in playing:
                task.cancel()
    complaints = mischief.complaints + [f"a table hung: {table.asked}" for table in hung]
    for node in nodes:
        lines = node.server.output.splitlines()[3:]
        complaints += [line for line in lines if "Traceback" in line or "A table stopped" in line]
    engine = database.connect(database.locate(db))
    with engine.connect() as connection:
        if postgres:  # the checks take longer than a transaction may stand idle
            connection.execution_options(isolation_level="AUTOCOMMIT")
        for table in () if hung else seated:
            complaints += checks.check(*_stored(connection, table.id), table)
        deals = connection.scalar(sa.select(sa.func.count()).select_from(schema.deals))
    engine.dispose()
    sent = [sent for player in players for sent in player.sent.values()]
    return {
        "faults": struck.total(),
        "kinds": dict(sorted(struck.items())),
        "deals": deals,
        "acknowledged": sum(message.acknowledged for message in sent),
        "sent_again": sum(message.copies > 1 for message in sent),
        "unavailable": sum("unavailable" in message.answers for message in sent),
        "seconds": round(time.monotonic() - began),
        "complaints": complaints,
    }


async def _strike(mischief, faults, tables, struck, chance):
    """Give the tables that hung."""
    for at, kind in enumerate(mischief.plan(faults)):
        if at % _BETWEEN_CALMS == 0 and (hung := await those_that_hang(tables)):
            return hung
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:  # a fault may need a server that is still starting
            await asyncio.sleep(chance.uniform(0, 0.6))
            if await getattr(mischief, kind)():
                struck[kind] += 1
                break
    return await play_out(tables)


def _stored(db, table):
    deals, changes = (
        db.execute(t.select().where(t.c.table_id == table).order_by(order)).all()
        for t, order in ((schema.deals, "number"), (schema.changes, "version"))
    )
    return deals, [
        SimpleNamespace(
            deal_id=row.deal_id,
            moves=json.loads(row.moves or "[]"),
            returned=json.loads(row.returned or "{}"),
            receipt=row.holder and (row.holder, row.message_id),
        )
        for row in changes
    ]


async def play_out(tables):
    """Give the tables that hung before their last deal was over."""
    for table in tables:
        for player in table.players:
            player.last_deal = True
    while not all(table.finished for table in tables):
        if hung := await those_that_hang(tables):
            return hung
    return []


async def those_that_hang(tables):
    def stuck():
        ended = [table for table in tables if table.players[0].last_deal and table.finished]
        return [t for t in tables if t not in ended and t.place <= max(before[t], (1, 0))]

    before = {table: table.place for table in tables}
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while stuck():
                await asyncio.sleep(0.05)
    return stuck()


async def _end(node):
    await asyncio.wait([node.started])
    node.server.kill()
