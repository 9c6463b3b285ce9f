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
import msgspec
import psutil
import sqlalchemy as sa
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN
from websockets.uri import parse_uri

import koloda
from koloda.server.db import engine as database

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Server

APART = 2.0  # seconds between one table's moves
PATIENCE = 60.0  # for an answer, after which the move counts as lost
_SEATING = 25  # tables being set up at a time
_ids = count()


def server_for(folder, db=None, **env):
    """The limits stay on; one address is merely allowed a crowd's worth."""
    return Server(folder, db=db, env={"KOLODA_LIMITS": "crowd=100000", **env})


def _some_of(name, *fields, **nested):
    """The crowd shares the machine with the server, so it decodes only the fields that it uses."""
    fields = dict.fromkeys(fields, object) | {n: kind | None for n, kind in nested.items()}
    return msgspec.defstruct(name, [(n, kind, msgspec.UNSET) for n, kind in fields.items()])


_View = _some_of("View", "move", "round", "legal_moves")
_Deal = _some_of(
    "Deal", "id", "number", "asked", "outcome", "wants_entropy", "commitment", view=_View
)
_decode = msgspec.json.Decoder(
    _some_of("Heard", "type", "id", "version", deal=_Deal, view=_View)
).decode


def _update(whole, part):
    for name in part.__struct_fields__:
        if (value := getattr(part, name)) is not msgspec.UNSET:
            setattr(whole, name, value)


class Player(asyncio.Protocol):
    """With no task or queue of its own."""

    def __init__(self, table):
        self.table, self.token = table, secrets.token_hex(32)
        self.version = self.deal = self._contributed = None
        self.answers, self.received = {}, 0

    async def join(self, port):
        address = f"ws://127.0.0.1:{port}/api/tables/{self.table.id}/socket"
        self._socket, loop = ClientProtocol(parse_uri(address)), asyncio.get_running_loop()
        self.wire, _ = await loop.create_connection(lambda: self, "127.0.0.1", port)
        self._socket.send_request(self._socket.connect())
        self._flush()
        await self.table.until(lambda: self.version)

    def send(self, kind, **fields):
        message_id = f"{random.getrandbits(40):010x}{next(_ids):010x}"  # as long as the page's
        if self._socket.state is OPEN:
            self._socket.send_text(msgspec.json.encode({"type": kind, "id": message_id, **fields}))
            self._flush()
        return message_id

    async def ask(self, kind, **fields):
        message_id = self.send(kind, **fields)
        await self.table.until(lambda: message_id in self.answers)
        assert self.answers.pop(message_id) == "ack"

    def data_received(self, data):
        self.received += len(data)
        self._socket.receive_data(data)
        for event in self._socket.events_received():
            if not isinstance(event, Frame):  # the handshake's answer
                self.send("hello", protocol=1, token=self.token, **self.table.hello)
            elif event.opcode is Opcode.TEXT:
                self._hear(_decode(event.data))
        self._flush()
        self.table.check()

    def _flush(self):
        if data := b"".join(self._socket.data_to_send()):
            self.wire.write(data)

    def _hear(self, heard):
        if heard.type == "diff":
            self.version = heard.version
            _update(self.deal, heard.deal)
            _update(self.deal.view, heard.view)
        elif heard.type == "state":
            self.version, self.deal = heard.version, (deal := heard.deal)
            if deal and deal.wants_entropy and deal.commitment != self._contributed:
                self._contributed = deal.commitment
                self.send("entropy", commitment=deal.commitment, value=secrets.token_hex(32))
        else:
            self.answers[heard.id] = heard.type

    @property
    def made(self):
        """How far play has come, as this player has seen it."""
        return self.deal.number, self.deal.view.move if self.deal.view else -1


class Table:
    """Two people at Podkidnoy with the default settings; or, with `bot`, one against that level."""

    def __init__(self, seed, hello, bot=None):
        self.chance, self.hello, self.bot = random.Random(seed), hello, bot
        self.players = [Player(self) for _ in range(1 if bot else 2)]
        self.times, self.acknowledged, self.unanswered = [], [], 0
        self._waiting = None

    def check(self):
        if self._waiting and not self._waiting[1].done() and self._waiting[0]():
            self._waiting[1].set_result(None)

    async def until(self, holds):
        if not holds():
            self._waiting = holds, asyncio.get_running_loop().create_future()
            await self._waiting[1]

    async def seat(self, web, ports):
        """With several servers, each player is on another."""
        host, *others = self.players
        asked = {"game": "podkidnoy"} | ({"start": True, "level": self.bot} if self.bot else {})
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
        if self.players[0].version != self.players[-1].version:
            return False
        return any(p.deal and (p.deal.asked or p.deal.outcome) for p in self.players)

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
            if self.players[0].deal.outcome:
                await self.players[0].ask("deal")
                await self.until(self._settled)
            await self._move()
            due += APART

    async def _move(self):
        mover = next(player for player in self.players if player.deal.asked)
        deal, before = mover.deal, mover.made
        other = self.players[-1] if mover is self.players[0] else self.players[0]
        legal = deal.view.legal_moves
        move = self.chance.choice([move for move in legal if move != "take"] or legal)
        sent = time.perf_counter()
        message_id = mover.send("move", moves=[move], deal=deal.number, round=deal.view.round)
        await self.until(lambda: other.made > before)
        self.times.append(time.perf_counter() - sent)
        await self.until(lambda: message_id in mover.answers)
        if mover.answers.pop(message_id) == "ack":
            self.acknowledged.append((deal.id, before[1], move))
        else:
            self.unanswered += 1


async def _settle(processes):
    """Wait until the servers have compiled and loaded every game, and so are idle."""
    while True:
        before = _cpu(processes)
        await asyncio.sleep(1)
        if _cpu(processes) - before < 0.05 and not any(p.children() for p in processes):
            return


def _cpu(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _memory(processes):
    return sum(process.memory_info().rss for process in processes)


async def _play(servers, tables, seconds):
    processes, ports = [psutil.Process(s.pid) for s in servers], [s.port for s in servers]
    await _settle(processes)
    idle = memory = _memory(processes)
    afresh = {"connection": "close"}  # or one may be reused just as the server lets it go
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE, headers=afresh) as web:
        unseated = iter(tables)

        async def seat():
            for table in unseated:
                await asyncio.wait_for(table.seat(web, ports), 5 * PATIENCE)

        await asyncio.gather(*(seat() for _ in range(_SEATING)))
    players = [player for table in tables for player in table.players]
    for player in players:
        player.received = 0
    gc.collect()
    gc.disable()  # or this program's own pauses would count against the server
    start, cpu, own = time.perf_counter(), _cpu(processes), time.process_time()
    playing = asyncio.gather(*(table.play(start, start + seconds) for table in tables))
    while not playing.done():
        memory = max(memory, _memory(processes))
        await asyncio.wait([playing], timeout=1)
    await playing
    spent, took = _cpu(processes) - cpu, time.perf_counter() - start
    own = time.process_time() - own
    gc.enable()
    metrics = [httpx.get(f"{server.url}/metrics", trust_env=False).text for server in servers]
    for server in servers:
        server.kill()  # so that only what was stored by now is found
    for player in players:
        player.wire.abort()
    made = max(1, sum(len(table.times) for table in tables))

    def total(name):
        return int(sum(float(re.search(rf"(?m)^koloda_{name} (.*)", m)[1]) for m in metrics))

    def over_100_ms(name):
        within = total(re.escape(f'{name}_bucket{{le="0.1"}}'))
        return total(f"{name}_count") - within

    return {
        "slow_commits": over_100_ms("commit_seconds"),
        "loop_stalls": over_100_ms("loop_lag_seconds"),
        "moves_a_second": round(made / took),
        "moves_stored": total("moves_total"),
        "server_ms_a_move": round(1000 * spent / made, 3),
        "bytes_a_move": sum(player.received for player in players) // made,
        "server_mb": round(memory / 10**6),
        "kb_a_table": round((memory - idle) / len(tables) / 1000),
        "server_cores": round(spent / took, 2),
        "players_cores": round(own / took, 2),
        "bots_hurried": total("bots_hurried_total"),
    }


def _missing(db, tables):
    """How many acknowledged moves are not in their place in the database.

    Opening it brings one that an earlier release wrote up to date, which keeps the moves of a
    finished deal only in its record.
    """
    engine, made = database.connect(database.locate(str(db))), {}
    landed = "SELECT deal_id, moves FROM changes WHERE moves IS NOT NULL ORDER BY table_id, version"
    with engine.connect() as connection:
        for deal, moves in connection.execute(sa.text(landed)):
            made.setdefault(deal, []).extend(move for _, move in json.loads(moves))
        ended = connection.execute(sa.text("SELECT id, record FROM deals WHERE record IS NOT NULL"))
        ended = [(deal, record) for deal, record in ended if deal not in made]
    engine.dispose()
    made |= {deal: [move for _, move in koloda.load(record).moves] for deal, record in ended}
    wanted = [place for table in tables for place in table.acknowledged]
    return sum(made.get(deal, [])[at : at + 1] != [move] for deal, at, move in wanted)


def _room_for_sockets():
    with suppress(ImportError, ValueError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def measure(servers, tables, seconds, masters=0, diffs=True):
    """Play at servers that are running, and kill them. Tables against master are not timed."""
    _room_for_sockets()
    hello = {"diffs": True} if diffs else {}
    people = [Table(seed, hello) for seed in range(tables)]
    everyone = people + [Table(-seed, hello, "master") for seed in range(1, masters + 1)]
    try:
        from uvloop import run
    except ImportError:
        run = asyncio.run
    costs = run(_play(servers, everyone, seconds))
    times = sorted(seconds for table in people for seconds in table.times)

    def percentile(share):
        return round(1000 * times[min(len(times) - 1, int(share * len(times)))], 1) if times else 0

    return {
        "moves": len(times),
        "lost": sum(table.unanswered for table in everyone) + _missing(servers[0].db, everyone),
        "p99_ms": percentile(0.99),
        "p50_ms": percentile(0.5),
        "max_ms": percentile(1),
    } | costs
