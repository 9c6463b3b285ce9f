"""The database's tables. A change here needs a new migration, and a new `REVISION`."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    String,
    Table,
    Text,
)

REVISION = "0004"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _owned_by(parent: str) -> ForeignKey:
    return ForeignKey(f"{parent}.id", ondelete="CASCADE")


# Times are milliseconds since 1970, and a holder is a player's key. See club/schema.py.

tables = Table(
    "tables",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("lobby", Text, nullable=False),  # these three are parts of `State`, as JSON
    Column("score", Text, nullable=False),
    Column("deal", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("rewritten_at", BigInteger, nullable=False, index=True),  # an ordinary move does not
)

changes = Table(  # only appended to
    "changes",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("made_at", BigInteger, nullable=False),
    Column("starts_clock", SmallInteger, nullable=False),  # 0 or 1
    Column("progress", Text, nullable=False),  # `DealProgress` after it, as JSON
    Column("deal_id", String(16)),
    Column("moves", Text),  # JSON: [seat, move] for each that landed
    Column("returned", Text),  # JSON: the waiting moves that they handed back, by seat
    Column("holder", String(64)),  # these two are the receipt, so that a message counts once
    Column("message_id", String(64)),
    sqlite_with_rowid=False,
)
_sent = changes.c.message_id.is_not(None)
_receipt = changes.c["table_id", "message_id", "holder"]
Index("ix_changes_receipt", *_receipt, unique=True, sqlite_where=_sent, postgresql_where=_sent)

members = Table(
    "members",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
    Column("holder", String(64), primary_key=True, index=True),
)

visits = Table(  # everyone who has ever been a member, so that a deleted player can be found
    "visits",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
    Column("holder", String(64), primary_key=True, index=True),
)

family_links = Table(  # a table that has any never expires
    "family_links",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("table_id", String(16), _owned_by("tables"), nullable=False, index=True),
    Column("code", String(64), nullable=False),  # kept as it is, so that it can be shown again
    Column("member", Text, nullable=False),  # a `family.Member`, as JSON
    Column("maker", String(64), nullable=False, index=True),
    Column("opener", String(64), index=True),  # the last
    Column("made_at", BigInteger, nullable=False),
)

open_tables = Table(  # those whose `Lobby.is_open`
    "open_tables",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
)

deals = Table(
    "deals",
    metadata,
    Column("id", String(16), primary_key=True),  # apart from the table's, so a link can be shared
    Column("table_id", String(16), _owned_by("tables"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("game", String(32), nullable=False),
    Column("dealt_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    Column("outcome", Text),  # JSON
    Column("record", Text),
    Column("seats", Text),  # JSON: a `history.StoredSeat` for each, as it was dealt
    Column("to_settle", SmallInteger),  # 1 while it is a contest in play
)
_unsettled = deals.c.to_settle.is_not(None)
Index("ix_deals_to_settle", deals.c.to_settle, sqlite_where=_unsettled, postgresql_where=_unsettled)

records = Table(  # of deals whose table has expired, so that their links go on working
    "records",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("ended_at", BigInteger, nullable=False, index=True),
    Column("record", Text, nullable=False),
    Column("seats", Text),
)

marks = Table(
    "marks",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("at", BigInteger, nullable=False),
)
EXPIRY_BEGAN = "expiry_began"  # no table counts as idle from before this
HOME_NETWORK = "home_network"  # while it is there, the server opens to the home network
PROBED = "probed"  # written to learn whether the database can be written again

# These two are used only where several processes share the database.

processes = Table(
    "processes",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("seen_at", BigInteger, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", String(16), primary_key=True),
    Column("process_id", String(16), _owned_by("processes"), primary_key=True, index=True),
    Column("holders", Text, nullable=False),  # with spaces between
    Column("since", BigInteger, nullable=False),  # when the table last stood empty
)
