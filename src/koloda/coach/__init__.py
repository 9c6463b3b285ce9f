"""The coach: hints, reviews, lessons and puzzles. Nothing here needs Numba until it is asked."""

from koloda import bots
from koloda.games import rules


def covers(game: str) -> bool:
    """Whether a game has choices to advise on."""
    return rules(game).skill


def prepare(game: str) -> None:
    """The coach thinks with master's kernels."""
    bots.prepare(game, "master")
