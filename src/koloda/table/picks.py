"""Which cards can go together, tried out on a sample of the view and never on the real game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from koloda.moves import Move
from koloda.table.refusals import Refusal
from koloda.table.waiting import offered, unbeaten

if TYPE_CHECKING:
    from koloda.engine.game import Game
    from koloda.engine.view import View

_DONE = "done"


def first_picks(view: "View") -> dict[str, dict[str, Any]]:
    """The preview of each card that the seat could pick first."""
    moves = [move for move in offered(view) if move.card]
    defending = bool(unbeaten(view))
    # A sample takes time, and a cover goes alone, as does a card where each turn is a round.
    tried = [move for move in moves if not (defending and move.word == "lay")]
    sample = view.sample(seed=0) if tried and "defender" in view.table else None
    return {
        move: _try(view, sample.copy(), [move]) if sample and move in tried else _alone(move)
        for move in moves
    }


def preview(view: "View", picked: Sequence[Move]) -> dict[str, Any]:
    """`more` that can go with the picked moves, and the `moves` that would play them as is."""
    if view.seat is None or picked[0] not in offered(view):
        raise _refusal(view, picked[0])
    # Anything else may turn up an unseen card, which in a sample would be an invented one.
    if not all(move.card for move in picked):
        raise Refusal("malformed", "field", name="moves")
    if len(picked) == 1:
        return first_picks(view)[picked[0]]
    return _try(view, view.sample(seed=0), picked)


def _alone(move: Move) -> dict[str, Any]:
    return {"more": [], "moves": [move]}


def _try(view: "View", sample: "Game", picked: Sequence[Move]) -> dict[str, Any]:
    def goes_on() -> bool:
        return sample.round == view.round and sample.turn is not None

    seen = view
    for at, move in enumerate(picked):
        if not goes_on() or move in picked[:at]:
            raise Refusal("illegal", "no_room", move=move)
        if move not in offered(seen):
            raise _refusal(seen, move)
        if move in seen.legal_moves():
            sample.play(move, view.seat)
            seen = sample.view(view.seat)
    if not goes_on():
        return {"more": [], "moves": list(picked)}
    more = [move for move in offered(seen) if move.word == "lay" and move not in picked]
    if seen.phase != "finish_lead":
        return {"more": more, "moves": list(picked)}
    return {"more": more, "moves": [*picked, _DONE] if _DONE in seen.legal_moves() else None}


def _refusal(view: "View", move: Move) -> Refusal:
    return Refusal("illegal", view.refusal(move) or "no_room", move=move)
