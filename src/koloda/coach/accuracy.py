"""Accuracy: what a player gave away, against what moves picked at random would have.

A choice counts for as much as could be lost by it. So a forced move counts for nothing, and neither
does a move in a game that is lost, or won, whatever is played.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

LEAST_LOSS = 0.02  # of winning chances; the playouts' model of the players is no finer than this
_MOST_A_MOVE = 0.25  # so that one slip in an ending does not decide the figure
_ENOUGH = 0.02  # at stake in a game; what is short of this counts as played at random


@dataclass(frozen=True)
class Stake:
    """Of one choice or several, in winning chances."""

    given_away: float = 0.0
    at_random: float = 0.0

    @classmethod
    def of(cls, own: float, others: Sequence[float]) -> "Stake":
        """From the move's loss, and each other move's. What would not be marked earns no credit."""
        gaps = [min(_MOST_A_MOVE, gap) if gap >= LEAST_LOSS else 0.0 for gap in (own, *others)]
        return cls(gaps[0], sum(gaps) / len(gaps))

    @classmethod
    def total(cls, stakes: Iterable["Stake"]) -> "Stake":
        stakes = list(stakes)
        return cls(sum(s.given_away for s in stakes), sum(s.at_random for s in stakes))

    @property
    def is_telling(self) -> bool:
        return self.at_random >= _ENOUGH

    @property
    def accuracy(self) -> float:
        """100 if nothing was given away, 50 for as much as at random, and 0 for twice that."""
        untested = max(0.0, _ENOUGH - self.at_random)
        return max(0.0, 100 - 50 * (self.given_away + untested) / (self.at_random + untested))
