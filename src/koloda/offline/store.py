"""Tables in the browser's own storage, which several tabs may share.

    version/TABLE        its latest version, which a write must find unchanged
    table/TABLE          a `Head`
    change/TABLE/N       a `Change` for each version, only appended
    receipt/TABLE/ID     a message that has been counted
    ended/TABLE/N        an `EndedDeal`
    result/TABLE/N       a `Result`, for a deal that was scored
    record/DEAL          a `Record`

Values are JSON, and are kept for good. So never rename a field, and give a new one a default.
"""

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.json import decode, encode
from msgspec.structs import replace

from koloda.club.results import result_of
from koloda.score import Score
from koloda.table.core.commands import Ended, Receipt, Saved, Store
from koloda.table.errors import StoreError, VersionConflict
from koloda.table.state import Deal, DealProgress, Lobby, Moves, Returned, Seat, State
from koloda.table.views.history import LATEST, PAGE, EndedDeal

Range = tuple[str, str]  # of keys, with both its ends
Rows = list[tuple[str, str]]


class Database(Protocol):
    """Sorted text keys with text values. Each call is one transaction, and speaks JSON."""

    def read(self, ranges: str) -> Awaitable[str]:
        """`[[first, last], ...]` gives the `[key, value]` rows of each range."""

    def write(self, expected: str, puts: str, deleted: str) -> Awaitable[bool]:
        """Unless a key of `expected` has another value; null is none. `deleted` is ranges."""


class Head(Struct, frozen=True):
    version: int
    lobby: Lobby
    score: Score
    deal: Deal | None
    progress: DealProgress
    updated: int  # seconds since 1970

    def state(self, table: str) -> State:
        parts = {name: getattr(self, name) for name in ("lobby", "score", "deal", "progress")}
        return State(id=table, version=self.version, **parts)


class Change(Struct, frozen=True, omit_defaults=True):
    deal: str | None = None
    moves: Moves = []
    returned: Returned = {}
    message: str | None = None  # its id


class Record(Struct, frozen=True):
    game: str
    text: str


def as_text(value: object) -> str:
    return encode(value).decode()


def numbered(kind: str, table: str, number: int) -> str:
    return f"{kind}/{table}/{number:09}"


def under(prefix: str) -> Range:
    return prefix, f"{prefix}\uffff"


def moves_of(deal: Deal, changes: Sequence[Change]) -> tuple[Moves, Returned]:
    own = [change for change in changes if change.deal == deal.id]
    returned: Returned = {}
    for change in own:
        for seat, cards in change.returned.items():
            returned.setdefault(seat, []).extend(cards)
    return [move for change in own for move in change.moves], returned


class BrowserStore:
    def __init__(self, database: Database, changed: Callable[[str], object]) -> None:
        self._database, self.changed = database, changed

    async def save(self, change: Store) -> None:
        state, deal, now = change.state, change.state.deal, int(time.time())
        table, message = state.id, change.receipt and change.receipt[1]
        head = Head(state.version, state.lobby, state.score, deal, state.progress, now)
        row = Change(deal.id if deal else None, change.moves, change.returned, message)
        expected = {f"version/{table}": str(change.before.version) if change.before else None}
        puts = {f"version/{table}": state.version, f"table/{table}": head}
        puts[numbered("change", table, state.version)] = row
        if message:
            expected[f"receipt/{table}/{message}"] = None
            puts[f"receipt/{table}/{message}"] = state.version
        if deal and deal.outcome and change.record:
            seats = [
                Seat(
                    player=s.player,
                    owner=s.owner,
                    name=s.name,
                    number=s.number,
                    namesake=s.namesake,
                )
                for s in deal.seats
            ]
            ended = EndedDeal(deal.id, deal.number, deal.game, seats, deal.outcome, now)
            puts[numbered("ended", table, deal.number)] = ended
            puts[f"record/{deal.id}"] = Record(deal.game, change.record)
            if deal.scored:
                result = result_of(table, deal, time.time_ns() // 10**6)
                puts[numbered("result", table, deal.number)] = result
        earlier = change.before and change.before.deal
        if deal and deal.cut_by and earlier and not earlier.cut_by:
            key = numbered("ended", table, deal.number)
            if text := await self._value(key):
                ended = decode(text, type=EndedDeal)
                puts[key] = replace(ended, cut_by=deal.players.index(deal.cut_by))
        await self.write(expected, puts)
        self.changed(table)

    async def load(self, table: str, known: State | None = None) -> Saved | None:
        if (text := await self._value(f"table/{table}")) is None:
            return None
        state = decode(text, type=Head).state(table)
        deal, old, ending = state.deal, known and known.deal, None
        if deal is None:
            return Saved(state, [])
        overtaken = old and old.in_play and old.number != deal.number
        after = known.version if known and old and (overtaken or old.id == deal.id) else deal.began
        # Another tab may add changes meanwhile, so the head says how far to read.
        span = numbered("change", table, after + 1), numbered("change", table, state.version)
        (rows,) = await self.read(span) if after < state.version else [[]]
        changes = [decode(value, type=Change) for _, value in rows]
        if old and overtaken and (text := await self._value(numbered("ended", table, old.number))):
            ended = decode(text, type=EndedDeal)
            ending = Ended(moves_of(old, changes)[0], ended.outcome) if ended.id == old.id else None
        return Saved(state, *moves_of(deal, changes), ending)

    async def has_receipt(self, table: str, receipt: Receipt) -> bool:
        return await self._value(f"receipt/{table}/{receipt[1]}") is not None

    async def tables_of(self, who: str) -> list[tuple[State, int]]:
        """The latest first, each with the second at which it last changed."""
        (rows,) = await self.read(under("table/"))
        heads = [(key.partition("/")[2], decode(value, type=Head)) for key, value in rows]
        own = [
            (head.state(table), head.updated) for table, head in heads if who in head.lobby.members
        ]
        return sorted(own, key=lambda found: -found[1])[:PAGE]

    async def ended_deals(self, table: str, before: int = LATEST) -> list[EndedDeal]:
        span = numbered("ended", table, 0), numbered("ended", table, max(0, before - 1))
        (rows,) = await self.read(span)
        return [decode(value, type=EndedDeal) for _, value in rows[::-1][:PAGE]]

    async def record(self, deal: str) -> Record | None:
        text = await self._value(f"record/{deal}")
        return decode(text, type=Record) if text else None

    async def read(self, *ranges: Range) -> list[Rows]:
        try:
            text = await self._database.read(as_text(ranges))
        except Exception as error:
            raise StoreError(str(error)) from error
        return decode(text, type=list[Rows])

    async def write(self, expected: dict[str, str | None], puts: dict[str, object]) -> None:
        values = {key: as_text(value) for key, value in puts.items()}
        try:
            stored = await self._database.write(as_text(expected), as_text(values), "[]")
        except Exception as error:
            raise StoreError(str(error)) from error
        if not stored:
            raise VersionConflict

    async def _value(self, key: str) -> str | None:
        (rows,) = await self.read((key, key))
        return rows[0][1] if rows else None
