"""What a simulation found."""

import math
from bisect import bisect_left
from dataclasses import asdict, dataclass, field
from itertools import accumulate
from typing import Any

from koloda.display import Tabular
from koloda.engine.rules import Value
from koloda.errors import KolodaError, quoted, suggestion
from koloda.lab.intervals import Z95, Estimate, share

ENDINGS = ("wins", "losses", "drawn", "stalled")
QUANTILES = {"shortest": 0, "median": 0.5, "p90": 0.9, "p99": 0.99, "longest": 1}


@dataclass(frozen=True)
class Outcomes:
    """How some games ended for one player. A stalled game is not among the `drawn`."""

    wins: int = 0
    losses: int = 0
    drawn: int = 0
    stalled: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.drawn + self.stalled

    def share(self, ending: str) -> Estimate:
        """Of "wins", "losses", "drawn" or "stalled", with its 95% interval."""
        if ending not in ENDINGS:
            hint = suggestion(ending, ENDINGS)
            raise KolodaError("lab.error.value", name="share", value=quoted(ending), hint=hint)
        return share(getattr(self, ending), self.games)

    def to_dict(self) -> dict[str, Any]:
        shares = {ending: asdict(self.share(ending)) for ending in ENDINGS}
        return {"games": self.games, **asdict(self), "shares": shares}


@dataclass(frozen=True)
class Lengths:
    """How many rounds the games lasted, the stalled ones aside."""

    counts: dict[int, int] = field(default_factory=dict)  # games by their rounds, rising

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> Estimate | None:
        if not (games := self.games):
            return None
        mean = sum(rounds * count for rounds, count in self.counts.items()) / games
        squares = sum((rounds - mean) ** 2 * count for rounds, count in self.counts.items())
        margin = Z95 * math.sqrt(squares / max(1, games - 1) / games)
        return Estimate(mean, max(0.0, mean - margin), mean + margin)

    def quantile(self, part: float) -> int | None:
        """The rounds within which this part of the games was over: 0.5 gives the median."""
        if not self.counts:
            return None
        over = list(accumulate(self.counts.values()))
        return list(self.counts)[bisect_left(over, min(part, 1) * over[-1])]

    def to_dict(self) -> dict[str, Any]:
        mean = self.mean
        return {
            "mean": mean and asdict(mean),
            **{name: self.quantile(part) for name, part in QUANTILES.items()},
            "counts": {str(rounds): count for rounds, count in self.counts.items()},
        }


@dataclass(frozen=True)
class Stats(Tabular):
    """Totals over the games played. They depend on the seed, and not on the workers."""

    game: str
    players: int
    dealer: int
    options: dict[str, Value]
    bots: tuple[str, ...]
    seed: int
    games: int
    moves: int
    rounds: int
    wins: tuple[int, ...]  # by seat
    losses: tuple[int, ...]
    draws: int  # the stalled ones included
    stalled: int
    seconds: float = field(compare=False)  # of play, without compiling
    finished: bool = True
    lengths: Lengths = field(default_factory=Lengths, repr=False)
    first_mover: Outcomes = field(default=Outcomes(), repr=False)
    # For one hand of each deal, by the trumps dealt to it. Empty in a game without trumps.
    by_trumps: tuple[Outcomes, ...] = field(default=(), repr=False)

    @property
    def by_seat(self) -> tuple[Outcomes, ...]:
        return tuple(
            Outcomes(won, lost, self.draws - self.stalled, self.stalled)
            for won, lost in zip(self.wins, self.losses, strict=True)
        )

    def to_dict(self) -> dict[str, Any]:
        fields = vars(self) | {"by_seat": self.by_seat}
        return {name: _plain(value) for name, value in fields.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return value.to_dict() if isinstance(value, Outcomes | Lengths) else value
