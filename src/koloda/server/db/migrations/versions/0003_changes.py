"""A move appends one row to `changes`, which takes the place of `moves` and `receipts`.

A table's state is split into parts that change at different rates. The moves of its present deal
go into its latest change; those of earlier deals are in their records.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_AT_A_TIME = 500
_TABLES = "SELECT id, version, state FROM tables WHERE id > :after ORDER BY id LIMIT :most"
_MOVES = "SELECT moves FROM moves WHERE deal_id = :deal ORDER BY number"
_SET_PARTS = "UPDATE tables SET state = :lobby, score = :score, deal = :deal WHERE id = :id"
_SET_SEATS = "UPDATE deals SET seats = :seats WHERE id = :id"
_SET_LATEST = """
    UPDATE changes SET progress = :progress, deal_id = :deal_id, moves = :moves, starts_clock = 1
    WHERE table_id = :id AND version = :version
"""
_FROM_RECEIPTS = """
    INSERT INTO changes (table_id, version, made_at, starts_clock, progress, holder, message_id)
    SELECT id, receipts.version, updated_at, 0, '{}', holder, message_id
    FROM receipts JOIN tables ON id = table_id
"""
_FOR_THE_LATEST = """
    INSERT INTO changes (table_id, version, made_at, starts_clock, progress)
    SELECT id, version, updated_at, 0, '{}' FROM tables
    WHERE NOT EXISTS (SELECT 1 FROM changes WHERE table_id = id AND version = tables.version)
"""


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("table_id", sa.String(16)),
        sa.Column("version", sa.Integer),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("starts_clock", sa.SmallInteger, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("deal_id", sa.String(16)),
        sa.Column("moves", sa.Text),
        sa.Column("returned", sa.Text),
        sa.Column("holder", sa.String(64)),
        sa.Column("message_id", sa.String(64)),
        sa.PrimaryKeyConstraint("table_id", "version", name="pk_changes"),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.id"], "fk_changes_table_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )
    sent = sa.text("message_id IS NOT NULL")
    columns = ["table_id", "message_id", "holder"]
    where: Any = {"sqlite_where": sent, "postgresql_where": sent}
    op.create_index("ix_changes_receipt", "changes", columns, unique=True, **where)
    op.add_column("tables", sa.Column("score", sa.Text))
    op.add_column("tables", sa.Column("deal", sa.Text))
    op.add_column("deals", sa.Column("seats", sa.Text))
    op.add_column("records", sa.Column("seats", sa.Text))

    db, after = op.get_bind(), ""
    db.execute(sa.text(_FROM_RECEIPTS))
    db.execute(sa.text(_FOR_THE_LATEST))
    while rows := db.execute(sa.text(_TABLES), {"after": after, "most": _AT_A_TIME}).all():
        for after, version, state in rows:
            _split(db, after, version, json.loads(state))

    op.drop_table("receipts")
    op.drop_table("moves")
    op.drop_index("ix_tables_updated_at", "tables")
    with op.batch_alter_table("tables") as tables:
        tables.alter_column("state", new_column_name="lobby")
        tables.alter_column("updated_at", new_column_name="rewritten_at")
        tables.alter_column("score", nullable=False)
        tables.drop_column("version")
        tables.drop_column("moved_at")
    op.create_index("ix_tables_rewritten_at", "tables", ["rewritten_at"])


def _split(db: sa.Connection, table: str, version: int, lobby: dict[str, Any]) -> None:
    del lobby["id"]
    score, deal, moves = lobby.pop("score"), lobby.pop("deal"), []
    progress = {"private_changes": lobby.pop("private_changes", 0)}
    if deal:
        deal["seats"], deal["began"] = deal.pop("hands"), version - 1
        seats = [_progress_of(seat) for seat in deal["seats"]]
        progress |= {"moves": deal.pop("moves"), "turn": deal.pop("turn"), "seats": seats}
        landed = db.scalars(sa.text(_MOVES), {"deal": deal["id"]})
        moves = [move for together in landed for move in json.loads(together)]
        who = [
            {"holder": s["owner"], "level": s["level"], "name": s["name"], "number": s["number"]}
            for s in deal["seats"]
        ]
        db.execute(sa.text(_SET_SEATS), {"id": deal["id"], "seats": json.dumps(who)})
    parts = {"lobby": lobby, "score": score, "deal": deal, "progress": progress, "moves": moves}
    row = {name: json.dumps(part) if part else None for name, part in parts.items()}
    key = {"id": table, "version": version, "deal_id": deal["id"] if moves else None}
    db.execute(sa.text(_SET_PARTS), row | key)
    db.execute(sa.text(_SET_LATEST), row | key)


def _progress_of(seat: dict[str, Any]) -> dict[str, Any]:
    """Take from a seat what changes with every move."""
    progress = {"timeouts": seat.pop("timeouts"), "moved": seat.pop("moved", False)}
    progress["waiting"] = [
        {"move": held["move"], "on": held["on"], "against": held["defender"]}
        for held in seat.pop("waiting")
    ]
    if said := seat.pop("passed"):
        stage = f"{said['defender']} {'takes' if said['taken'] else 'defends'}"
        progress["passed"] = {
            "declined": said["declined"],
            "stage": stage,
            "invited": said["ranks"],
        }
    return progress
