"""The coach: hints, reviews, lessons and puzzles. Nothing here needs Numba until it is asked."""

from koloda.games import rules


def covers(game: str) -> bool:
    """Whether a game has choices to advise on."""
    return rules(game).skill
