"""The kinds of mistake in Nine."""

from koloda.engine.game import View
from koloda.engine.interface import sight_of
from koloda.games.nine.casual import behind
from koloda.moves import Move


def habit_of(view: View, played: Move, better: Move) -> str | None:
    if not (played.card and better.card):
        return None
    sight = sight_of(view)
    freed, due = behind(sight, played.card.code), behind(sight, better.card.code)
    if played.card.rank == "9" and better.card.rank != "9":
        return "nine.early_nines"
    if (due & sight.hand).bit_count() > (freed & sight.hand).bit_count():
        return "nine.own_cards_wait"
    if (freed & ~sight.hand).bit_count() > (due & ~sight.hand).bit_count():
        return "nine.helping"
    return None
