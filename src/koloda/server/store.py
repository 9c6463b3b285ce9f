"""Tables, deals and moves in the database. Each change is one transaction, off the event loop."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from koloda.server.schema import deals, members, moves, receipts, tables
from koloda.table.journal import Change, Overtaken, Saved, StoreError
from koloda.table.state import State

log = logging.getLogger(__name__)
T = TypeVar("T")

_MOST_TABLES = 50

# Built once, since they run for every move.
_REPLACE = sa.update(tables).where(
    tables.c.id == sa.bindparam("table"), tables.c.version == sa.bindparam("before")
)
_RECEIPT = sa.select(receipts.c.version).where(
    receipts.c.table_id == sa.bindparam("table"),
    receipts.c.holder == sa.bindparam("who"),
    receipts.c.message_id == sa.bindparam("id"),
)
_ADD_RECEIPT, _ADD_MOVES = sa.insert(receipts), sa.insert(moves)


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "store")  # SQLite has one writer at a time

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def save(self, change: Change) -> None:
        await self._run(lambda db: _save(db, change))

    async def load(self, table: str) -> Saved | None:
        return await self._run(lambda db: _load(db, table))

    async def has_table(self, table: str) -> bool:
        query = sa.select(tables.c.version).where(tables.c.id == table)
        return await self._run(lambda db: db.scalar(query) is not None)

    async def has_receipt(self, table: str, who: str, message_id: str) -> bool:
        key = {"table": table, "who": who, "id": message_id}
        return await self._run(lambda db: db.scalar(_RECEIPT, key) is not None)

    async def tables_of(self, who: str) -> list[tuple[State, int]]:
        """The latest first, each with the second at which it last changed."""
        query = (
            sa.select(tables.c.state, tables.c.updated_at)
            .join(members)
            .where(members.c.holder == who)
            .order_by(tables.c.updated_at.desc())
            .limit(_MOST_TABLES)
        )
        rows = await self._run(lambda db: db.execute(query).all())
        return [(State.from_dict(json.loads(state)), at // 1000) for state, at in rows]

    async def record(self, deal: str) -> tuple[str, str] | None:
        """The game's name and the record, once the deal has ended."""
        query = sa.select(deals.c.game, deals.c.record).where(deals.c.id == deal)
        row = await self._run(lambda db: db.execute(query).first())
        return (row.game, row.record) if row and row.record else None

    async def _run(self, work: Callable[[sa.Connection], T]) -> T:
        def transact() -> T:
            try:
                with self._engine.begin() as db:
                    return work(db)
            except IntegrityError as error:
                raise Overtaken from error
            except SQLAlchemyError as error:
                log.error("The database failed: %s", getattr(error, "orig", type(error).__name__))
                raise StoreError from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, transact)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _save(db: sa.Connection, change: Change) -> None:
    state, before, now = change.state, change.before, time.time_ns() // 10**6
    row = {"version": change.version, "state": _json(state.to_dict()), "updated_at": now}
    if before is None:
        db.execute(sa.insert(tables), row | {"id": state.id, "created_at": now})
    elif not db.execute(_REPLACE, row | {"table": state.id, "before": change.version - 1}).rowcount:
        raise Overtaken
    if before is None or before.members != state.members:
        db.execute(sa.delete(members).where(members.c.table_id == state.id))
        for who in state.members:
            db.execute(sa.insert(members).values(table_id=state.id, holder=who))
    if change.receipt:
        who, message_id = change.receipt
        receipt = {"table_id": state.id, "holder": who, "message_id": message_id}
        db.execute(_ADD_RECEIPT, receipt | {"version": change.version})
    _save_deal(db, change, now)


def _save_deal(db: sa.Connection, change: Change, now: int) -> None:
    deal, earlier = change.state.deal, change.before and change.before.deal
    if deal is None or not deal.dealt:
        return
    if not (earlier and earlier.dealt and earlier.id == deal.id):
        row = {"id": deal.id, "table_id": change.state.id, "number": deal.number, "game": deal.game}
        db.execute(sa.insert(deals), row | {"dealt_at": now})
    if change.moves:
        key = {"deal_id": deal.id, "number": deal.moves - len(change.moves) + 1}
        db.execute(_ADD_MOVES, key | {"moves": _json(change.moves), "made_at": now})
    if change.record:
        ending = {"ended_at": now, "outcome": _json(deal.outcome), "record": change.record}
        db.execute(sa.update(deals).where(deals.c.id == deal.id), ending)


def _load(db: sa.Connection, table: str) -> Saved | None:
    row = db.execute(sa.select(tables).where(tables.c.id == table)).first()
    if row is None:
        return None
    state = State.from_dict(json.loads(row.state))
    deal = state.deal.id if state.deal else None
    query = sa.select(moves.c.moves).where(moves.c.deal_id == deal).order_by(moves.c.number)
    made = [(seat, move) for landed in db.scalars(query) for seat, move in json.loads(landed)]
    return Saved(row.version, state, made)
