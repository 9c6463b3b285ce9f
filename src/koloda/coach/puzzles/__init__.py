"""Endgames of two-player Podkidnoy in which one move wins, and the obvious one does not."""

from datetime import date
from functools import cache
from pathlib import Path

from koloda.coach.puzzles.puzzle import Puzzle, read_puzzles

FILE = Path(__file__).parent / "puzzles.txt"
_FIRST_DAY = date(2026, 12, 21)  # a Monday: each seven puzzles run from easy to fiendish


@cache
def collection() -> tuple[Puzzle, ...]:
    """In order of their numbers, from 1. Links name those, so puzzles are only ever added."""
    return read_puzzles(FILE.read_text(encoding="utf-8"))


def of_the_day(day: date) -> Puzzle:
    puzzles = collection()
    return puzzles[(day - _FIRST_DAY).days % len(puzzles)]
