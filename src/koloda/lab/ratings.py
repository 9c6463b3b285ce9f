"""Elo ratings fitted to all the games at once (Bradley-Terry), so their order does not matter."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from koloda.lab.intervals import Z95, Estimate

_ELO = 400 / math.log(10)
_PRIOR = 0.5  # points each way in every pairing, which keeps a clean sweep finite


class Meeting(NamedTuple):
    """Two bots, and for each deal that they played its number and the points of each."""

    first: int
    second: int
    deals: NDArray[np.int64]
    won: NDArray[np.float64]
    lost: NDArray[np.float64]


def ratings(bots: int, meetings: Sequence[Meeting]) -> list[Estimate]:
    """They average zero. Intervals take a deal as one unit, across all the pairings."""
    sides = np.zeros((len(meetings), bots))
    for side, meeting in zip(sides, meetings, strict=True):
        side[meeting.first], side[meeting.second] = 1, -1
    won = np.array([meeting.won.sum() + _PRIOR for meeting in meetings])
    played = won + [meeting.lost.sum() + _PRIOR for meeting in meetings]

    strength = np.zeros(bots)
    for _ in range(200):  # Newton's method
        chance = 1 / (1 + np.exp(-sides @ strength))
        curvature = sides.T * (played * chance * (1 - chance)) @ sides
        inverse = np.linalg.inv(curvature + 1 / bots) - 1 / bots  # with the mean held at zero
        step = inverse @ sides.T @ (won - played * chance)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break

    # The sandwich estimate: how far each deal pulls on each rating.
    pulls = np.zeros((1 + max(meeting.deals.max(initial=0) for meeting in meetings), bots))
    for meeting, side, expected in zip(meetings, sides, chance, strict=True):
        pulls[meeting.deals] += np.outer(
            meeting.won - expected * (meeting.won + meeting.lost), side
        )
    spread = pulls.T @ pulls + sides.T * (_PRIOR * (chance**2 + (1 - chance) ** 2)) @ sides
    margins = Z95 * np.sqrt(np.diag(inverse @ spread @ inverse))
    return [
        Estimate(*(round(float(_ELO * (own + way * margin)), 1) + 0.0 for way in (0, -1, 1)))
        for own, margin in zip(strength, margins, strict=True)
    ]
