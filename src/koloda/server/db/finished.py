"""Every deal that a server has finished, for its owner to export."""

import datetime
from collections.abc import Iterator

import sqlalchemy as sa
from msgspec.json import decode

from koloda.engine.game import Game
from koloda.records import load
from koloda.server.db.history import StoredSeat
from koloda.server.db.schema import deals, records

_AT_A_TIME = 200  # in one transaction, so that a running server's log can be checkpointed


def finished_games(engine: sa.Engine, game: str) -> Iterator[Game]:
    """In the order of their ids. Their notes get `deal`, and what an earlier release left out."""
    last = ""
    while True:
        # One query for both, since an expiring table's deals move from one to the other.
        parts = [
            sa.select(*table.c["id", "ended_at", "record", "seats"])
            .where(table.c.game == game, table.c.record.is_not(None), table.c.id > last)
            .order_by(table.c.id)
            .limit(_AT_A_TIME)
            .subquery()
            for table in (deals, records)
        ]
        query = sa.union_all(*map(sa.select, parts)).order_by("id").limit(_AT_A_TIME)
        with engine.connect() as db:
            rows = db.execute(query).all()
        if not rows:
            return
        for row in rows:
            played = load(row.record)
            ended = datetime.datetime.fromtimestamp(row.ended_at // 1000, datetime.UTC)
            played.notes = {"date": ended.date().isoformat(), **played.notes, "deal": row.id}
            if row.seats:
                seats = decode(row.seats, type=list[StoredSeat])
                played.notes.setdefault("bots", [seat.level or "" for seat in seats])
            yield played
        last = rows[-1].id
