"""A table's core with no runtime: each step is taken when a test says so."""

import json

import msgspec
from msgspec.structs import replace

import koloda
from koloda.table import ids
from koloda.table.core import apply
from koloda.table.core.coaching import table_for
from koloda.table.core.commands import (
    AskBot,
    BotsMoved,
    Compiled,
    Fresh,
    Present,
    Request,
    Store,
    Tick,
)
from koloda.table.core.requests import new_table
from koloda.table.errors import Refusal
from koloda.table.protocol import codec, requests
from koloda.table.runtime.bots import SearchBudget, choose
from koloda.table.views.reader import Reader

PEOPLE = ("anna", "boris", "clara", "dima", "eva", "fedya")
SECRET = "5e" * 32
EVERYTHING = frozenset((game, level) for game in koloda.GAMES for level in koloda.LEVELS)


def opened(start=None, /, **asked):
    """The stored state of a table that Anna has just made."""
    if start:
        asked = table_for(codec.read(asked | {"from": {}}, requests.NewPractice), start)
    else:
        asked = codec.read(asked, requests.NewTable)
    return new_table(ids.new_id(), "anna", asked, Fresh(ids.new_id(), SECRET), start)


def as_json(answer):
    return json.loads(codec.encode(answer))


class Bench:
    """Anna hosts in seat 0, and the others sit after her in order."""

    def __init__(self, game, people=2, **asked):
        self.now, self.returned, self.secret = 0.0, {}, SECRET
        self.open(opened(**{"game": game, "players": people, "name": "Anna"} | asked), people)
        for who in PEOPLE[1:people]:
            self.send(who, "sit", name=who.title())

    def open(self, state, people):
        self.state = state
        self.apply(Compiled(EVERYTHING))
        self.apply(Present(frozenset(PEOPLE[:people])))

    @classmethod
    def at(cls, game, hands, people=None, strict=False, clock=0, **position):
        """A deal from a position. Seats beyond `people` are bots'."""
        bench = cls(game, people or len(hands), players=len(hands), strict=strict, clock=clock)
        bench.deal()
        if koloda.rules(game).has_fool:
            position = {"leader": 0} | ({} if "pack" in position else {"trump": "S"}) | position
        cards = koloda.setup(game, hands, seed=1, **position)
        progress = replace(bench.state.progress, turn=cards.turn)
        bench.state = replace(bench.state, game=cards, progress=progress)
        bench.set_deal(options=bench.game.options | {"cards": 36})
        return bench

    def set_deal(self, **changes):
        self.state = replace(self.state, deal=replace(self.state.deal, **changes))
        self.apply(Present(self.state.presence.people))

    @property
    def game(self):
        return self.state.game

    @property
    def step(self):
        return self.state.step

    def apply(self, command):
        """The moves that were made as a result."""
        self.state, self.effects = apply(self.state, command, self.now)
        match self.effects:
            case [AskBot() as ask]:
                moves = choose(self.state, ask, SearchBudget())
                return self.apply(BotsMoved(ask, self.state.version, moves))
            case [Store() as change, *_]:
                for part in (self.state.lobby, self.state.score, self.state.progress):
                    assert msgspec.json.decode(msgspec.json.encode(part), type=type(part)) == part
                self.returned, self.record = change.returned, change.record
                return [move for _, move in change.moves]
        return []

    def disconnect(self, *people):
        self.apply(Present(self.state.presence.people - {*people}))

    def send(self, who, kind, **fields):
        deal = self.state.deal
        if issubclass(codec.REQUESTS[kind], requests.InDeal):
            fields = {"deal": deal.number, "round": self.game.round} | fields
        message = codec.read_request({"type": kind, "id": "1", **fields})
        seat = next(iter(deal.seats_of(who)), None) if deal else None
        return self.apply(Request(who, message, seat, Fresh(ids.new_id(), self.secret)))

    def play(self, who, *moves, **fields):
        return self.send(who, "move", moves=list(moves), **fields)

    def refusal(self, who, kind, **fields):
        try:
            self.send(who, kind, **fields)
        except Refusal as refusal:
            return refusal.code, refusal.say("en")
        raise AssertionError("it was not refused")

    def wait(self, seconds=None):
        """Until the next thing that the table does by itself; give the moves made."""
        self.now = max(self.now, self.state.deadline) if seconds is None else self.now + seconds
        return self.apply(Tick())

    def deal(self):
        self.secret = f"{self.state.deal.number + 1 if self.state.deal else 1:064x}"
        self.send(self.state.lobby.host, "deal")
        self.wait()

    def show(self, reader):
        return as_json(reader.show(self.state, self.now))

    def seen_by(self, who, lang="en"):
        return self.show(Reader(who, lang))

    def seats(self, *fields):
        seats = self.seen_by("anna")["table"]["seats"]
        rows = [tuple(seat[field] for field in fields) for seat in seats]
        return [row[0] for row in rows] if len(fields) == 1 else rows
