"""The database's tables. A change here needs a new migration, and a new `REVISION`."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, String, Table, Text

REVISION = "0002"

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _owned_by(parent: str) -> ForeignKey:
    return ForeignKey(f"{parent}.id", ondelete="CASCADE")


# Times are milliseconds since 1970, and a holder is the SHA-256 of a token.

tables = Table(
    "tables",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("version", Integer, nullable=False),  # a write names the one that it builds on
    Column("state", Text, nullable=False),  # `State`, as JSON
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False, index=True),
    Column("moved_at", BigInteger),  # when its clock last started
)

members = Table(
    "members",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
    Column("holder", String(64), primary_key=True, index=True),
)

receipts = Table(
    "receipts",
    metadata,
    Column("table_id", String(16), _owned_by("tables"), primary_key=True),
    Column("holder", String(64), primary_key=True),
    Column("message_id", String(64), primary_key=True),
    Column("version", Integer, nullable=False),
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
)

moves = Table(
    "moves",
    metadata,
    Column("deal_id", String(16), _owned_by("deals"), primary_key=True),
    Column("number", Integer, primary_key=True),  # of the first of them, from 1
    Column("moves", Text, nullable=False),  # JSON: [seat, move] for each that landed together
    Column("made_at", BigInteger, nullable=False),
    Column("returned", Text),  # JSON: the waiting moves that they handed back, by seat
)

records = Table(  # of deals whose table has expired, so that their links go on working
    "records",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("ended_at", BigInteger, nullable=False, index=True),
    Column("record", Text, nullable=False),
)

marks = Table(
    "marks",
    metadata,
    Column("name", String(32), primary_key=True),
    Column("at", BigInteger, nullable=False),
)
EXPIRY_BEGAN = "expiry_began"  # no table counts as idle from before this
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
