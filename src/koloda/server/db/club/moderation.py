"""What the server's owner can do about a player, while servers run on the same database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

import sqlalchemy as sa
from msgspec.json import decode
from sqlalchemy.exc import SQLAlchemyError

from koloda.club.players import Profile
from koloda.errors import KolodaError, quoted
from koloda.server.db import engine as database
from koloda.server.db.club import crowds, results, seeks
from koloda.server.db.club import players as player_rows
from koloda.server.db.club.schema import devices, players
from koloda.server.db.schema import tables, visits
from koloda.table import ids
from koloda.table.state import Lobby

MOST_FOUND = 100
_LATEST_TABLES = 5000


class Player(TypedDict):
    player: str
    name: str
    at_tables: list[str]  # other names that they go by
    name_locked: bool
    banned: bool


@contextmanager
def opened(db: str | None) -> Iterator[sa.Engine]:
    """A mistyped path makes no new database."""
    place = database.locate(db)
    if isinstance(place, Path) and not place.is_file():
        raise KolodaError("store.backup.missing", db=place)
    engine = database.connect(place)
    try:
        yield engine
    except SQLAlchemyError as error:
        why = database.reason_of(error)
        raise KolodaError("table.serve.database", db=database.name_of(place), why=why) from error
    finally:
        engine.dispose()


def find(engine: sa.Engine, text: str, only_banned: bool = False) -> list[Player]:
    """By part of a name, an id, or a table's link. Those at the latest tables come first.

    Someone who has only ever sat down is known to nothing but their table.
    """
    word, wanted = text.casefold(), set(ids.ID.findall(text))
    names: dict[str, list[str]] = {}
    with engine.connect() as db:
        lobbies = sa.select(*tables.c["id", "lobby"])
        latest = lobbies.order_by(tables.c.rewritten_at.desc()).limit(_LATEST_TABLES)
        for query in () if only_banned else (lobbies.where(tables.c.id.in_(wanted)), latest):
            for table, stored in db.execute(query):
                lobby = decode(stored, type=Lobby)
                for seat in (*lobby.seats, *lobby.former):
                    named = wanted & {table, ids.public_id(seat.owner or "")}
                    if seat.owner and (named or word in seat.name.casefold()):
                        names.setdefault(seat.owner, []).append(seat.name)
        known = sa.select(*players.c["key", "id", "name"]).where(players.c.id != "")
        known = known.where(players.c.profile.contains('"banned":true')) if only_banned else known
        for key, player, name in db.execute(known):
            if player in wanted or word in name.casefold():
                names.setdefault(key, [])
        people = crowds.identities(db, [*names][: 10 * MOST_FOUND])
    found: dict[str, Player] = {}
    for key, who in people.items():
        line = found.setdefault(who.key, _line(who.key, who.profile))
        others = dict.fromkeys([*line["at_tables"], *names[key]])
        line["at_tables"] = [name for name in others if name not in ("", line["name"])]
    return [line for line in found.values() if line["banned"] or not only_banned]


def change(engine: sa.Engine, player: str, changed: Callable[[Profile], Profile]) -> Player:
    """Every server closes the player's connections, and so learns of it."""
    with engine.connect() as db:
        key = _key_of(db, player)
    with engine.execution_options(writes=True).begin() as db:
        key, profile = player_rows.lock_one(db, key)
        results.save_profile(db, key, profile := changed(profile))
        if profile.banned:
            seeks.forget(db, [key])
        player_rows.ask_to_reconnect(db, [key])
    return _line(key, profile)


def _key_of(db: sa.Connection, player: str) -> str:
    if ids.ID.fullmatch(player):
        if found := player_rows.by_id(db, player):
            return found[0]
        for key in db.scalars(sa.union(sa.select(visits.c.holder), sa.select(devices.c.player))):
            if ids.public_id(key) == player:
                return str(key)
    raise KolodaError("owner.no_player", player=quoted(player))


def _line(key: str, profile: Profile) -> Player:
    return {
        "player": ids.public_id(key),
        "name": profile.name,
        "at_tables": [],
        "name_locked": profile.name_locked,
        "banned": profile.banned,
    }
