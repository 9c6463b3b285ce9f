"""What each seat is called."""

from collections.abc import Sequence

from koloda.locales import say
from koloda.table.state import DealSeat, Seat

_JOINER = "\u200d"  # holds an emoji together


def one_line(name: str) -> str:
    """With nothing in it that could turn or hide the text around it."""
    letters = (c for c in " ".join(name.split()) if c.isprintable() or c == _JOINER)
    return "".join(letters).strip(f" {_JOINER}")


def name_of(seat: Seat, lang: str) -> str:
    if seat.name or seat.player is None:
        return seat.name
    person = seat.owner or (isinstance(seat, DealSeat) and seat.left)
    key = "table.player" if person else f"table.bot.{seat.number}"
    return say(key, lang, number=seat.number + 1)


def names_of(seats: Sequence[Seat], lang: str) -> list[str]:
    return [name_of(seat, lang) for seat in seats]
