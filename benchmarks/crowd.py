"""A crowd of scripted players at real servers: two to a table, and a move every two seconds."""

import asyncio
import gc
import json
import random
import re
import secrets
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import httpx
import orjson
import psutil
import sqlalchemy as sa
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN
from websockets.uri import parse_uri

from koloda.server import database, schema

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Server

APART = 2.0  # seconds between one table's moves
PATIENCE = 60.0  # for an answer, after which the move counts as lost
_SEATING = 25  # tables being set up at a time
_ids = count()


def server_for(folder, db=None):
    """The limits stay on; one address is merely allowed a crowd's worth."""
    return Server(folder, db=db, env={"KOLODA_LIMITS": "crowd=100000"})


class Player(asyncio.Protocol):
    """With no task or queue of its own, since the crowd shares the machine with the server."""

    def __init__(self, table):
        self.table, self.token = table, secrets.token_hex(32)
        self.state = self.deal = self._contributed = None
        self.answers = {}

    async def join(self, port):
        address = f"ws://127.0.0.1:{port}/api/tables/{self.table.id}/socket"
        self._socket, loop = ClientProtocol(parse_uri(address)), asyncio.get_running_loop()
        self.wire, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._socket.send_request(self._socket.connect())
        self._flush()
        await self.table.until(lambda: self.state)

    def send(self, kind, **fields):
        message_id = str(next(_ids))
        if self._socket.state is OPEN:
            self._socket.send_text(orjson.dumps({"type": kind, "id": message_id, **fields}))
            self._flush()
        return message_id

    async def ask(self, kind, **fields):
        message_id = self.send(kind, **fields)
        await self.table.until(lambda: message_id in self.answers)
        assert (answer := self.answers.pop(message_id))["type"] == "ack", answer

    def data_received(self, data):
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if not isinstance(event, Frame):  # the handshake's answer
                self.send("hello", protocol=1, token=self.token)
            elif event.opcode is Opcode.TEXT:
                self._hear(orjson.loads(event.data))
        self._flush()
        self.table.stir()

    def _flush(self):
        if data := b"".join(self._socket.data_to_send()):
            self.wire.write(data)

    def _hear(self, message):
        if message["type"] != "state":
            self.answers[message.get("id")] = message
            return
        self.state = message
        self.deal = deal = message["deal"]
        if deal and deal["wants_entropy"] and deal["commitment"] != self._contributed:
            self._contributed = deal["commitment"]
            self.send("entropy", commitment=deal["commitment"], value=secrets.token_hex(32))

    @property
    def made(self):
        """How far play has come, as this player has seen it."""
        return self.deal["number"], self.deal["view"]["move"] if self.deal["view"] else -1


class Table:
    """Two people at Podkidnoy with the usual rules; or, with `bot`, one against that level."""

    def __init__(self, seed, bot=None):
        self.chance, self.bot = random.Random(seed), bot
        self.players = [Player(self) for _ in range(1 if bot else 2)]
        self.times, self.acknowledged, self.unanswered = [], [], 0
        self._waiting = None

    def stir(self):
        if self._waiting and not self._waiting[1].done() and self._waiting[0]():
            self._waiting[1].set_result(None)

    async def until(self, holds):
        if not holds():
            self._waiting = holds, asyncio.get_running_loop().create_future()
            await self._waiting[1]

    async def seat(self, web, ports):
        """With several servers, each player is on another."""
        host, *others = self.players
        # A strict table passes for nobody, so every move is one that was sent and timed.
        asked = {"game": "podkidnoy", "players": 2, "strict": True}
        asked |= {"start": True, "level": self.bot} if self.bot else {}
        first = self.chance.randrange(len(ports))
        headers = {"authorization": f"Bearer {host.token}"}
        url = f"http://127.0.0.1:{ports[first]}/api/tables"
        self.id = (await web.post(url, json=asked, headers=headers)).raise_for_status().json()["id"]
        for at, player in enumerate(self.players):
            await player.join(ports[(first + at) % len(ports)])
        for player in others:
            await player.ask("sit")
            await host.ask("deal")
        await self.until(self._settled)

    def _settled(self):
        """All have seen the same, and the table waits for one of them or for the next deal."""
        if len({player.state["version"] for player in self.players}) > 1:
            return False
        return any(p.deal and (p.deal["asked"] or p.deal["outcome"]) for p in self.players)

    async def play(self, start, end):
        try:
            async with asyncio.timeout(end - start + PATIENCE):
                await self._play(start + self.chance.random() * APART, end)
        except TimeoutError:
            self.unanswered += 1

    async def _play(self, due, end):
        while max(due, time.perf_counter()) < end:
            await asyncio.sleep(due - time.perf_counter())
            await self.until(self._settled)
            if self.players[0].deal["outcome"]:
                await self.players[0].ask("deal")
                await self.until(self._settled)
            await self._move()
            due += APART

    async def _move(self):
        mover = next(player for player in self.players if player.deal["asked"])
        deal, before = mover.deal, mover.made
        other = self.players[-1] if mover is self.players[0] else self.players[0]
        legal = deal["view"]["legal_moves"]
        move = self.chance.choice([move for move in legal if move != "take"] or legal)
        at = {"deal": deal["number"], "round": deal["view"]["round"]}
        sent = time.perf_counter()
        message_id = mover.send("move", moves=[move], **at)
        await self.until(lambda: other.made > before)
        self.times.append(time.perf_counter() - sent)
        await self.until(lambda: message_id in mover.answers)
        if mover.answers.pop(message_id)["type"] == "ack":
            self.acknowledged.append((deal["id"], before[1] + 1, move))
        else:
            self.unanswered += 1


async def _settle(processes):
    """Wait until the servers have compiled and loaded every game, and so are idle."""
    while True:
        before = _cpu(processes)
        await asyncio.sleep(1)
        if _cpu(processes) - before < 0.1 and not any(p.children() for p in processes):
            return


def _cpu(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def _play(servers, tables, seconds):
    processes, ports = [psutil.Process(s.pid) for s in servers], [s.port for s in servers]
    await _settle(processes)
    afresh = {"connection": "close"}  # or one may be reused just as the server lets it go
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE, headers=afresh) as web:
        unseated = iter(tables)

        async def seat():
            for table in unseated:
                await asyncio.wait_for(table.seat(web, ports), 5 * PATIENCE)

        await asyncio.gather(*(seat() for _ in range(_SEATING)))
    gc.collect()
    gc.disable()  # or this program's own pauses would count against the server
    start, cpu, own, memory = time.perf_counter(), _cpu(processes), time.process_time(), 0
    playing = asyncio.gather(*(table.play(start, start + seconds) for table in tables))
    while not playing.done():
        memory = max(memory, *(process.memory_info().rss for process in processes))
        await asyncio.wait([playing], timeout=1)
    await playing
    spent, took = _cpu(processes) - cpu, time.perf_counter() - start
    own = time.process_time() - own
    gc.enable()
    metrics = [httpx.get(f"{server.url}/metrics", trust_env=False).text for server in servers]
    for server in servers:
        server.kill()  # so that only what was stored by now is found
    for table in tables:
        for player in table.players:
            player.wire.abort()
    hurried = sum(float(re.search(r"(?m)^koloda_bots_hurried_total (.*)", m)[1]) for m in metrics)
    return spent, own / took, took, memory, hurried


def _missing(db, tables):
    """How many acknowledged moves are not in their place in the database."""
    engine, moves = database.connect(database.locate(str(db))), schema.moves
    wanted = {place for table in tables for place in table.acknowledged}
    with engine.connect() as connection:
        for row in connection.execute(sa.select(moves.c.deal_id, moves.c.number, moves.c.moves)):
            for at, (_, move) in enumerate(json.loads(row.moves)):
                wanted.discard((row.deal_id, row.number + at, move))
    engine.dispose()
    return len(wanted)


def _room_for_sockets():
    with suppress(ImportError, ValueError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def measure(servers, tables, seconds, masters=0):
    """Play at servers that are running, and kill them. Tables against master are not timed."""
    _room_for_sockets()
    people = [Table(seed) for seed in range(tables)]
    everyone = people + [Table(-seed, "master") for seed in range(1, masters + 1)]
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run
    spent, own_share, took, memory, hurried = run(_play(servers, everyone, seconds))
    times = sorted(seconds for table in people for seconds in table.times)
    made = sum(len(table.times) for table in everyone)

    def percentile(share):
        return round(1000 * times[min(len(times) - 1, int(share * len(times)))], 1) if times else 0

    return {
        "moves": len(times),
        "lost": sum(table.unanswered for table in everyone) + _missing(servers[0].db, everyone),
        "p99_ms": percentile(0.99),
        "p50_ms": percentile(0.5),
        "max_ms": percentile(1),
        "moves_a_second": round(len(times) / took),
        "server_mb": round(memory / 10**6),
        "server_ms_a_move": round(1000 * spent / max(1, made), 2),
        "server_cores": round(spent / took, 2),
        "players_cores": round(own_share, 2),
    } | ({"moves_at_masters": made - len(times), "bots_hurried": int(hurried)} if masters else {})
