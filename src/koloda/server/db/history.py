"""The deals that have ended at a table."""

import tomllib

import sqlalchemy as sa
from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import asdict

from koloda.server.db.schema import deals
from koloda.table.state import Deal, DealSeat, Outcome, Seat
from koloda.table.views.history import PAGE, EndedDeal


class StoredSeat(Struct):
    """A place in `deals.seats`."""

    holder: str | None = None
    level: str | None = None
    name: str = ""
    number: int = 0
    namesake: int = 0
    unknown: bool = False  # a person who has been deleted, or who played before seats were stored


class _Cut(Struct):
    """What a cut adds to `deals.outcome`."""

    cut_by: int | None = None


def stored_outcome(deal: Deal) -> dict[str, object]:
    assert deal.outcome is not None
    cut = {"cut_by": deal.players.index(deal.cut_by)} if deal.cut_by else {}
    return asdict(deal.outcome) | cut


def stored(seat: Seat) -> StoredSeat:
    left_by = seat.left_by if isinstance(seat, DealSeat) else None
    return StoredSeat(
        seat.owner or left_by,
        None if left_by else seat.level,
        seat.name,
        seat.number,
        seat.namesake,
    )


def ended_deals(db: sa.Connection, table: str, before: int) -> list[EndedDeal]:
    """The latest of those with a number below `before`."""
    # Only a deal from before seats were stored needs its record, which can be long.
    record = sa.case((deals.c.seats.is_(None), deals.c.record)).label("record")
    query = (
        sa.select(*deals.c["id", "number", "game", "seats", "outcome", "ended_at"], record)
        .where(deals.c.table_id == table, deals.c.number < before, deals.c.ended_at.is_not(None))
        .order_by(deals.c.number.desc())
        .limit(PAGE)
    )
    return [
        EndedDeal(
            row.id,
            row.number,
            row.game,
            _seats(row.seats, row.record),
            decode(row.outcome, type=Outcome),
            row.ended_at // 1000,
            decode(row.outcome, type=_Cut).cut_by,
        )
        for row in db.execute(query)
    ]


def _seats(seats: str | None, record: str) -> list[Seat]:
    if seats is None:
        return [Seat(player="", name=name) for name in tomllib.loads(record)["notes"]["names"]]
    return [
        Seat(
            player="",
            owner=s.holder or "?" * s.unknown,
            name=s.name,
            number=s.number,
            namesake=s.namesake,
        )
        for s in decode(seats, type=list[StoredSeat])
    ]
