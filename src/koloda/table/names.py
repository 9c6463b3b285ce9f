"""What each seat is called."""

from collections.abc import Sequence

from koloda.locales import say
from koloda.table.state import Hand, Seat


def name_of(seat: Seat, lang: str) -> str:
    if seat.name or seat.player is None:
        return seat.name
    if seat.owner or (isinstance(seat, Hand) and seat.left):
        return say("table.player", lang, number=seat.number + 1)
    return say(f"table.bot.{seat.number}", lang)


def names_of(seats: Sequence[Seat], lang: str) -> list[str]:
    return [name_of(seat, lang) for seat in seats]
