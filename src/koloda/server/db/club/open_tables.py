"""Public tables that people are at, through any of several processes."""

import sqlalchemy as sa
from msgspec.json import decode

from koloda.club.open_tables import MOST_CONSIDERED, Occupied
from koloda.server.db.bulk import rows_of
from koloda.server.db.schema import open_tables, presence, tables
from koloda.table.state import Deal, Lobby

_OCCUPIED = (
    sa.select(*tables.c["id", "lobby", "deal"], presence.c.holders)
    .join_from(open_tables, tables)
    .join(presence, presence.c.table_id == open_tables.c.table_id)
    .order_by(presence.c.since.desc(), tables.c.id)
    .limit(MOST_CONSIDERED)
)


def occupied(db: sa.Connection) -> list[Occupied]:
    found: dict[str, Occupied] = {}
    for table, lobby, deal, holders in rows_of(db, _OCCUPIED, tuple[str, str, str | None, str]):
        present = {*holders.split(), *(found[table].present if table in found else ())}
        playing = bool(deal and not decode(deal, type=Deal).outcome)
        found[table] = Occupied(table, decode(lobby, type=Lobby), playing, present)
    return list(found.values())
