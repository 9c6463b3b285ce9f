"""All that a tournament knows."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from koloda.engine.rules import Value
from koloda.locales import say
from koloda.table.core.contests import CLOCK

MOST_PLAYERS = 128
MOST_ALL_PLAY_ALL = 12
MOST_ENTRIES = 256  # with those who have gone
MOST_ROUNDS = 30
MOST_REPLAYS = 3  # of one pairing
MOST_UNFINISHED = 20  # that one person runs
LONGEST_TITLE = 60

System = Literal["swiss", "all"]
Status = Literal["in", "left", "removed"]
Verdict = Literal["first", "second", "draw", "neither"]  # who won
Manner = Literal["played", "gave_up", "clock"]

POINTS: dict[Verdict, tuple[float, float]] = {
    "first": (1, 0),
    "second": (0, 1),
    "draw": (0.5, 0.5),
    "neither": (0, 0),
}


class Terms(Struct, frozen=True, kw_only=True):
    """What the organiser has chosen. It is stored as JSON, so give a new field a default."""

    title: str = ""
    system: System = "swiss"
    game: str = "podkidnoy"
    options: dict[str, Value] = {}
    clock: int = CLOCK
    strict: bool = False
    rated: bool = False
    closed: bool = False  # to newcomers


class Entrant(Struct, frozen=True):
    number: int  # from 1, in order of coming
    player: str | None  # their key, until they are deleted
    name: str
    portrait: int | None = None
    status: Status = "in"

    def called(self, lang: str) -> str:
        return self.name or say("table.player", lang, number=self.number)


class Pairing(Struct, frozen=True):
    """The deal and the organiser each have a field of their own, so neither undoes the other."""

    round: int
    board: int
    first: int  # these two are entrants' numbers, in the order of their seats
    second: int | None  # None in a bye
    table: str | None = None
    replays: int = 0
    ruling: Verdict | None = None
    played: Verdict | None = None
    manner: Manner | None = None
    dealt: bool = False

    @property
    def result(self) -> Verdict | None:
        return self.ruling or self.played

    @property
    def people(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


class Tournament(Struct, frozen=True):
    id: str
    organiser: str | None  # a key
    terms: Terms
    finished: bool = False
    entrants: tuple[Entrant, ...] = ()
    pairings: tuple[Pairing, ...] = ()  # by round and board

    @property
    def round(self) -> int:
        """0 before the first."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.status == "in"]

    @property
    def listed(self) -> list[Entrant]:
        """Someone who went without ever being paired has left no mark."""
        paired = {number for pairing in self.pairings for number in pairing.people}
        return [e for e in self.entrants if e.status == "in" or e.number in paired]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.result is None]

    def entrant(self, number: int) -> Entrant:
        return self.entrants[number - 1]

    def entry_of(self, keys: Collection[str]) -> Entrant | None:
        """Two players who have become one may have two, of which only one is in."""
        own = [entrant for entrant in self.entrants if entrant.player in keys]
        return min(own, key=lambda entrant: entrant.status != "in", default=None)
