"""Who sits at the table, and what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from koloda.bots.loading import name_of_bot
from koloda.errors import KolodaError, RecordError, quoted, whole_number
from koloda.locales import say
from koloda.terminal.console.charset import printable
from koloda.terminal.local.saves import NOTE

if TYPE_CHECKING:
    from koloda.engine.game import Game

LONGEST_NAME = 24


@dataclass(frozen=True)
class Seat:
    name: str = ""  # if none was given, one is found in the language of the day
    bot: str = ""  # its level or `module:Class`; a person has none


def arrange_seats(
    players: int, humans: int, names: Sequence[str], levels: Sequence[str]
) -> list[Seat]:
    """The people first, then the bots: one level for all, or one each."""
    bots = players - whole_number("--humans", humans, 0, players)
    if len(names) > players:
        raise KolodaError("terminal.error.names", names=len(names), players=players)
    if len(levels) not in (1, bots):
        raise KolodaError("terminal.error.levels", levels=len(levels), bots=bots)
    levels = [name_of_bot(level) for level in levels] * (bots if len(levels) == 1 else 1)
    return read_seats([*names, *[""] * (players - len(names))], [*[""] * humans, *levels])


def read_seats(names: Sequence[str], levels: Sequence[str]) -> list[Seat]:
    seats: list[Seat] = []
    for typed, level in zip(names, levels, strict=True):
        name = " ".join(printable(typed).split())
        if len(name) > LONGEST_NAME:
            raise KolodaError("terminal.error.long_name", name=quoted(name), most=LONGEST_NAME)
        if name and name.casefold() in (seat.name.casefold() for seat in seats):
            raise KolodaError("terminal.error.same_name", name=quoted(name))
        seats.append(Seat(name, level and name_of_bot(level)))
    return seats


def names_of(seats: Sequence[Seat], lang: str, you: int | None = None) -> list[str]:
    taken = {seat.name.casefold() for seat in seats}
    spare = (name for name in say("terminal.bots", lang).split() if name.casefold() not in taken)

    def stand_in(number: int) -> str:
        if number == you:
            return say("terminal.you", lang)
        return next(spare) if seats[number].bot else say("terminal.player", lang, n=number + 1)

    return [seat.name or stand_in(number) for number, seat in enumerate(seats)]


def noted_seats(game: "Game") -> list[Seat]:
    """The seats that a save has in its notes."""
    note = game.notes[NOTE]
    for part in ("names", "bots"):
        items = note.get(part) if isinstance(note, dict) else None
        if not isinstance(items, list) or [type(item) for item in items] != [str] * game.players:
            raise RecordError("terminal.error.note", part=part)
    return read_seats(note["names"], note["bots"])
