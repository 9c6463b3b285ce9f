"""Delete tables that have long been idle. The records of their finished deals are kept apart."""

from collections.abc import Collection

import sqlalchemy as sa

from koloda.server.db.clock import now_here
from koloda.server.db.club.pairings import pairings, tournaments
from koloda.server.db.reading import LATEST
from koloda.server.db.schema import (
    EXPIRY_BEGAN,
    changes,
    deals,
    family_links,
    marks,
    presence,
    records,
    tables,
)

_AT_A_TIME = 20  # tables in one transaction, which moves wait behind
_DAY = 24 * 60 * 60 * 1000


def expire_tables(days: int, in_use: Collection[str], db: sa.Connection) -> int:
    """Delete a few, and say how many. Time before the database learnt of expiry does not count."""
    cutoff = _ago(days)
    if db.execute(sa.select(marks.c.at).where(marks.c.name == EXPIRY_BEGAN)).scalar_one() > cutoff:
        return 0
    occupied = sa.exists().where(presence.c.table_id == tables.c.id)
    idle = (tables.c.rewritten_at < cutoff) & (changes.c.made_at < cutoff) & ~occupied
    idle &= ~sa.exists().where(family_links.c.table_id == tables.c.id)
    oldest = (
        sa.select(tables.c.id)
        .join_from(tables, changes, LATEST)
        .where(idle)
        .order_by(tables.c.rewritten_at)
    )
    oldest = oldest.limit(_AT_A_TIME).with_for_update(of=tables, skip_locked=True)
    if doomed := [table for table in db.scalars(oldest) if table not in in_use]:
        kept = [deals.c[column.name] for column in records.columns]
        finished = sa.select(*kept).where(deals.c.table_id.in_(doomed), deals.c.record.is_not(None))
        db.execute(sa.insert(records).from_select(list(records.columns), finished))
        db.execute(sa.delete(tables).where(tables.c.id.in_(doomed)))
    return len(doomed)


def expire_records(days: int, db: sa.Connection) -> int:
    """Delete a few whose tables have gone already, and say how many."""
    old = sa.select(records.c.id).where(records.c.ended_at < _ago(days)).limit(50 * _AT_A_TIME)
    return db.execute(sa.delete(records).where(records.c.id.in_(old))).rowcount


def expire_tournaments(days: int, db: sa.Connection) -> int:
    """Delete a few that have been left as long as an idle table may be, and say how many."""
    idle = tournaments.c.changed_at < _ago(days)
    old = sa.select(tournaments.c.id).where(idle).limit(_AT_A_TIME)
    return db.execute(sa.delete(tournaments).where(tournaments.c.id.in_(old), idle)).rowcount


def abandoned(seconds: int, db: sa.Connection) -> list[tuple[str, str]]:
    """Contests in which nothing has happened for so long: each one's table, and its id.

    Nobody has walked out of a game that a tournament's organiser has decided.
    """
    ruled = sa.exists().where(pairings.c.table_id == tables.c.id, pairings.c.ruling.is_not(None))
    query = (
        sa.select(tables.c.id, deals.c.id)
        .join_from(deals, tables)
        .join(changes, LATEST)
        .where(deals.c.to_settle.is_not(None), changes.c.made_at < _ago(0) - seconds * 1000)
        .where(~ruled)
    )
    return [(table, deal) for table, deal in db.execute(query.limit(50 * _AT_A_TIME))]


def _ago(days: int) -> int:
    return now_here() - days * _DAY
