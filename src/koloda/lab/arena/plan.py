"""What is to be played. A match is one pairing on one deal, from every seat."""

import uuid
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, permutations

from koloda.bots.loading import SEEDS, is_level
from koloda.engine.game import Game
from koloda.engine.origin import Origin
from koloda.engine.rules import Settings
from koloda.engine.seeds import derive
from koloda.lab.arena.entrants import Entry


@dataclass(frozen=True, eq=False)
class Plan:
    settings: Settings
    entries: dict[str, Entry]
    deals: int
    alone: bool
    gauntlet: bool
    seed: int
    token: str = field(default_factory=lambda: uuid.uuid4().hex)  # a worker knows the run by it

    @cached_property
    def names(self) -> list[str]:
        return list(self.entries)

    @cached_property
    def guests(self) -> list[str]:
        """The entrants that are a user's own code."""
        return [name for name, entry in self.entries.items() if not is_level(entry)]

    @cached_property
    def pairings(self) -> list[tuple[int, int]]:
        pairs = (permutations if self.alone else combinations)(range(len(self.entries)), 2)
        return [(one, other) for one, other in pairs if one == 0 or not self.gauntlet]

    @cached_property
    def seatings(self) -> list[list[bool]]:
        """For each game of a match, whether each seat is the pairing's first bot's."""
        seats = range(self.settings.players)
        if self.alone:
            return [[seat == own for seat in seats] for own in seats]
        return [[seat % 2 == own for seat in seats] for own in range(2)]

    @property
    def matches(self) -> int:
        """They are numbered deal by deal, so a run that is cut short has every pairing."""
        return self.deals * len(self.pairings)

    def deal(self, number: int) -> Game:
        return Game(Origin(self.settings, derive(self.seed, f"arena deal {number}")))

    def bot_seed(self, deal: int, seat: int) -> int:
        """It is the seat's, so luck changes sides with the cards, and tells nothing of them."""
        return derive(self.seed, f"arena bot {deal} {seat}") % SEEDS
