"""Tournaments' tables in the database, and the part that a deal writes as it ends."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, SmallInteger, String, Table, Text

from koloda.club.tournaments.rounds import ending_at
from koloda.server.db.schema import metadata
from koloda.table.state import State

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("organiser", String(64), index=True),
    Column("terms", Text, nullable=False),  # `Terms`, as JSON
    Column("finished", SmallInteger, nullable=False),
    Column("version", Integer, nullable=False),  # a deal changes neither of these two
    Column("changed_at", BigInteger, nullable=False, index=True),
)


def _of_a_tournament() -> Column[str]:
    owner = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", String(16), owner, primary_key=True)


entrants = Table(
    "entrants",
    metadata,
    _of_a_tournament(),
    Column("number", SmallInteger, primary_key=True),
    Column("player", String(64), index=True),
    Column("name", Text, nullable=False),
    Column("portrait", SmallInteger),
    Column("status", String(8), nullable=False),
)

pairings = Table(
    "pairings",
    metadata,
    _of_a_tournament(),
    Column("round", SmallInteger, primary_key=True),
    Column("board", SmallInteger, primary_key=True),
    Column("replays", SmallInteger, primary_key=True),  # only a board's last row counts
    Column("first", SmallInteger, nullable=False),
    Column("second", SmallInteger),
    Column("table_id", String(16), index=True),  # which may have expired
    Column("ruling", String(8)),  # only the organiser writes this
    Column("played", String(8)),  # and only the deal these two
    Column("manner", String(8)),
)

_PLAYED = sa.update(pairings).where(pairings.c.table_id == sa.bindparam("table"))


def note_endings(db: sa.Connection, ended: Sequence[State]) -> None:
    """It locks no tournament, so no move waits for an organiser."""
    ours = [table for table in ended if table.lobby.origin == "round"]
    for table in sorted(ours, key=lambda table: table.id):  # against deadlock
        played, manner = ending_at(table)
        db.execute(_PLAYED, {"table": table.id, "played": played, "manner": manner})
