"""A client that does as the protocol says: come back anywhere, and resend what had no answer."""

import asyncio
import json
import random
from contextlib import suppress
from dataclasses import dataclass, field

from secrecy import cards_in
from websockets.exceptions import WebSocketException

BROKEN = (OSError, TimeoutError, WebSocketException)


@dataclass
class Sent:
    message: dict
    seat: int | None = None
    copies: int = 0
    answers: list = field(default_factory=list)  # "ack", or an error's code

    @property
    def acknowledged(self):
        return "ack" in self.answers

    @property
    def refused(self):
        """Every copy was, so it must have left no trace."""
        return not self.acknowledged and len(self.answers) == self.copies


def merged(state, heard):
    """The state that a `state` or a `diff` stands for."""
    if heard["type"] == "state":
        return heard
    view = state["deal"]["view"] | heard["view"] | {"known": heard["known"]}
    return state | {
        "version": heard["version"],
        "notices": [],
        "deal": state["deal"] | heard["deal"] | {"view": view},
    }


class Player:
    def __init__(self, table, token, seed, doors, dawdles=False):
        self.table, self.token, self.chance = table, token, random.Random(seed)
        self.state, self.socket, self.door = None, None, None
        self.sent, self.unanswered = {}, set()
        self.views, self.events, self.versions = {}, {}, []  # all that it was ever shown
        self.named = {}  # the cards in its messages, by deal, seat and move
        self._diffs = self.chance.random() < 0.5
        self.last_deal = False  # once this one is over, the host deals no more
        self._doors, self._dawdles, self._contributed = doors, dawdles, set()

    async def stay(self):
        while True:
            door = self.chance.choice(self._doors)
            with suppress(*BROKEN):
                async with door.dial(self.table.id) as socket:
                    await self._hello(socket)
                    while True:
                        await self._hear(json.loads(await socket.recv()), socket, door)
            self.socket = None
            await asyncio.sleep(0.1)

    async def play(self):
        while True:
            await asyncio.sleep(self.chance.uniform(0.05, 0.4))
            if self.socket and not self.unanswered and (message := self._decide()):
                if self._dawdles and self.chance.random() < 0.1:
                    await asyncio.sleep(1.3)  # past the clock, and so into a race with it
                await self.send(self.note(message))

    def note(self, message):
        deal = self.state["deal"]
        sent = Sent({"id": f"f{len(self.sent)}", **message}, deal and deal["seat"])
        self.sent[sent.message["id"]] = sent
        return sent

    async def send(self, sent):
        self.unanswered.add(sent.message["id"])
        if self.socket:
            sent.copies += 1
            with suppress(*BROKEN):
                await self.socket.send(json.dumps(sent.message))

    async def from_another_tab(self, choose):
        """`choose` is called once the tab is open, and gives what to send from it."""
        door = self.chance.choice([d for d in self._doors if d is not self.door] or self._doors)
        async with door.dial(self.table.id) as socket:
            await self._hello(socket)
            await socket.recv()
            for sent in await choose():
                sent.copies += 1
                await socket.send(json.dumps(sent.message))
                while (heard := json.loads(await socket.recv())).get("id") != sent.message["id"]:
                    pass
                sent.answers.append(heard.get("code", "ack"))

    def a_move(self):
        """One that it may make or leave waiting now, if there is any."""
        deal = self.state["deal"]
        if not (deal and deal["view"]) or deal["outcome"] or deal["seat"] is None:
            return None
        view = deal["view"]
        moves = view["legal_moves"] + view["early_moves"]
        moves = [move for move in moves if move != "take"] or moves
        at = {"type": "move", "deal": deal["number"], "round": view["round"]}
        return at | {"moves": [self.chance.choice(moves)]} if moves else None

    def _decide(self):
        you, table, deal = self.state["you"], self.state["table"], self.state["deal"]
        if not you["seats"]:
            return {"type": "sit"}
        if deal and deal["wants_entropy"] and deal["commitment"] not in self._contributed:
            self._contributed.add(deal["commitment"])
            value = self.chance.randbytes(32).hex()
            return {"type": "entropy", "commitment": deal["commitment"], "value": value}
        if "deal" in you["can"]:
            people = sum(seat["kind"] == "person" for seat in table["seats"])
            ready = you["host"] and people == len(self.table.players)
            return {"type": "deal"} if ready and not (self.last_deal and deal) else None
        if deal["seat"] is not None and deal["seats"][deal["seat"]]["stand_in"]:
            return {"type": "stand_in", "deal": deal["number"], "on": False}
        if you["host"] and not self.last_deal and self.chance.random() < 0.05:
            return {"type": "swap_seats", "seat": 0, "other": 1}  # it would show if counted twice
        return self.a_move() if deal["asked"] or self.chance.random() < 0.15 else None

    async def _hello(self, socket):
        hello = {"type": "hello", "protocol": 1, "token": self.token}
        await socket.send(json.dumps(hello | {"diffs": self._diffs}))

    async def _hear(self, heard, socket, door):
        if heard["type"] in ("state", "diff"):
            self._remember(merged(self.state, heard))
            if self.socket is not socket:
                self.socket, self.door = socket, door
                for message_id in sorted(self.unanswered):
                    await self.send(self.sent[message_id])
        elif heard.get("id") in self.sent:
            sent = self.sent[heard["id"]]
            sent.answers.append(heard.get("code", "ack"))
            if heard.get("code") == "unavailable" and not (sent.refused or sent.acknowledged):
                await asyncio.sleep(0.2)  # an earlier copy may have counted, so ask again
                await self.send(sent)
            else:
                self.unanswered.discard(heard["id"])

    def _remember(self, state):
        self.state, deal = state, state["deal"]
        self.versions.append((state["version"], state["table"]["status"]))
        if deal and (view := deal["view"]):
            self.views.setdefault((deal["id"], view["move"]), set()).add(json.dumps(view))
            if not deal["outcome"]:
                key = deal["id"], view["seat"], view["move"]
                self.named.setdefault(key, set()).update(cards_in(state))
            if deal["continues"] and deal["events"]:
                events = [
                    {k: v for k, v in e.items() if k not in ("text", "by_bot")}
                    for e in deal["events"]
                ]
                key = deal["id"], view["seat"], events[0]["move"], view["move"]
                self.events.setdefault(key, set()).add(json.dumps(events))
