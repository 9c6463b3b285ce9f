"""Many rows in one step. SQLite's driver gives up the GIL for each, and on a busy server waits
a millisecond to get it back.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import sqlalchemy as sa
from msgspec.json import decode

T = TypeVar("T")

_MOST_VALUES = 30_000  # in one statement


def rows_of(db: sa.Connection, query: sa.Select[Any], row: type[T]) -> list[T]:
    """Each as a tuple of this type, in no order."""
    columns, sqlite = query.subquery().c, db.dialect.name == "sqlite"
    if sqlite:
        whole = sa.func.json_group_array(sa.func.json_array(*columns))
    else:
        whole = sa.func.json_agg(sa.func.json_build_array(*columns))
    text = db.scalar(sa.select(sa.cast(whole, sa.Text)))
    return decode(text or "[]", type=list[row])  # type: ignore[valid-type]


def insert(db: sa.Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    """Every row must name the same columns in the same order."""
    if not rows:
        return
    hole, step = "?" if db.dialect.name == "sqlite" else "%s", _MOST_VALUES // len(rows[0])
    head = f"INSERT INTO {table.name} ({', '.join(rows[0])}) VALUES "
    holes = f"({', '.join([hole] * len(rows[0]))})"
    for some in (rows[at : at + step] for at in range(0, len(rows), step)):
        values = tuple([value for row in some for value in row.values()])
        db.exec_driver_sql(head + ", ".join([holes] * len(some)), values)
