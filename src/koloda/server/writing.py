"""Store the changes of many tables in one transaction.

The statements are few and wide, since each costs a wait for the GIL, or a trip to PostgreSQL.
"""

import time
from collections.abc import Sequence

import orjson
import sqlalchemy as sa
from sqlalchemy.exc import DataError, IntegrityError

from koloda.server.database import now_in
from koloda.server.schema import deals, members, tables
from koloda.table.journal import Change, Overtaken, position_of

Row = tuple[object, ...]

_REPLACE = """
    UPDATE tables SET version = changed.column2, state = changed.column3, updated_at = {now},
        moved_at = CASE WHEN changed.column4 THEN {now} ELSE moved_at END
    FROM (VALUES {{}}) AS changed
    WHERE tables.id = changed.column1 AND tables.version = changed.column2 - 1
"""
_ADD_RECEIPTS = "INSERT INTO receipts (table_id, holder, message_id, version) VALUES {}"
_ADD_DEALS = "INSERT INTO deals (id, table_id, number, game, dealt_at) VALUES {}"
_ADD_MOVES = "INSERT INTO moves (deal_id, number, moves, returned, made_at) VALUES {}"


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def save_all(db: sa.Connection, changes: Sequence[Change]) -> list[bool]:
    """Whether each was stored. One that has been overtaken does not hold back the rest."""
    if db.dialect.name == "postgresql" and len(changes) > 1:  # in one order, against deadlock
        ids = sa.select(tables.c.id).where(tables.c.id.in_([change.state.id for change in changes]))
        db.execute(ids.order_by(tables.c.id).with_for_update(key_share=True))
    try:
        _save(db, changes)
    except (Overtaken, IntegrityError, DataError):
        db.rollback()
    else:
        return [True] * len(changes)
    if len(changes) == 1:
        return [False]
    stored = [False] * len(changes)
    for at, change in sorted(enumerate(changes), key=lambda pair: pair[1].state.id):
        try:
            with db.begin_nested():
                _save(db, [change])
        except (Overtaken, IntegrityError, DataError):
            continue
        stored[at] = True
    return stored


def _save(db: sa.Connection, changes: Sequence[Change]) -> None:
    now = time.time_ns() // 10**6
    replaced: list[Row] = []
    receipts: list[Row] = []
    dealt: list[Row] = []
    made: list[Row] = []
    for change in changes:
        state, before, deal = change.state, change.before, change.state.deal
        if before is None:
            row = {"id": state.id, "version": change.version, "state": _json(state)}
            db.execute(sa.insert(tables), row | {"created_at": now, "updated_at": now})
        else:
            moved = position_of(before) != position_of(state)
            replaced.append((state.id, change.version, _json(state), moved))
        if change.receipt:
            receipts.append((state.id, *change.receipt, change.version))
        earlier = before and before.deal
        if deal and deal.dealt and not (earlier and earlier.dealt and earlier.id == deal.id):
            dealt.append((deal.id, state.id, deal.number, deal.game, now))
        if deal and change.moves:
            first = deal.moves - len(change.moves) + 1
            by_seat = {str(seat): cards for seat, cards in change.returned.items()}
            returned = _json(by_seat) if by_seat else None
            made.append((deal.id, first, _json(change.moves), returned, now))
    if _with_rows(db, _REPLACE.format(now=now_in(db.dialect)), replaced) != len(replaced):
        raise Overtaken
    for statement, rows in ((_ADD_RECEIPTS, receipts), (_ADD_DEALS, dealt), (_ADD_MOVES, made)):
        _with_rows(db, statement, rows)
    for change in changes:
        _save_the_rare(db, change, now)


def _save_the_rare(db: sa.Connection, change: Change, now: int) -> None:
    state, before = change.state, change.before
    if before is None or before.members != state.members:
        db.execute(sa.delete(members).where(members.c.table_id == state.id))
        if rows := [{"table_id": state.id, "holder": who} for who in state.members]:
            db.execute(sa.insert(members), rows)
    if state.deal and change.record:
        ending = {"ended_at": now, "outcome": _json(state.deal.outcome), "record": change.record}
        db.execute(sa.update(deals).where(deals.c.id == state.deal.id), ending)


def _with_rows(db: sa.Connection, statement: str, rows: Sequence[Row]) -> int:
    """Run a statement with these rows as the parameters of its VALUES."""
    if not rows:
        return 0
    hole = "?" if db.dialect.paramstyle == "qmark" else "%s"
    holes = ",".join([f"({','.join([hole] * len(rows[0]))})"] * len(rows))
    values = tuple(value for row in rows for value in row)
    return db.exec_driver_sql(statement.strip().format(holes), values).rowcount
