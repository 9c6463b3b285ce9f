"""Why a move is good, in a player's words.

A game's `reasons` module, if it has one, gives the facts that speak for a move, the most telling
first. Each is worked out from the view, and so is true whatever the hidden cards are.
"""

from koloda.engine.game import View
from koloda.engine.parts import part
from koloda.locales import Phrase
from koloda.moves import Move


def reasons_for(view: View, move: Move) -> list[Phrase]:
    own = part(view.rules.name, "reasons")
    return list(own.reasons(view, move)) if own else []


def reason_for(view: View, move: Move) -> Phrase | None:
    if view.legal_moves() == [move]:
        return Phrase("reason.only_move")
    return next(iter(reasons_for(view, move)), None)
