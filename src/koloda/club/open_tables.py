"""Which tables a stranger is shown."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, TypedDict

from koloda.club.players import Identity
from koloda.engine.rules import Value
from koloda.games import rules
from koloda.table import ids
from koloda.table.core.contests import is_rated
from koloda.table.names import name_of
from koloda.table.state import Lobby

MOST_LISTED = 50
MOST_CONSIDERED = 200


class Occupied(NamedTuple):
    id: str
    lobby: Lobby
    playing: bool
    present: Collection[str]


class OpenTable(TypedDict):
    id: str
    game: str
    options: dict[str, Value]  # those that are not the usual ones
    host: str
    portrait: int | None
    people: int
    seats: int
    clock: int
    rated: bool
    playing: bool  # so a newcomer plays from the next deal


def blocks(one: Identity, other: Identity) -> bool:
    return any(ids.public_id(key) in one.profile.blocked for key in other.keys)


def welcomes(table: Occupied) -> bool:
    return table.lobby.is_open and not table.lobby.members.isdisjoint(table.present)


def listed(
    tables: Iterable[Occupied], people: Mapping[str, Identity], me: Identity, lang: str
) -> list[OpenTable]:
    """`people` has their members. Those that are between deals come first."""

    def suits(lobby: Lobby) -> bool:
        members = [people[key] for key in lobby.members]
        apart = any(own.key == me.key or blocks(own, me) or blocks(me, own) for own in members)
        return lobby.host is not None and not (apart or people[lobby.host].profile.banned)

    shown = sorted((t for t in tables if suits(t.lobby)), key=lambda t: (t.playing, t.id))
    return [_line(table, people, lang) for table in shown[:MOST_LISTED]]


def _line(table: Occupied, people: Mapping[str, Identity], lang: str) -> OpenTable:
    lobby, game = table.lobby, rules(table.lobby.game)
    seat = next((seat for seat in lobby.seats if seat.owner == lobby.host), None)
    profile = people[lobby.host or ""].profile
    return {
        "id": table.id,
        "game": lobby.game,
        "options": {k: v for k, v in lobby.options.items() if v != game.option(k).default},
        "host": name_of(seat, lang) if seat and not profile.name_locked else profile.name,
        "portrait": seat.portrait if seat else profile.portrait,
        "people": sum(seat.kind == "person" for seat in lobby.seats),
        "seats": len(lobby.seats),
        "clock": lobby.clock,
        "rated": is_rated(lobby),
        "playing": table.playing,
    }
