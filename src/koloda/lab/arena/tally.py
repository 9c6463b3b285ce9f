"""What workers hand back. Tallies add up to the same in any order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from koloda.locales import Phrase

KEPT_FORFEITS = 10  # for each bot


class Match(NamedTuple):
    """Sums over a match's games, for the pairing's first bot."""

    number: int
    wins: int
    draws: int
    losses: int
    losers: int  # seats, whoever's they were
    points_for: float  # towards the ratings
    points_against: float


@dataclass(frozen=True)
class Forfeit:
    """A game that a bot gave up. `koloda.load(record)` is the position in which it failed."""

    bot: str
    opponent: str
    deal: int
    seat: int
    reason: str
    traceback: str = field(compare=False, repr=False)
    record: str = field(compare=False, repr=False)
    _why: Phrase = field(compare=False, repr=False)


def reason_of(forfeit: Forfeit) -> Phrase:
    """Its `reason`, to be said in any language."""
    return forfeit._why  # noqa: SLF001


@dataclass
class Clock:
    """One entrant's moves, and the CPU time of all its calls."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0


@dataclass
class Tally:
    matches: list[Match] = field(default_factory=list)
    clocks: dict[str, Clock] = field(default_factory=dict)
    forfeited: Counter[str] = field(default_factory=Counter)
    forfeits: list[Forfeit] = field(default_factory=list)
    seconds: float = 0.0  # that the workers took

    def add(self, other: "Tally") -> None:
        self.matches += other.matches
        self.seconds += other.seconds
        self.forfeited += other.forfeited
        for name, clock in other.clocks.items():
            own = self.clocks.setdefault(name, Clock())
            own.moves += clock.moves
            own.seconds += clock.seconds
            own.slowest = max(own.slowest, clock.slowest)
        self.keep(other.forfeits)

    def keep(self, forfeits: list[Forfeit]) -> None:
        """Only each bot's earliest, whichever worker was first to finish."""
        every = self.forfeits + forfeits
        every.sort(key=lambda one: (one.deal, one.bot, one.opponent, one.seat, one.record))
        seen: Counter[str] = Counter()
        self.forfeits = []
        for forfeit in every:
            seen[forfeit.bot] += 1
            if seen[forfeit.bot] <= KEPT_FORFEITS:
                self.forfeits.append(forfeit)
