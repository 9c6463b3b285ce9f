"""Deleting a player. It goes a little at a time, and can be begun again after any break."""

import tomllib
from collections.abc import Collection

import sqlalchemy as sa
import tomli_w
from msgspec.json import decode, encode

from koloda.club.players import Identity, Profile
from koloda.club.results import Result, without
from koloda.locales import say
from koloda.server.db.club import devices
from koloda.server.db.club import players as player_rows
from koloda.server.db.club.belongings import BELONGINGS
from koloda.server.db.club.schema import played, players, results, standings
from koloda.server.db.history import StoredSeat
from koloda.server.db.schema import changes, deals, records, visits

_AT_A_TIME = 100
_NOTES = "\n[notes]\n"


def tables_visited(db: sa.Connection, keys: Collection[str]) -> list[str]:
    query = sa.select(visits.c.table_id).where(visits.c.holder.in_(keys))
    return list(db.scalars(query.distinct().limit(_AT_A_TIME)))


def forget_at_table(db: sa.Connection, table: str, keys: Collection[str]) -> None:
    """In its deals, once the table itself has forgotten them."""
    own = sa.or_(*(deals.c.seats.contains(key) for key in keys))
    for deal, text in db.execute(
        sa.select(*deals.c["id", "seats"]).where(deals.c.table_id == table, own)
    ).all():
        seats = [
            at for at, seat in enumerate(decode(text, type=list[StoredSeat])) if seat.holder in keys
        ]
        _unname(db, deal, seats)
    sent = (changes.c.table_id == table) & changes.c.holder.in_(keys)
    db.execute(sa.update(changes).where(sent).values(holder=None, message_id=None))
    db.execute(sa.delete(visits).where(visits.c.table_id == table, visits.c.holder.in_(keys)))


def forget_some_games(db: sa.Connection, me: Identity) -> int:
    """Say how many. A deal stays, without the name, in the history of the others who played it."""
    player_rows.lock_one(db, me.key)
    own = sa.select(played.c.deal_id).where(played.c.player == me.key).limit(_AT_A_TIME)
    chosen = sa.select(results).where(results.c.deal_id.in_(list(db.scalars(own))))
    rows = db.execute(chosen.order_by(results.c.deal_id).with_for_update()).all()
    for deal, text in rows:
        result, row = decode(text, type=Result), results.c.deal_id == deal
        _unname(db, deal, result.seats_of(me.keys))
        if (rest := without(result, me.keys)).people:
            db.execute(sa.update(results).where(row).values(result=encode(rest).decode()))
        else:
            db.execute(sa.delete(results).where(row))
        key = (played.c.player == me.key) & (played.c.ended_at == result.ended)
        db.execute(sa.delete(played).where(key, played.c.deal_id == deal))
    return len(rows)


def forget(db: sa.Connection, me: Identity) -> None:
    """What is left is an empty row, by which every process learns to close their connections."""
    while forget_some_games(db, me):  # any that has ended meanwhile
        pass
    for device in devices.of_player(db, me.key):
        devices.sign_out(db, device.holder, me.key)
    for belonging in BELONGINGS.values():
        belonging.forget(db, me.keys)
    db.execute(sa.delete(standings).where(standings.c.player == me.key))
    db.execute(sa.delete(players).where(players.c.merged_into == me.key))
    player_rows.save(db, me.key, Profile())
    devices.set_recovery(db, me.key, None)
    db.execute(sa.update(players).where(players.c.key == me.key).values(id=""))


def _unname(db: sa.Connection, deal: str, seats: list[int]) -> None:
    for table in (deals, records):
        own = table.c.id == deal
        if row := db.execute(
            sa.select(*table.c["seats", "record"]).where(own).with_for_update()
        ).first():
            stored = decode(row.seats or "[]", type=list[StoredSeat])
            kept = [
                StoredSeat(number=at, unknown=True) if at in seats else s
                for at, s in enumerate(stored)
            ]
            record = row.record and _without_names(row.record, seats)
            db.execute(
                sa.update(table)
                .where(own)
                .values(seats=row.seats and encode(kept).decode(), record=record)
            )


def _without_names(record: str, seats: list[int]) -> str:
    game, _, rest = record.partition(_NOTES)
    notes = tomllib.loads(_NOTES + rest)
    for seat in seats:
        notes["notes"]["names"][seat] = say("table.player", number=seat + 1)
    return f"{game}\n{tomli_w.dumps(notes)}"
