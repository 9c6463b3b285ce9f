"""The personal links of families' tables."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa
from msgspec.json import decode, encode

from koloda.club.family import MOST_LINKS, MOST_MEMBERS, Member
from koloda.club.players import digest, new_secret
from koloda.server.db.clock import now_here
from koloda.server.db.club import players
from koloda.server.db.schema import family_links as links
from koloda.table import ids
from koloda.table.errors import Refusal

Link = sa.Row[Any]


def member_of(link: Link) -> Member:
    return decode(link.member, type=Member)


def at_table(db: sa.Connection, table: str) -> list[Link]:
    return list(
        db.execute(sa.select(links).where(links.c.table_id == table).order_by(links.c.made_at))
    )


def add(db: sa.Connection, table: str, maker: str, member: Member) -> Link:
    maker, _ = players.lock_one(db, maker)
    if len(at_table(db, table)) >= MOST_MEMBERS:
        raise Refusal("refused", "family.members", most=MOST_MEMBERS)
    if (db.scalar(sa.select(sa.func.count()).where(links.c.maker == maker)) or 0) >= MOST_LINKS:
        raise Refusal("refused", "family.links", most=MOST_LINKS)
    row = {"id": ids.new_id(), "table_id": table, "maker": maker, "code": new_secret()}
    new = sa.insert(links).values(**row, member=encode(member).decode(), made_at=now_here())
    return db.execute(new.returning(links)).one()


def by_code(db: sa.Connection, table: str, code: str) -> Link:
    """Hashes are compared, so that the time taken tells nothing of a code."""
    for link in at_table(db, table):
        if digest(link.code) == digest(code):
            return link
    raise Refusal("not_found", "family.code")


def change(db: sa.Connection, link: str, **values: str) -> None:
    db.execute(sa.update(links).where(links.c.id == link).values(values))


def withdraw(db: sa.Connection, link: str) -> None:
    db.execute(sa.delete(links).where(links.c.id == link))


# As one of a player's belongings


def move(db: sa.Connection, old: str, new: str) -> None:
    for column in links.c["maker", "opener"]:
        db.execute(sa.update(links).where(column == old).values({column: new}))


def describe(db: sa.Connection, keys: Collection[str]) -> object:
    own = db.execute(sa.select(links).where(links.c.maker.in_(keys) | links.c.opener.in_(keys)))
    return [{"table": link.table_id, "member": member_of(link)} for link in own]


def forget(db: sa.Connection, keys: Collection[str]) -> None:
    """Their own link goes. Those that they made for others go on working."""
    db.execute(sa.delete(links).where(links.c.opener.in_(keys)))
    db.execute(sa.update(links).where(links.c.maker.in_(keys)).values(maker=""))
