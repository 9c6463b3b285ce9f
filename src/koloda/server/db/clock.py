"""The database's time."""

import sqlalchemy as sa


def now_in(dialect: sa.Dialect) -> str:
    """SQL for the time in milliseconds: the one clock that all the processes share."""
    if dialect.name == "sqlite":
        return "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"
    return "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)"
