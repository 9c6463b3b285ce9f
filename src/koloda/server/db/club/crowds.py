"""Who many people are, in a few statements."""

from collections.abc import Collection

import sqlalchemy as sa
from msgspec.json import decode

from koloda.club.players import Identity, Profile
from koloda.server.db.bulk import rows_of
from koloda.server.db.club.schema import devices, players


def keys_of(db: sa.Connection, holders: Collection[str]) -> dict[str, str]:
    query = sa.select(*devices.c["holder", "player"]).where(devices.c.holder.in_(holders))
    return {holder: holder for holder in holders} | dict(rows_of(db, query, tuple[str, str]))


def identities(db: sa.Connection, keys: Collection[str]) -> dict[str, Identity]:
    """Each key's player as it now is."""
    columns, row = players.c["key", "merged_into", "profile"], tuple[str, str | None, str]
    found = rows_of(db, sa.select(*columns).where(players.c.key.in_(keys)), row)
    now_is = {key: into or key for key, into, _ in found}
    if moved := {into for _, into, _ in found if into}:
        found += rows_of(db, sa.select(*columns).where(players.c.key.in_(moved)), row)
    profiles = {key: decode(text, type=Profile) for key, into, text in found if not into}
    aliases: dict[str, tuple[str, ...]] = {}
    merged = sa.select(*players.c["key", "merged_into"]).where(players.c.merged_into.in_(profiles))
    for key, into in rows_of(db, merged, tuple[str, str]) if profiles else ():
        aliases[into] = (*aliases.get(into, ()), key)
    own = {key: now_is.get(key, key) for key in keys}
    return {
        key: Identity("", now, aliases.get(now, ()), profiles.get(now, _BLANK))
        for key, now in own.items()
    }


_BLANK = Profile()
