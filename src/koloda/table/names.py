"""What each seat is called."""

from collections.abc import Sequence
from functools import cache

from koloda.locales import say
from koloda.table.state import Hand, Seat

_JOINER = "\u200d"  # holds an emoji together


def one_line(name: str) -> str:
    """With nothing in it that could turn or hide the text around it."""
    letters = (c for c in " ".join(name.split()) if c.isprintable() or c == _JOINER)
    return "".join(letters).strip(f" {_JOINER}")


def name_of(seat: Seat, lang: str) -> str:
    if seat.name or seat.player is None:
        return seat.name
    if seat.owner or (isinstance(seat, Hand) and seat.left):
        return _numbered(seat.number, lang, bot=False)
    return _numbered(seat.number, lang, bot=True)


@cache
def _numbered(number: int, lang: str, bot: bool) -> str:
    return say(f"table.bot.{number}" if bot else "table.player", lang, number=number + 1)


def names_of(seats: Sequence[Seat], lang: str) -> list[str]:
    return [name_of(seat, lang) for seat in seats]
