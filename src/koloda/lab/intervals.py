"""95% intervals."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

Z95 = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def mean_share(shares: ArrayLike) -> Estimate:
    """The mean of independent shares, each from 0 to 1, such as a bot's score on each deal.

    About two made-up shares of 0 and two of 1 join those seen, so the interval has a width even
    when all are alike. On wins and losses alone it is Agresti and Coull's.
    """
    seen = np.asarray(shares, dtype=float)
    return _estimate(seen.size, float(seen.sum()), float(np.square(seen).sum()))


def share(count: int, games: int) -> Estimate:
    """Agresti and Coull's interval for something that happened in `count` of the games."""
    return _estimate(games, count, count)


def _estimate(size: int, total: float, squares: float) -> Estimate:
    added = Z95**2 / 2
    count = size + 2 * added
    middle = (total + added) / count
    margin = Z95 * math.sqrt(((squares + added) / count - middle**2) / count)
    return Estimate(total / max(1, size), max(0.0, middle - margin), min(1.0, middle + margin))
