"""Read a table: all of it, or what has happened since a state that the reader has."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa
from msgspec.json import decode

from koloda.score import Score
from koloda.server.db.schema import changes, deals, members, records, tables
from koloda.table.core.commands import Ended, Saved
from koloda.table.state import Deal, DealProgress, Lobby, Moves, Outcome, Returned, State

_MOST_TABLES = 50

_later = changes.alias()
_LAST_VERSION = sa.select(sa.func.max(_later.c.version)).where(_later.c.table_id == tables.c.id)
LATEST = (changes.c.table_id == tables.c.id) & (
    changes.c.version == _LAST_VERSION.correlate(tables).scalar_subquery()
)
# One statement, so that its parts are of one moment.
_STATES = sa.select(tables, *changes.c["version", "progress", "made_at"]).join_from(
    tables, changes, LATEST
)
_STATE = _STATES.where(tables.c.id == sa.bindparam("table"))
# Another process may add moves between two statements, so the state says how far to read.
_MOVES = (
    sa.select(changes.c.moves, changes.c.returned)
    .where(changes.c.table_id == sa.bindparam("table"), changes.c.deal_id == sa.bindparam("deal"))
    .where(changes.c.version > sa.bindparam("after"), changes.c.version <= sa.bindparam("last"))
    .order_by(changes.c.version)
)


def load(db: sa.Connection, table: str, known: State | None) -> Saved | None:
    row = db.execute(_STATE, {"table": table}).first()
    if row is None:
        return None
    state = _state(row)
    deal, old, ending = state.deal, known and known.deal, None
    if deal is None:
        return Saved(state, [])
    if known and old and old.in_play and old.number != deal.number:
        outcome = db.scalar(sa.select(deals.c.outcome).where(deals.c.id == old.id))
        last_moves, _ = _moves(db, state, old, known.version)
        ending = outcome and Ended(last_moves, decode(outcome, type=Outcome))
    after = known.version if known and old and old.id == deal.id else deal.began
    return Saved(state, *_moves(db, state, deal, after), ending)


def tables_of(
    db: sa.Connection, keys: Collection[str], most: int | None = _MOST_TABLES
) -> list[tuple[State, int]]:
    """The latest first, each with the second at which it last changed."""
    own = _STATES.where(
        tables.c.id.in_(sa.select(members.c.table_id).where(members.c.holder.in_(keys)))
    )
    rows = db.execute(own.order_by(changes.c.made_at.desc()).limit(most))
    return [(_state(row), row.made_at // 1000) for row in rows]


def records_of(db: sa.Connection, wanted: Collection[str]) -> dict[str, str]:
    places = [sa.select(t.c.id, t.c.record).where(t.c.id.in_(wanted)) for t in (deals, records)]
    return {row.id: row.record for row in db.execute(sa.union_all(*places))}


def _state(row: sa.Row[Any]) -> State:
    return State(
        id=row.id,
        version=row.version,
        lobby=decode(row.lobby, type=Lobby),
        score=decode(row.score, type=Score),
        deal=row.deal and decode(row.deal, type=Deal),
        progress=decode(row.progress, type=DealProgress),
    )


def _moves(db: sa.Connection, state: State, deal: Deal, after: int) -> tuple[Moves, Returned]:
    made: Moves = []
    returned: Returned = {}
    span = {"table": state.id, "deal": deal.id, "after": after, "last": state.version}
    rows: Sequence[Any] = db.execute(_MOVES, span).all() if state.version > after else ()
    for landed, handed_back in rows:
        made += decode(landed, type=Moves)
        for seat, cards in decode(handed_back or "{}", type=Returned).items():
            returned.setdefault(seat, []).extend(cards)
    return made, returned
