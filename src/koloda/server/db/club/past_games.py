"""Give players the games that they finished before there was a club.

Only a table's last deal says who played it. In an earlier one, a seat is given to whoever now has
its name at that table, if just one does. A last seat goes to the one other player who, by the
score, has played every deal.
"""

import tomllib
from typing import Any

import sqlalchemy as sa
from msgspec.json import decode, encode
from msgspec.structs import replace

from koloda.club.results import Place, Result, ending_of
from koloda.games import rules
from koloda.score import Score
from koloda.server.db.club import results
from koloda.server.db.history import StoredSeat, stored
from koloda.server.db.schema import deals, tables
from koloda.table.names import name_of
from koloda.table.state import Deal, Lobby, Outcome, Seat

_AT_A_TIME = 200
_DEALS = sa.select(deals, *tables.c["lobby", "score", "deal"]).join_from(deals, tables)
_SET_SEATS = sa.update(deals).where(deals.c.id == sa.bindparam("deal"))


def give_past_games(db: sa.Connection) -> None:
    ended = sa.select(deals.c.id).where(deals.c.record.is_not(None)).order_by(deals.c.ended_at)
    every = list(db.scalars(ended))
    for first in range(0, len(every), _AT_A_TIME):
        some = _DEALS.where(deals.c.id.in_(every[first : first + _AT_A_TIME]))
        rows = db.execute(some.order_by(deals.c.ended_at)).all()
        results.count(db, [_result(db, row) for row in rows])


def _result(db: sa.Connection, row: sa.Row[Any]) -> Result:
    record, outcome = tomllib.loads(row.record), decode(row.outcome, type=Outcome)
    if row.seats:
        seats = decode(row.seats, type=list[StoredSeat])
    else:
        seats = _by_name(record["notes"]["names"], row)
        db.execute(_SET_SEATS, {"deal": row.id, "seats": encode(seats).decode()})
    places = [
        Place(
            ending_of(outcome, at),
            s.holder,
            s.level,
            s.name,
            s.number,
            team=rules(row.game).team(at, record),
        )
        for at, s in enumerate(seats)
    ]
    practice = "practice_after" in record["notes"]
    return Result(
        row.id,
        row.table_id,
        row.game,
        row.ended_at,
        tuple(places),
        False,
        practice,
        outcome.gave_up,
    )


def _by_name(names: list[str], row: sa.Row[Any]) -> list[StoredSeat]:
    last, score = decode(row.deal, type=Deal), decode(row.score, type=Score)
    seats = (*(seat for seat in last.seats if not seat.left), *decode(row.lobby, type=Lobby).seats)
    known = {seat.player: seat for seat in seats if seat.player}
    found: list[Seat | None] = []
    for name in names:
        same = [seat for seat in known.values() if name_of(seat, "en") == name]
        found.append(same[0] if len(same) == names.count(name) == 1 else None)
    scored = last.number - row.number < score.deals + (last.outcome is None)
    renamed = [
        seat
        for player, seat in known.items()
        if seat not in found
        and score.wins.get(player, 0) + score.losses.get(player, 0) + score.draws == score.deals
    ]
    if scored and len(renamed) == found.count(None) == 1:
        found[found.index(None)] = renamed[0]
    return [
        replace(stored(seat), name=name if seat.name else "")
        if seat
        else StoredSeat(name=name, unknown=True)
        for seat, name in zip(found, names, strict=True)
    ]
