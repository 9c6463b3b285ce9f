"""Which cards can go together, tried out from the view and never on the real game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.moves import Move
from koloda.table.refusals import Refusal
from koloda.table.waiting import offered

if TYPE_CHECKING:
    from koloda.engine.game import View
    from koloda.engine.tryout import Tryout

_DONE = "done"


def first_picks(view: "View") -> dict[str, dict[str, Any]]:
    """The preview of each card that the seat could pick first."""
    moves = [move for move in offered(view) if move.card]
    if not (moves and view.rules.has_fool):  # elsewhere each turn is a round
        return {str(move): _alone(move) for move in moves}
    covering = view.seat == view.turn and view.phase == "defend"
    if covering and all(move.word == "lay" for move in moves):
        return {str(move): _alone(move) for move in moves}
    tryout = _tryout(view)
    return {
        str(move): _alone(move) if covering and move.word == "lay" else _try(tryout, [move])
        for move in moves
    }


def preview(view: "View", picked: Sequence[Move]) -> dict[str, Any]:
    """`more` that can go with the picked moves, and the `moves` that would play them as is."""
    if view.seat is None or picked[0] not in offered(view):
        raise _refusal(view, picked[0])
    # Anything else may turn up an unseen card, which in a tryout would be an invented one.
    if not all(move.card for move in picked):
        raise Refusal("malformed", "field", name="moves")
    if len(picked) == 1:
        return first_picks(view)[picked[0]]
    if not view.rules.has_fool:
        raise Refusal("illegal", "no_room", move=picked[1])
    return _try(_tryout(view), picked)


def _tryout(view: "View") -> "Tryout":
    from koloda.engine.tryout import Tryout

    return Tryout(view)


def _alone(move: Move) -> dict[str, Any]:
    return {"more": [], "moves": [move]}


def _try(tryout: "Tryout", picked: Sequence[Move]) -> dict[str, Any]:
    seen, this_round, goes_on = tryout.view, tryout.view.round, True
    for at, move in enumerate(picked):
        if not goes_on or move in picked[:at]:
            raise Refusal("illegal", "no_room", move=move)
        if move in seen.legal_moves():
            tryout = tryout.after(move)
            seen = tryout.view
            goes_on = seen.round == this_round and seen.turn is not None
        elif move not in seen.early_moves():
            raise _refusal(seen, move)
    if not goes_on:
        return {"more": [], "moves": list(picked)}
    more = [move for move in offered(seen) if move.word == "lay" and move not in picked]
    if seen.phase != "finish_lead":
        return {"more": more, "moves": list(picked)}
    return {"more": more, "moves": [*picked, _DONE] if _DONE in seen.legal_moves() else None}


def _refusal(view: "View", move: Move) -> Refusal:
    return Refusal("illegal", view.refusal(move) or "no_room", move=move)
