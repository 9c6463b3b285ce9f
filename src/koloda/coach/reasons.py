"""Why a move is good, in a player's words.

A game's `reasons` module, if it has one, gives the facts that speak for a move, the most telling
first. Each is worked out from the view, and so is true whatever the hidden cards are. It is told
`then`, the moves advised along with that one, and must be true of the whole advice.
"""

from collections.abc import Sequence

from koloda.engine.game import View
from koloda.engine.parts import part
from koloda.locales import Phrase, catalogue
from koloda.moves import Move


def reasons_for(view: View, move: Move, then: Sequence[Move] = ()) -> list[Phrase]:
    own = part(view.rules.name, "reasons")
    return list(own.reasons(view, move, then)) if own else []


def reason_for(view: View, move: Move, then: Sequence[Move] = ()) -> Phrase | None:
    alone = view.seat == view.turn and not any(later.card for later in then)
    if alone and view.legal_moves() == [move]:
        return Phrase("reason.only_move")
    return next(iter(reasons_for(view, move, then)), None)


def impersonal(reason: Phrase) -> Phrase:
    """A hint speaks to its player, but anyone may read a review."""
    key = f"{reason.key}.review"
    return Phrase(key, **reason.params) if key in catalogue("en") else reason
