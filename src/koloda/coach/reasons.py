"""Why a move is good, in a player's words.

A game's `reasons` module gives the facts that speak for a move, the most telling first. Each is
worked out from the view, and so is true whatever the hidden cards are.
"""

from importlib import import_module

from koloda.engine.game import View
from koloda.locales import Phrase
from koloda.moves import Move


def reasons_for(view: View, move: Move) -> list[Phrase]:
    return list(import_module(f"koloda.games.{view.rules.name}.reasons").reasons(view, move))


def reason_for(view: View, move: Move) -> Phrase | None:
    if view.legal_moves() == [move]:
        return Phrase("reason.only_move")
    return next(iter(reasons_for(view, move)), None)
