"""The club's tables. A change here needs a new migration, and a new `REVISION`."""

from sqlalchemy import BigInteger, Column, Index, Integer, SmallInteger, String, Table, Text

from koloda.server.db.schema import metadata

players = Table(
    "players",
    metadata,
    Column("key", String(64), primary_key=True),
    Column(
        "id", String(16), nullable=False, index=True
    ),  # public; empty if deleted, or merged unused
    Column("merged_into", String(64), index=True),
    Column("profile", Text, nullable=False),  # a `Profile`, as JSON
    Column("name", Text, nullable=False),  # these two repeat it, for lists of people
    Column("portrait", SmallInteger),
    Column("recovery", String(64), index=True),  # the hash of a recovery link's secret
    Column("reconnect_at", BigInteger, index=True),  # its connections must say again who they are
)

devices = Table(  # a token with no row here is the player whose key is its hash
    "devices",
    metadata,
    Column("holder", String(64), primary_key=True),
    Column("player", String(64), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("cookie", String(64), index=True),  # the hash of its secret
    Column("added_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),
)

codes = Table(  # that add a device, one for each player at most
    "codes",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("code", String(64), nullable=False, index=True),  # its hash
    Column("expires_at", BigInteger, nullable=False),
)

results = Table(
    "results",
    metadata,
    Column("deal_id", String(16), primary_key=True),  # so a deal is counted once
    Column("result", Text, nullable=False),  # a `Result`, as JSON
)

played = Table(  # a player's way to their results, with a `history.Kind`
    "played",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("ended_at", BigInteger, primary_key=True),
    Column("deal_id", String(16), primary_key=True),
    Column("game", String(32), nullable=False),
    Column("result", String(8), nullable=False),
    Column("rated", SmallInteger, nullable=False),
    Column("people", SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)
Index("ix_played_kind", *played.c["player", "game", "result", "rated", "people", "ended_at"])

standings = Table(
    "standings",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("tally", Text, nullable=False),  # a `Tally`, as JSON
    Column("listed", Integer),  # the rating, if it belongs on the leaderboard
)
Index("ix_standings_listed", *standings.c["game", "listed"])
