"""A table with no clock and no store: each step is taken when a test says so."""

import json

import koloda
from koloda.table import autoplay, commands, dealing, messages
from koloda.table.draft import Draft, Room
from koloda.table.guest import Guest
from koloda.table.refusals import Refusal
from koloda.table.showing import show
from koloda.table.state import State

PEOPLE = ("anna", "boris", "clara", "dima", "eva", "fedya")


class Bench:
    """Anna hosts in seat 0, and the others sit after her in order."""

    def __init__(self, game, people=2, **asked):
        fields = messages.read_new_table({"game": game, "players": people, "name": "Anna"} | asked)
        self.state, self.game = commands.open_table("anna", fields), None
        self.present, self.host_gone = set(PEOPLE[:people]), False
        self.returned = {}
        for who in PEOPLE[1:people]:
            self.send(who, "sit", name=who.title())

    @classmethod
    def at(cls, game, hands, people=None, strict=False, clock=0, **position):
        """A deal from a position. Seats beyond `people` are bots'."""
        bench = cls(game, people or len(hands), players=len(hands), strict=strict, clock=clock)
        bench.deal()
        if koloda.rules(game).has_fool:
            position = {"leader": 0} | ({} if "pack" in position else {"trump": "S"}) | position
        bench.game = koloda.setup(game, hands, seed=1, **position)
        bench.state.deal.options = bench.game.options | {"cards": 36}
        return bench

    @property
    def room(self):
        return Room(frozenset(self.present), self.host_gone)

    def _change(self, do):
        draft = Draft(self.state.copy(), self.game and self.game.copy(), self.room)
        do(draft)
        if draft.cards and draft.cards.turn is None and draft.deal.outcome is None:
            dealing.finish(draft)
        self.state = State.from_dict(json.loads(json.dumps(draft.state.to_dict())))
        self.game, self.returned, self.record = draft.cards, draft.returned, draft.record
        return [move for _, move in draft.made]

    def send(self, who, kind, **fields):
        """The moves that were made as a result."""
        if kind in commands.IN_A_DEAL:
            deal = self.state.deal
            own = {"deal": deal.number, "seat": next(iter(deal.seats_of(who)), None)}
            fields = own | {"round": self.game.round} | fields
        message = messages.read({"type": kind, "id": "1", **fields})
        return self._change(lambda draft: commands.obey(draft, who, message))

    def play(self, who, *moves, **fields):
        return self.send(who, "move", moves=list(moves), **fields)

    def refusal(self, who, kind, **fields):
        try:
            self.send(who, kind, **fields)
        except Refusal as refusal:
            return tuple(refusal.to_dict("en").values())
        raise AssertionError("it was not refused")

    @property
    def step(self):
        return autoplay.next_step(self.state, self.game, self.room)

    def wait(self):
        """Let the table do the next thing that it does by itself; give the moves made."""
        return self._change(self.step.take)

    def deal(self):
        host = self.state.host
        self.send(host, "deal")
        self.state.deal.secret = f"{self.state.deal.number:064x}"
        self.wait()

    def seen_by(self, who, lang="en"):
        guest = Guest(who, print, print, lang)
        return show(self.state, self.game, self.room, guest, None)

    def seats(self, *fields):
        seats = self.seen_by("anna")["table"]["seats"]
        rows = [tuple(seat[field] for field in fields) for seat in seats]
        return [row[0] for row in rows] if len(fields) == 1 else rows
