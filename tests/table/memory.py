"""A table's ports, all in memory. The store keeps JSON, as a real one does."""

import asyncio
from types import SimpleNamespace

import msgspec
from table.bench import EVERYTHING

from koloda.score import Score
from koloda.table.core.commands import Ended, Saved
from koloda.table.errors import VersionConflict
from koloda.table.ports import Ports
from koloda.table.runtime.bots import SearchBudget, choose
from koloda.table.state import Deal, DealProgress, Lobby, State

_PARTS = {"lobby": Lobby, "score": Score, "deal": Deal | None, "progress": DealProgress}


class MemoryStore:
    def __init__(self):
        self.changes, self.deals, self._parts, self._receipts = {}, {}, {}, set()

    def write(self, change):
        state, deal = change.state, change.state.deal
        rows = self.changes.setdefault(state.id, [])
        if state.version != len(rows) + 1 or (state.id, change.receipt) in self._receipts:
            raise VersionConflict
        self._parts[state.id] = {name: msgspec.json.encode(getattr(state, name)) for name in _PARTS}
        if change.receipt:
            self._receipts.add((state.id, change.receipt))
        row = {"moves": [*change.moves], "returned": change.returned, "receipt": change.receipt}
        rows.append(SimpleNamespace(deal_id=deal and deal.id, **row))
        if deal and deal.dealt and (change.record or deal.id not in self.deals):
            row = {"id": deal.id, "table_id": state.id, "number": deal.number}
            self.deals[deal.id] = SimpleNamespace(**row, record=change.record, outcome=deal.outcome)

    def read(self, table, known=None):
        if not (rows := self.changes.get(table)):
            return None
        parts = {
            n: msgspec.json.decode(text, type=_PARTS[n]) for n, text in self._parts[table].items()
        }
        state, old = State(id=table, version=len(rows), **parts), known and known.deal

        def since(deal):
            after = known.version if old and old.id == deal.id else deal.began
            return [row for row in rows[after:] if row.deal_id == deal.id]

        later, returned, ending = since(state.deal) if state.deal else [], {}, None
        for row in later:
            for seat, cards in row.returned.items():
                returned.setdefault(seat, []).extend(cards)
        if old and old.in_play and old.number != state.deal.number:
            last = [move for row in since(old) for move in row.moves]
            ending = Ended(last, self.deals[old.id].outcome)
        return Saved(state, [move for row in later for move in row.moves], returned, ending)

    async def save(self, change):
        self.write(change)

    async def load(self, table, known=None):
        return self.read(table, known)

    async def has_receipt(self, table, receipt):
        return (table, receipt) in self._receipts


class Compiler:
    def __init__(self):
        self.compiled, self.done = EVERYTHING, asyncio.Event()

    async def prepare(self, game, level="casual"):
        if not self.compiled:
            await self.done.wait()
            self.compiled = EVERYTHING


class Bots:
    async def choose(self, state, ask):
        return choose(state, ask, SearchBudget())


async def _in_place(work):
    return work()


def ports(store, bots=None):
    return Ports(store, Compiler(), bots or Bots(), _in_place)
