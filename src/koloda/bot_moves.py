"""The moves that a bot made for a person, so that a log or a review does not call them theirs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from koloda.locales import say

if TYPE_CHECKING:
    from koloda.engine.events import Event

NOTE = "bot_moves"  # the key in a record's notes

# A seat, and the numbers of the first and last move of a stretch. With no last, it goes on.
Stretch = tuple[int, int, int | None]
BotMoves = tuple[Stretch, ...]

_MOST = 1000
_CHOSEN = frozenset(
    "lead throw_in beat transfer take give_up pass done swap lay pull flip show_trump".split()  # noqa: SIM905
)


def is_bots(stretches: BotMoves, seat: int | None, move: int) -> bool:
    return any(seat == own and first <= move <= (last or move) for own, first, last in stretches)


def by_bot(stretches: BotMoves, event: "Event") -> bool:
    """Whether the event is such a move. What follows from one, such as a draw, is the person's."""
    return event.kind in _CHOSEN and is_bots(stretches, event.seat, event.move)


def narration(
    stretches: BotMoves, event: "Event", lang: str, names: Sequence[str], you: int | None
) -> str:
    if not (stretches and by_bot(stretches, event)):
        return event.say(lang, names, you)
    names = [
        say("seat.by_bot", lang, name=name) if seat == event.seat else name
        for seat, name in enumerate(names)
    ]
    return event.say(lang, names, None if you == event.seat else you)


def up_to(stretches: BotMoves, moves: int) -> BotMoves:
    """Those among the first so many moves, each with its end."""
    return tuple(
        (seat, first, min(last or moves, moves))
        for seat, first, last in stretches
        if first <= moves
    )


def read(noted: object) -> BotMoves:
    """From a record's notes or a message. Anyone may write notes, so other shapes are not ours."""
    rows = noted[:_MOST] if isinstance(noted, list) else []
    return tuple(
        (row[0], row[1], row[2])
        for row in rows
        if isinstance(row, list)
        and [type(part) for part in row] in ([int, int, int], [int, int, type(None)])
    )
