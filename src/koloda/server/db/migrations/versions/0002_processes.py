"""What several processes share, and what expiry needs. It only adds, and rewrites no row."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("moved_at", sa.BigInteger))
    op.add_column("moves", sa.Column("returned", sa.Text))
    op.create_table(
        "records",
        sa.Column("id", sa.String(16)),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_records"),
    )
    op.create_index("ix_records_ended_at", "records", ["ended_at"])
    marks = op.create_table(
        "marks",
        sa.Column("name", sa.String(32)),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_marks"),
    )
    now = time.time_ns() // 10**6
    op.bulk_insert(marks, [{"name": "expiry_began", "at": now}, {"name": "probed", "at": now}])
    op.create_table(
        "processes",
        sa.Column("id", sa.String(16)),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_processes"),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.String(16)),
        sa.Column("process_id", sa.String(16)),
        sa.Column("holders", sa.Text, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "process_id", name="pk_presence"),
        sa.ForeignKeyConstraint(
            ["process_id"], ["processes.id"], "fk_presence_process_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_presence_process_id", "presence", ["process_id"])
