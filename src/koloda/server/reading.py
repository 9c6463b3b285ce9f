"""Read a table: all of it, or what has happened since a deal that the reader has."""

import json
from dataclasses import replace
from hashlib import sha256

import sqlalchemy as sa

from koloda.server.database import now_in
from koloda.server.schema import deals, moves, presence, tables
from koloda.table.journal import Elsewhere, Ending, Moves, Returned, Saved
from koloda.table.state import Deal, State

_TABLE = sa.select(tables.c.version, tables.c.state, tables.c.moved_at).where(
    tables.c.id == sa.bindparam("table")
)
# Another process may add moves between two statements, so the state says how many to read.
_MOVES = (
    sa.select(moves.c.moves, moves.c.returned)
    .where(moves.c.deal_id == sa.bindparam("deal"))
    .where(moves.c.number > sa.bindparam("after"), moves.c.number <= sa.bindparam("last"))
    .order_by(moves.c.number)
)
_ALL = 2**31 - 1


def load(db: sa.Connection, table: str, known: Deal | None, process: str | None) -> Saved | None:
    """`process` is the reader's name, where there are several."""
    row = db.execute(_TABLE, {"table": table}).first()
    if row is None:
        return None
    state = State.from_dict(json.loads(row.state))
    saved, deal = Saved(row.version, state, []), state.deal
    if deal and deal.dealt:
        had = known.moves if known and known.id == deal.id else 0
        made, returned = _moves(db, deal.id, had, deal.moves)
        saved = replace(saved, moves=made, returned=returned)
    if deal and known and known.in_play and known.number != deal.number:
        outcome = db.scalar(sa.select(deals.c.outcome).where(deals.c.id == known.id))
        if outcome:
            last_moves, _ = _moves(db, known.id, known.moves, _ALL)
            saved = replace(saved, ending=Ending(last_moves, json.loads(outcome)))
    return _with_those_elsewhere(db, saved, row.moved_at, process) if process else saved


def _moves(db: sa.Connection, deal: str, after: int, last: int) -> tuple[Moves, Returned]:
    made: Moves = []
    returned: Returned = {}
    rows = db.execute(_MOVES, {"deal": deal, "after": after, "last": last}) if last > after else ()
    for landed, handed_back in rows:
        made += [(seat, move) for seat, move in json.loads(landed)]
        for seat, cards in json.loads(handed_back or "{}").items():
            returned.setdefault(int(seat), []).extend(cards)
    return made, returned


def _with_those_elsewhere(db: sa.Connection, saved: Saved, moved_at: int | None, me: str) -> Saved:
    table, now = saved.state.id, sa.literal_column(now_in(db.dialect), sa.BigInteger).label("now")
    others = sa.select(presence, now).where(presence.c.table_id == table)
    rows = db.execute(others.where(presence.c.process_id != me)).all()
    if not rows:
        return saved
    # Every process draws the same lot, and the tables' bots are spread evenly.
    names = (me, *(row.process_id for row in rows))
    lots = {name: sha256(f"{name} {table}".encode()).digest() for name in names}
    present = frozenset(who for row in rows for who in row.holders.split())
    since = max(moved_at or 0, min(row.since for row in rows))
    elsewhere = Elsewhere(present, leads=min(lots.values()) < lots[me])
    return replace(saved, elsewhere=elsewhere, waited=max(0, rows[0].now - since) / 1000)
