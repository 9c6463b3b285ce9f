"""Tables, their members, deals and moves, and the ids of messages that have been counted."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _owned_by(parent: str, table: str, column: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.String(16)),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tables"),
    )
    op.create_index("ix_tables_updated_at", "tables", ["updated_at"])
    op.create_table(
        "members",
        sa.Column("table_id", sa.String(16)),
        sa.Column("holder", sa.String(64)),
        sa.PrimaryKeyConstraint("table_id", "holder", name="pk_members"),
        _owned_by("tables", "members", "table_id"),
    )
    op.create_index("ix_members_holder", "members", ["holder"])
    op.create_table(
        "receipts",
        sa.Column("table_id", sa.String(16)),
        sa.Column("holder", sa.String(64)),
        sa.Column("message_id", sa.String(64)),
        sa.Column("version", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "holder", "message_id", name="pk_receipts"),
        _owned_by("tables", "receipts", "table_id"),
    )
    op.create_table(
        "deals",
        sa.Column("id", sa.String(16)),
        sa.Column("table_id", sa.String(16), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("dealt_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("outcome", sa.Text),
        sa.Column("record", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_deals"),
        _owned_by("tables", "deals", "table_id"),
    )
    op.create_index("ix_deals_table_id", "deals", ["table_id"])
    op.create_table(
        "moves",
        sa.Column("deal_id", sa.String(16)),
        sa.Column("number", sa.Integer),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("deal_id", "number", name="pk_moves"),
        _owned_by("deals", "moves", "deal_id"),
    )
