"""When to suggest stronger or weaker bots to someone who plays against them alone."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from koloda.bots import LEVELS
from koloda.locales import Phrase

_SHORTEST_RUN = 3
_BY_LUCK = 1 / 8  # a run counts once an equal player would have it no more often than this


class Advice(NamedTuple):
    level: str
    seats: list[int]  # the bots that would change to it
    why: Phrase


def extended(run: int, seat: int, winners: Sequence[int], losers: Sequence[int]) -> int:
    """A run after one more deal. It counts wins in a row, or losses below zero; a draw ends it."""
    if seat in winners:
        return max(run, 0) + 1
    return min(run, 0) - 1 if seat in losers else 0


def advice(run: int, levels: Mapping[int, str], winners: int, players: int) -> Advice | None:
    """`levels` are the bots', by seat. Advice that was not taken comes again after another run."""
    share = winners / players if run > 0 else 1 - winners / players
    if not run or not levels or not set(levels.values()) <= set(LEVELS) or not 0 < share < 1:
        return None
    if run % next(length for length in count(_SHORTEST_RUN) if share**length <= _BY_LUCK):
        return None
    now = (min if run > 0 else max)(map(LEVELS.index, levels.values()))
    step = now + (1 if run > 0 else -1)
    if step not in range(len(LEVELS)):
        return None
    seats = [seat for seat, level in levels.items() if level == LEVELS[now]]
    why = Phrase("ladder.wins" if run > 0 else "ladder.losses", count=abs(run))
    return Advice(LEVELS[step], seats, why)
