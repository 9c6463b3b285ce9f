"""A player's strength at one game, by openskill's Bradley–Terry model, on Elo's scale."""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt
from typing import TYPE_CHECKING

from msgspec import Struct

from koloda.games.table import table_play

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

START, START_UNCERTAINTY = 1500.0, 300.0
SETTLED = 110.0  # with less uncertainty than this, a rating is no longer provisional
_LUCK = 400 / log(10) / sqrt(2)  # so that 400 points are odds of ten to one
_DRIFT = 6.0  # of uncertainty a deal, so that a rating can follow a player who improves
_A_BOTS_UNCERTAINTY = 25.0


class Rating(Struct, frozen=True, array_like=True):
    mean: float = START
    uncertainty: float = START_UNCERTAINTY  # one standard deviation

    @property
    def provisional(self) -> bool:
        return self.uncertainty > SETTLED


def of_bot(game: str, level: str) -> Rating:
    """It never changes. A game that has not measured its bots has them all at the start."""
    if level in (measured := table_play(game).bot_ratings):
        return Rating(measured[level], _A_BOTS_UNCERTAINTY)
    return Rating()


def after(side: Sequence[Rating], other: Sequence[Rating], score: float) -> Rating:
    """That of the first of `side`, once it has scored 1, 0 or a half against `other`."""
    model = _model()
    teams = [[model.rating(r.mean, r.uncertainty) for r in team] for team in (side, other)]
    new = model.rate(teams, scores=[score, 1 - score])[0][0]
    return Rating(round(new.mu, 2), round(min(new.sigma, START_UNCERTAINTY), 2))


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=START, sigma=START_UNCERTAINTY, beta=_LUCK, tau=_DRIFT)
