"""The time in milliseconds since 1970, by this process's clock and by the database's."""

import time

import sqlalchemy as sa


def now_here() -> int:
    return time.time_ns() // 10**6


def now_in(dialect: sa.Dialect) -> str:
    """SQL for the time in milliseconds: the one clock that all the processes share."""
    if dialect.name == "sqlite":
        return "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"
    return "CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)"
