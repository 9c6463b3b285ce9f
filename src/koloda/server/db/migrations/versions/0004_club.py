"""The club. `upgrading` then gives players their past games, with the code that counts new ones."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_KEY, _ID, _GAME = sa.String(64), sa.String(16), sa.String(32)


def _table(
    name: str, key: list[str], *columns: Any, indexed: tuple[str, ...] = (), **how: Any
) -> None:
    op.create_table(name, *columns, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"), **how)
    for column in indexed:
        op.create_index(f"ix_{name}_{column}", name, [column])


def _needed(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _owned_by_a_table(name: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["table_id"], ["tables.id"], f"fk_{name}_table_id", ondelete="CASCADE"
    )


def upgrade() -> None:
    _players()
    _history()
    _tournaments()
    _family()
    _finding()


def _players() -> None:
    _table(
        "players",
        ["key"],
        _needed("key", _KEY),
        _needed("id", _ID),
        sa.Column("merged_into", _KEY),
        _needed("profile", sa.Text),
        _needed("name", sa.Text),
        sa.Column("portrait", sa.SmallInteger),
        sa.Column("recovery", _KEY),
        sa.Column("reconnect_at", sa.BigInteger),
        indexed=("id", "merged_into", "recovery", "reconnect_at"),
    )
    _table(
        "devices",
        ["holder"],
        _needed("holder", _KEY),
        _needed("player", _KEY),
        _needed("label", sa.Text),
        sa.Column("cookie", _KEY),
        _needed("added_at", sa.BigInteger),
        _needed("seen_at", sa.BigInteger),
        indexed=("player", "cookie"),
    )
    _table(
        "codes",
        ["player"],
        _needed("player", _KEY),
        _needed("code", _KEY),
        _needed("expires_at", sa.BigInteger),
        indexed=("code",),
    )
    _table(
        "visits",
        ["table_id", "holder"],
        _needed("table_id", _ID),
        _needed("holder", _KEY),
        _owned_by_a_table("visits"),
        indexed=("holder",),
    )
    op.execute("INSERT INTO visits (table_id, holder) SELECT table_id, holder FROM members")
    op.execute(
        "INSERT INTO visits (table_id, holder) SELECT DISTINCT table_id, holder FROM changes"
        " WHERE holder IS NOT NULL ON CONFLICT DO NOTHING"
    )


def _family() -> None:
    _table(
        "family_links",
        ["id"],
        _needed("id", _ID),
        _needed("table_id", _ID),
        _needed("code", _KEY),
        _needed("member", sa.Text),
        _needed("maker", _KEY),
        sa.Column("opener", _KEY),
        _needed("made_at", sa.BigInteger),
        _owned_by_a_table("family_links"),
        indexed=("table_id", "maker", "opener"),
    )


def _tournaments() -> None:
    def owner(name: str) -> tuple[sa.Column[Any], sa.ForeignKeyConstraint]:
        return _needed("tournament_id", _ID), sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], f"fk_{name}_tournament_id", ondelete="CASCADE"
        )

    _table(
        "tournaments",
        ["id"],
        _needed("id", _ID),
        sa.Column("organiser", _KEY),
        _needed("terms", sa.Text),
        _needed("finished", sa.SmallInteger),
        _needed("version", sa.Integer),
        _needed("changed_at", sa.BigInteger),
        indexed=("organiser", "changed_at"),
    )
    _table(
        "entrants",
        ["tournament_id", "number"],
        *owner("entrants"),
        _needed("number", sa.SmallInteger),
        sa.Column("player", _KEY),
        _needed("name", sa.Text),
        sa.Column("portrait", sa.SmallInteger),
        _needed("status", sa.String(8)),
        indexed=("player",),
    )
    _table(
        "pairings",
        ["tournament_id", "round", "board", "replays"],
        *owner("pairings"),
        *(_needed(name, sa.SmallInteger) for name in ("round", "board", "replays", "first")),
        sa.Column("second", sa.SmallInteger),
        sa.Column("table_id", _ID),
        *(sa.Column(name, sa.String(8)) for name in ("ruling", "played", "manner")),
        indexed=("table_id",),
    )


def _finding() -> None:
    _table(
        "seeks",
        ["id"],
        _needed("id", _ID),
        _needed("player", _KEY),
        _needed("pool", sa.String(64)),
        _needed("rating", sa.Integer),
        _needed("name", sa.Text),
        sa.Column("portrait", sa.SmallInteger),
        _needed("avoid", sa.Text),
        _needed("made_at", sa.BigInteger),
        _needed("seen_at", sa.BigInteger),
        sa.Column("table_id", _ID),
        sa.Column("matched_at", sa.BigInteger),
        _needed("told", sa.SmallInteger),
        indexed=("seen_at",),
    )
    op.create_index("ix_seeks_player", "seeks", ["player"], unique=True)
    _table("open_tables", ["table_id"], _needed("table_id", _ID), _owned_by_a_table("open_tables"))


def _history() -> None:
    _table("results", ["deal_id"], _needed("deal_id", _ID), _needed("result", sa.Text))
    _table(
        "played",
        ["player", "ended_at", "deal_id"],
        _needed("player", _KEY),
        _needed("ended_at", sa.BigInteger),
        _needed("deal_id", _ID),
        _needed("game", _GAME),
        _needed("result", sa.String(8)),
        _needed("rated", sa.SmallInteger),
        _needed("people", sa.SmallInteger),
        sqlite_with_rowid=False,
    )
    kind = ["player", "game", "result", "rated", "people", "ended_at"]
    op.create_index("ix_played_kind", "played", kind)
    _table(
        "standings",
        ["player", "game"],
        _needed("player", _KEY),
        _needed("game", _GAME),
        _needed("tally", sa.Text),
        sa.Column("listed", sa.Integer),
    )
    op.create_index("ix_standings_listed", "standings", ["game", "listed"])
    op.add_column("deals", sa.Column("to_settle", sa.SmallInteger))
    unsettled = sa.text("to_settle IS NOT NULL")
    where: Any = {"sqlite_where": unsettled, "postgresql_where": unsettled}
    op.create_index("ix_deals_to_settle", "deals", ["to_settle"], **where)
