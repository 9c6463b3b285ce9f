"""The store of one process among several: it tells of its writes, and reads who else is there."""

from collections.abc import Sequence
from hashlib import sha256

import sqlalchemy as sa
from msgspec.structs import replace

from koloda.server.cluster import notices
from koloda.server.db import engine as database
from koloda.server.db.clock import now_in
from koloda.server.db.store import Store
from koloda.table import ids
from koloda.table.core import commands
from koloda.table.core.commands import Remote, Saved
from koloda.table.state import State

SECOND_IN_LINE = 2.0  # seconds that the leading process has to take a step before another does

_OTHERS = """
    SELECT process_id, holders, {now} - GREATEST(since, (
        SELECT made_at FROM changes WHERE table_id = %(table)s AND starts_clock = 1
        ORDER BY version DESC LIMIT 1
    )) AS waited
    FROM presence WHERE table_id = %(table)s AND process_id != %(me)s
"""


def open_store(db: str | None) -> Store:
    """The store that `--db` names."""
    engine = database.connect(database.locate(db))
    return SharedStore(engine) if engine.dialect.name == "postgresql" else Store(engine)


class SharedStore(Store):
    def __init__(self, engine: sa.Engine) -> None:
        super().__init__(engine, readers=3)
        self.process = ids.new_id()  # its name among the others

    def _write(self, changes: Sequence[commands.Store], db: sa.Connection) -> list[bool]:
        stored = super()._write(changes, db)
        changed = [change.state.id for change, ok in zip(changes, stored, strict=True) if ok]
        notices.send(db, self.process, notices.CHANGED, changed)
        return stored

    def _load(self, table: str, known: State | None, db: sa.Connection) -> Saved | None:
        saved, me = super()._load(table, known, db), self.process
        query = _OTHERS.format(now=now_in(db.dialect))
        if not (saved and (rows := db.exec_driver_sql(query, {"table": table, "me": me}).all())):
            return saved
        # Every process draws the same lot, and the tables' bots are spread evenly.
        names = (me, *(row.process_id for row in rows))
        leader = min(names, key=lambda name: sha256(f"{name} {table}".encode()).digest())
        people = frozenset(who for row in rows for who in row.holders.split())
        waited = max(0, *(row.waited for row in rows)) / 1000
        return replace(saved, remote=Remote(people, 0 if leader == me else SECOND_IN_LINE, waited))
