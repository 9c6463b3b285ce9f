"""The habits that cost a player most, from the mistakes in their reviewed games.

A game's `habits` module, if it has one, names the kind of a mistake. A kind is a habit only once
it has come often enough.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

MOST = 3
LEAST_TIMES, LEAST_GAMES = 4, 3
_LEAST_SHARE = 0.25  # of the player's deals of that game
_LEAST_COST = 0.03  # of winning chances, at an average deal


@dataclass(frozen=True)
class Mistake:
    number: int  # of the move, from 1
    move: str
    best: str
    loss: float
    habit: str | None

    def __post_init__(self) -> None:
        if not 0 <= self.loss <= 1:
            raise ValueError(self.loss)


@dataclass(frozen=True)
class Reviewed:
    """One seat's part in one deal."""

    game: str
    decisions: int
    mistakes: list[Mistake]


@dataclass(frozen=True)
class Habit:
    game: str
    name: str
    examples: list[tuple[str, Mistake]]  # each with its deal, the costliest first
    of: int  # deals of that game in which the player had a choice

    @property
    def deals(self) -> int:
        return len({deal for deal, _ in self.examples})

    @property
    def lost(self) -> float:
        return sum(mistake.loss for _, mistake in self.examples)

    @property
    def is_established(self) -> bool:
        return (
            len(self.examples) >= LEAST_TIMES
            and self.deals >= max(LEAST_GAMES, _LEAST_SHARE * self.of)
            and self.lost >= _LEAST_COST * self.of
        )


def costliest(history: Mapping[str, Reviewed]) -> list[Habit]:
    """`history` is by deal. Each game's evidence is counted apart."""
    played = Counter(deal.game for deal in history.values() if deal.decisions)
    kinds: defaultdict[tuple[str, str], list[tuple[str, Mistake]]] = defaultdict(list)
    for deal, reviewed in history.items():
        for mistake in reviewed.mistakes:
            if mistake.habit and reviewed.decisions:
                kinds[reviewed.game, mistake.habit].append((deal, mistake))
    habits = [
        Habit(game, name, sorted(found, key=lambda example: -example[1].loss), played[game])
        for (game, name), found in kinds.items()
    ]
    return sorted((h for h in habits if h.is_established), key=lambda h: -h.lost)[:MOST]
