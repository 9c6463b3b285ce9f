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
    added = Z95**2 / 2
    count = seen.size + 2 * added
    middle = (float(seen.sum()) + added) / count
    variance = (float(np.square(seen).sum()) + added) / count - middle**2
    margin = Z95 * math.sqrt(variance / count)
    return Estimate(float(seen.mean()), max(0.0, middle - margin), min(1.0, middle + margin))
