"""The worker's Python with no browser: a tab is an `App`, and its storage is a dict."""

import asyncio
import json
from itertools import count

from koloda.offline.app import App

_ids = count()


class Storage:
    def __init__(self, rows=()):
        self.rows, self.full, self.tabs = dict(rows), False, []

    async def read(self, ranges):
        await asyncio.sleep(0)
        rows = sorted(self.rows.items())
        return json.dumps([[r for r in rows if a <= r[0] <= b] for a, b in json.loads(ranges)])

    async def write(self, expected, puts, deleted):
        await asyncio.sleep(0)
        if self.full:
            raise OSError("QuotaExceededError")
        if any(self.rows.get(key) != value for key, value in json.loads(expected).items()):
            return False
        self.rows |= json.loads(puts)
        return True


class Tab:
    def __init__(self, storage, hears_others=True):
        def changed(table):
            for tab in storage.tabs:
                if tab is not self:
                    tab.app.changed_elsewhere(table)

        self.app, self.heard, self.lines = (
            App(storage, lambda *_: asyncio.sleep(0), changed),
            [],
            [],
        )
        storage.tabs += [self] * hears_others

    async def ask(self, method, url, body=b""):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.status, kind, answer = await self.app.request(method, url, body, self.lines.append)
        return json.loads(answer) if "json" in kind else answer.decode()

    async def start(self, game="podkidnoy", **asked):
        asked = {"game": game, "start": True, "pace": "instant"} | asked
        return await self.join((await self.ask("POST", "api/tables", asked))["id"])

    async def join(self, table):
        self.table, self.heard = table, []
        self.socket = self.app.connect(
            table, lambda text: self.heard.append(json.loads(text)), self.heard.append
        )
        self.socket.receive('{"type": "hello", "protocol": 1}')
        await self.until(lambda: self.deal and (self.deal["view"] or self.deal["wants_entropy"]))
        if self.deal["wants_entropy"]:
            await self.send("entropy", commitment=self.deal["commitment"], value="0" * 64)
        await self.settled()
        return table

    @property
    def deal(self):
        return next((m["deal"] for m in reversed(self.heard) if m["type"] == "state"), None)

    async def until(self, holds):
        while not holds():
            await asyncio.sleep(0.001)

    async def settled(self):
        await self.until(lambda: self.deal["asked"] or self.deal["outcome"])

    async def send(self, kind, **fields):
        message = {"type": kind, "id": str(next(_ids)), "deal": self.deal["number"]} | fields
        self.socket.receive(json.dumps(message))
        heard = len(self.heard)
        await self.until(lambda: any(m.get("id") == message["id"] for m in self.heard[heard:]))
        return next(m for m in self.heard[heard:] if m.get("id") == message["id"])

    async def move(self, choice=0, **fields):
        view = self.deal["view"]
        moves = [view["legal_moves"][choice]]
        answer = await self.send("move", round=view["round"], moves=moves, **fields)
        await self.settled()
        return answer["type"]

    async def play(self, moves=10**4):
        while moves and not self.deal["outcome"]:
            assert await self.move() == "ack"
            moves -= 1
