"""The queue for quick games. Whatever changes it holds one lock, across all processes."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec import Struct
from msgspec.json import decode

from koloda.club import matching
from koloda.club.matching import ALIVE, MOST_SEEKS, Asked, Pool, Seeker
from koloda.club.players import Identity
from koloda.club.ratings import Rating
from koloda.server.db import bulk
from koloda.server.db.clock import now_in
from koloda.server.db.club import crowds
from koloda.server.db.club.schema import standings
from koloda.server.db.schema import metadata, tables
from koloda.table import ids
from koloda.table.errors import Refusal
from koloda.table.state import Deal, Seat

seeks = sa.Table(
    "seeks",
    metadata,
    sa.Column("id", sa.String(16), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False),
    sa.Column("pool", sa.String(64), nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("portrait", sa.SmallInteger),
    sa.Column("avoid", sa.Text, nullable=False),  # public ids, with spaces between
    sa.Column("made_at", sa.BigInteger, nullable=False),
    sa.Column("seen_at", sa.BigInteger, nullable=False, index=True),
    sa.Column("table_id", sa.String(16)),
    sa.Column("matched_at", sa.BigInteger),
    sa.Column("told", sa.SmallInteger, nullable=False),  # 1 once its player has heard of the table
)
sa.Index("ix_seeks_player", seeks.c.player, unique=True)

_LOCK = int.from_bytes(b"seeks")
_ALIVE = int(1000 * ALIVE)
_KEPT = 24 * 60 * 60 * 1000  # longer than any deal, so that a second device is led to it


class Row(NamedTuple):
    id: str
    player: str
    pool: str
    rating: int
    name: str
    portrait: int | None
    avoid: str
    made_at: int
    seen_at: int
    table_id: str | None = None
    matched_at: int | None = None
    told: int = 0


class Found(NamedTuple):
    row: Row
    now: int


class Post(NamedTuple):
    holder: str
    asked: Asked
    pool: Pool
    id: str


class Naming(NamedTuple):
    """A question about a seek, or its cancelling."""

    holder: str
    id: str


class _Rated(Struct):
    """Of a `Tally`, the rest of which is long."""

    rating: Rating = Rating()


Answer = Found | Refusal


def lock(db: sa.Connection) -> int:
    """Until the commit. It gives the time. On SQLite there is only ever one writer."""
    if db.dialect.name != "sqlite":
        db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
    return _now(db)


def _now(db: sa.Connection) -> int:
    now: int = db.exec_driver_sql(f"SELECT {now_in(db.dialect)}").scalar_one()
    return now


def _rows(db: sa.Connection, *where: Any) -> list[Row]:
    return bulk.rows_of(db, sa.select(seeks).where(*where), Row)


def _waiting(now: int) -> sa.ColumnElement[bool]:
    return seeks.c.table_id.is_(None) & (seeks.c.seen_at > now - _ALIVE)


def look(db: sa.Connection, asked: Sequence[Naming]) -> list[Answer]:
    """Another player's seek looks like none."""
    now, keys = _now(db), crowds.keys_of(db, {one.holder for one in asked})
    alive = _waiting(now) | seeks.c.table_id.is_not(None)
    rows = _rows(db, seeks.c.id.in_({one.id for one in asked}), alive)
    found = {(row.id, row.player): Found(row, now) for row in rows}
    return [found.get((one.id, keys[one.holder])) or Refusal("not_found", "seek") for one in asked]


def keep_alive(
    db: sa.Connection, now: int, waiting: Collection[str], told: Collection[str]
) -> None:
    if waiting:
        db.execute(sa.update(seeks).where(seeks.c.id.in_(waiting)).values(seen_at=now))
    if told:
        db.execute(sa.update(seeks).where(seeks.c.id.in_(told)).values(told=1))


def cancel(db: sa.Connection, asked: Sequence[Naming]) -> list[Answer]:
    """One that has its table stays, so that asking again gives the same answer."""
    answers = look(db, asked) if asked else []
    rows = [answer.row for answer in answers if isinstance(answer, Found)]
    if gone := [row.id for row in rows if not row.table_id]:
        db.execute(sa.delete(seeks).where(seeks.c.id.in_(gone)))
    keep_alive(db, 0, (), [row.id for row in rows if row.table_id])
    return answers


def post(db: sa.Connection, now: int, posts: Sequence[Post]) -> list[Answer]:
    """A player has one seek. Asking again for the same gives it back, with its table if any."""
    if not posts:
        return []
    keys = crowds.keys_of(db, {one.holder for one in posts})
    people = crowds.identities(db, {*keys.values()})
    own = {who.key for who in people.values()}
    rated = _ratings(db, own, {one.pool.game for one in posts})
    before = {row.player: row for row in _rows(db, seeks.c.player.in_(own))}
    deals = _deals(db, {row.table_id for row in before.values() if row.table_id})
    room = MOST_SEEKS - (db.scalar(sa.select(sa.func.count()).where(_waiting(now))) or 0)

    def stands(row: Row, who: Identity, pool: Pool) -> bool:
        if row.table_id is None:
            return row.pool == pool.name and row.seen_at > now - _ALIVE
        since = (now - (row.matched_at or 0)) / 1000
        wanted = row.pool == pool.name or not row.told
        return wanted and matching.still_awaits(deals.get(row.table_id), who.keys, since)

    after: dict[str, Row] = {}
    answers: list[Answer] = []
    for holder, asked, pool, new_id in posts:
        who = people[keys[holder]]
        row = after.get(who.key) or before.get(who.key)
        if who.profile.banned:
            answers.append(Refusal("forbidden", "club.banned"))
            continue
        if row and stands(row, who, pool):
            row = row._replace(seen_at=now, told=int(bool(row.table_id)))
        elif (room := room - 1) < 0:
            answers.append(Refusal("unavailable", "seek.full", most=MOST_SEEKS))
            continue
        else:
            rating = round(rated.get((who.key, pool.game), Rating()).mean)
            portrait = who.profile.portrait if asked.portrait is None else asked.portrait
            name, avoid = str(asked.name) or who.profile.name, " ".join(asked.avoid)
            row = Row(new_id, who.key, pool.name, rating, name, portrait, avoid, now, now)
        after[who.key] = row
        answers.append(Found(row, now))
    db.execute(sa.delete(seeks).where(seeks.c.player.in_(after) | (seeks.c.seen_at < now - _KEPT)))
    bulk.insert(db, seeks, [row._asdict() for row in after.values()])
    return answers


def _ratings(
    db: sa.Connection, keys: Collection[str], games: Collection[str]
) -> dict[tuple[str, str], Rating]:
    query = sa.select(*standings.c["player", "game", "tally"])
    query = query.where(standings.c.player.in_(keys), standings.c.game.in_(games))
    rows = bulk.rows_of(db, query, tuple[str, str, str])
    return {(key, game): decode(tally, type=_Rated).rating for key, game, tally in rows}


def _deals(db: sa.Connection, wanted: Collection[str]) -> dict[str, Deal]:
    query = sa.select(*tables.c["id", "deal"]).where(tables.c.id.in_(wanted))
    rows = bulk.rows_of(db, query, tuple[str, str | None]) if wanted else []
    return {table: decode(deal, type=Deal) for table, deal in rows if deal}


def seekers(db: sa.Connection) -> list[Seeker]:
    """Blocks, bans and imposed names are read afresh, as they may be newer than the seek."""
    rows = _rows(db, _waiting(now := _now(db)))
    if len(rows) < 2:
        return []
    people = crowds.identities(db, [row.player for row in rows])
    return [
        Seeker(
            row.id,
            Seat(
                owner=who.key,
                name=who.profile.name if who.profile.name_locked else row.name,
                portrait=row.portrait,
            ),
            row.pool,
            row.rating,
            max(0, now - row.made_at) / 1000,
            frozenset(map(ids.public_id, who.keys)),
            frozenset(who.profile.blocked),
            frozenset(row.avoid.split()),
        )
        for row in rows
        if not (who := people[row.player]).profile.banned
    ]


def claim(db: sa.Connection, wanted: dict[str, list[str]]) -> list[str]:
    """Give each table its seeks, if all of them are still waiting. Say which tables got theirs."""
    now, every = lock(db), [seek for some in wanted.values() for seek in some]
    query = sa.select(seeks.c.id).where(seeks.c.id.in_(every), _waiting(now))
    free = {seek for (seek,) in bulk.rows_of(db, query, tuple[str])}
    made = [table for table, some in wanted.items() if free.issuperset(some)]
    if given := {seek: table for table in made for seek in wanted[table]}:
        hole = "?" if db.dialect.name == "sqlite" else "%s"
        cases, named = f"WHEN {hole} THEN {hole} " * len(given), ", ".join([hole] * len(given))
        db.exec_driver_sql(
            f"UPDATE seeks SET table_id = CASE id {cases}END, matched_at = {now}, name = ''"
            f" WHERE id IN ({named})",
            (*(value for both in given.items() for value in both), *given),
        )
    return made


# As one of a player's belongings


def move(db: sa.Connection, old: str, new: str) -> None:
    """If both have one, that with a table stands, or else the later."""
    lock(db)
    both = _rows(db, seeks.c.player.in_([old, new]))
    both.sort(key=lambda row: (bool(row.table_id and not row.told), row.seen_at))
    db.execute(sa.delete(seeks).where(seeks.c.id.in_([row.id for row in both[:-1]])))
    db.execute(sa.update(seeks).where(seeks.c.player == old).values(player=new))


def describe(db: sa.Connection, keys: Collection[str]) -> object:
    return [
        {"pool": row.pool, "name": row.name, "made": row.made_at // 1000, "table": row.table_id}
        for row in _rows(db, seeks.c.player.in_(keys))
    ]


def forget(db: sa.Connection, keys: Collection[str]) -> None:
    lock(db)
    db.execute(sa.delete(seeks).where(seeks.c.player.in_(keys)))
